"""Invoking a Bane, and buying one off."""

from collections.abc import Iterator
from typing import Any, ClassVar

from hardwon.core.action import CharacterAction, name_of
from hardwon.core.character import Character
from hardwon.core.fact import CharacterFact, Fact, Purchase
from hardwon.core.fields import Text, TraitName
from hardwon.core.game import Offer
from hardwon.core.journal import Journal
from hardwon.core.names import fold, unknown
from hardwon.core.refusal import Problems, lapses, unmet
from hardwon.core.traits import Trait, TraitRef, trait_id
from hardwon.core.wording import Wording
from hardwon.games.wanderstar.rules import WanderstarState
from hardwon.games.wanderstar.traits import Bane


def banes_of(character: Character) -> list[Trait]:
    return [trait for trait in character.own.values() if trait.kind == Bane.name and trait.id in character.levels]


def _not_a_bane(state: WanderstarState, character: Character, ref: TraitRef) -> Problems:
    if all(bane.id != trait_id(ref) for bane in banes_of(character)):
        yield lapses("unknown", f"{character.name} has no Bane called {name_of(ref, state)}.")


class BaneAction(CharacterAction):
    who = "player"
    trait_kind = Bane.name

    trait: TraitName
    """The Bane's name."""

    def bane(self, state: WanderstarState) -> Trait:
        character = state.characters[self.character]
        banes = banes_of(character)
        for bane in banes:
            if bane.id == fold(self.trait):
                return state.kind(bane).shared(bane)
        raise unknown(f"Bane of {character.name}'s", self.trait, (bane.name for bane in banes))

    @classmethod
    def recall(cls, fact: Any, state: WanderstarState) -> dict[str, Any]:
        fields = super().recall(fact, state)
        return {**fields, "trait": name_of(fact.trait, state)}


class InvokeBane(BaneAction):
    """Record that a Bane came up. It pays at the session's end."""

    verb = "invoke-bane"
    label = "Invoke a Bane"
    example = "invoke-bane Mara Wanted"
    positional = ("character", "trait")

    def decide(self, state: WanderstarState) -> Fact:
        return BaneInvoked(character=self.character, trait=self.bane(state))


class BaneInvoked(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "invoke-bane"
    needs_session: ClassVar[bool] = True
    trait: Trait

    def check(self, state: WanderstarState) -> Problems:
        character = state.characters[self.character]
        yield from state.absence(character)
        yield from _not_a_bane(state, character, self.trait)

    def apply(self, state: WanderstarState, out: Journal) -> None:
        state.characters[self.character].tally[self.trait.name] = 1

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)}'s Bane comes up: {self.trait.name}"


class RemoveBane(BaneAction):
    """Buy off a Bane between sessions."""

    verb = "remove-bane"
    example = 'remove-bane Mara Wanted "Paid the bounty"'
    positional = ("character", "trait", "reason")
    label = "Buy off a Bane"
    asked_fields = ("reason",)
    may_wait = True

    reason: Text | None = None
    """How it happened in the story."""

    def decide(self, state: WanderstarState) -> Fact:
        return self.record(state, trait=self.bane(state), price=state.rules.costs.bane)

    def judged(self, state: WanderstarState) -> bool:
        return True


class BaneRemoved(Purchase, frozen=True, kw_only=True):
    verb: ClassVar[str] = "remove-bane"
    trait: Trait
    reason: str | None = None

    def check(self, state: WanderstarState) -> Problems:
        yield from _not_a_bane(state, state.characters[self.character], self.trait)
        if state.in_session(state.characters[self.character]):
            yield unmet("wrong-time", "A Bane is bought off between sessions, so wait until this one has ended.")
        yield from self.spending_problems(state, self.trait, f"Buying off {self.trait.name}")

    def apply(self, state: WanderstarState, out: Journal) -> None:
        character = state.characters[self.character]
        state.game.pay(state, character, self.trait, self.price, f"Bought off {self.trait.name}", out)
        state.kind(self.trait).remove(state, character, self.trait)
        out.notice(f"{character.name} is rid of {self.trait.name}")

    def tell(self, words: Wording) -> str:
        story = f": {self.reason}" if self.reason else ""
        return f"{words.who(self.character)} buys off {self.trait.name} for {words.points(self.price)}{story}"


def bane_offers(state: WanderstarState, character: Character) -> Iterator[Offer]:
    for bane in banes_of(character):
        fact = BaneRemoved(character=character.id, trait=bane, price=state.rules.costs.bane)
        yield Offer(bane.name, bane.kind, None, fact, {"trait": bane.name}, asks=RemoveBane.asked_fields)
