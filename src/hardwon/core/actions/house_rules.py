"""Changing the rules from one entry on."""

from typing import Any, ClassVar

import msgspec

from hardwon.core.accounts import account_problems
from hardwon.core.action import RULES, Action
from hardwon.core.character import Character
from hardwon.core.fact import Fact, FirstNotice
from hardwon.core.fields import Document
from hardwon.core.journal import Journal
from hardwon.core.kinds import Ranked
from hardwon.core.refusal import Problems, Refused, lapses
from hardwon.core.rulebook import Rulebook
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording

MOST_TOLD = 6  # changes in the entry's text. Its receipt and its page list them all


class SetRules(Action):
    """Adopt house rules from now on. They are merged over those in force."""

    verb = "set-rules"
    label = "Change the house rules"
    group = RULES
    reviewed = True
    example = "set-rules house.toml"
    positional = ("rules",)

    rules: Document
    """The rules to change."""

    def decide(self, state: AnyState) -> Fact:
        told = tuple(change.text for change in state.rulebook.changed(self.rules).changes_from(state.rulebook))
        return self.record(state, rules=msgspec.to_builtins(self.rules, enc_hook=str), changes=told)


class RulesSet(Fact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "set-rules"
    first_notice: ClassVar[FirstNotice] = "repeats"
    rules: dict[str, Any]
    changes: tuple[str, ...] = ()  # in words, for when the entry is struck and no replay works them out

    def check(self, state: AnyState) -> Problems:
        try:
            rulebook = state.rulebook.changed(self.rules)
        except Refused as refused:
            yield from (lapses(reason.code, reason.message) for reason in refused.reasons)
        else:
            yield from _misfits(state, rulebook)
            yield from account_problems(state, rulebook)

    def apply(self, state: AnyState, out: Journal) -> None:
        rulebook = state.rulebook.changed(self.rules)
        state.note(out.entry, rulebook.changes_from(state.rulebook))
        for character in state.characters.values():
            # A trait that leaves the lists stays with whoever has it.
            for held in _on_sheet(state, character):
                if held not in rulebook.listed:
                    character.own[held] = state.held(character, held)
        state.known = {key: trait for key, trait in state.known.items() if trait.kind in rulebook.kinds}
        state.game, state.rulebook, state.rules = rulebook.game, rulebook, rulebook.rules
        out.notice("The house rules have changed")

    def tell(self, words: Wording) -> str:
        changes = self.changes if words.note is None else [change.text for change in words.note]
        more = f"; and {len(changes) - MOST_TOLD} more" if len(changes) > MOST_TOLD else ""
        return f"House rules: {'; '.join(changes[:MOST_TOLD]) or 'nothing changes'}{more}"


def _on_sheet(state: AnyState, character: Character) -> tuple[str, ...]:
    return *character.levels, *character.marks, *state.game.also_shown(state, character)


def _misfits(state: AnyState, rulebook: Rulebook) -> Problems:
    """What the characters have that the new rules would have no place for."""
    for character in state.characters.values():
        for held in dict.fromkeys((*_on_sheet(state, character), *character.own)):
            trait = state.held(character, held)
            kind, listed = rulebook.kinds.get(trait.kind), rulebook.listed.get(held)
            was = state.rulebook.listed.get(held, trait)
            if kind is None or (listed and listed.kind not in (trait.kind, was.kind)):
                yield lapses("invalid", f"{character.name} has {trait.name}, which must stay a {trait.kind}.")
            elif isinstance(kind, Ranked) and (level := kind.level(character, trait)) > kind.ladder.top:
                has = state.kind(trait).words(trait.name, level)
                yield lapses("invalid", f"{character.name} has {has}, and the new levels don't go that high.")
