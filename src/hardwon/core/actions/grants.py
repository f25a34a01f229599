"""Traits that the GM sets or takes away. No points move."""

from typing import Any, ClassVar

from hardwon.core.action import POINTS, CharacterAction, TraitAction, name_of
from hardwon.core.fact import CharacterFact, Fact, FirstNotice, no_such_trait
from hardwon.core.fields import Level, Text, TraitName
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, lapses, refusal
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording


class Grant(TraitAction):
    """Set a trait by the GM's word. No points move."""

    verb = "grant"
    askable = True
    label = "Grant a trait"
    group = POINTS
    example = 'grant Mara Recon "A mentor" --level Trained'
    positional = ("character", "trait", "reason")

    reason: Text
    """Why."""
    level: Level | None = None
    """Its new level, if it has levels."""

    def decide(self, state: AnyState) -> Fact:
        trait = self.find_trait(state)
        level = state.kind(trait).read(state, state.characters[self.character], trait, self)
        if level is None:
            raise refusal("invalid", f"Say which level of {trait.name} to grant.")
        return self.record(state, trait=state.ref(trait), level=level)

    @classmethod
    def recall(cls, fact: Any, state: AnyState) -> dict[str, Any]:
        fields = super().recall(fact, state)
        del fields["level"]
        trait = fact.given(state)
        return {**fields, **state.kind(trait).ask(trait, fact.level)} if trait else fields


class Granted(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "grant"
    first_notice: ClassVar[FirstNotice] = "repeats"
    trait: TraitRef
    level: int
    reason: str

    def given(self, state: AnyState) -> Trait | None:
        """The trait as granted, which replaces the character's own version."""
        if isinstance(self.trait, Trait):
            return self.trait if self.trait.kind in state.rulebook.kinds else None
        return state.trait(state.characters[self.character], self.trait)

    def check(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        if trait := self.given(state):
            yield from state.kind(trait).grant_problems(state, character, trait, self.level)
        else:
            yield no_such_trait(self.trait)

    def apply(self, state: AnyState, out: Journal) -> None:
        character, trait = state.characters[self.character], self.given(state)
        assert trait
        gift = state.kind(trait).words(trait.name, self.level)
        state.give(character, trait)
        out.note(character, trait.id, f"Granted {gift}: {self.reason}")
        out.notice(f"{character.name} is granted {gift}")
        state.kind(trait).granted(state, character, trait, self.level, out)

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} is granted {words.trait(self.trait, self.level)}: {self.reason}"


class Remove(CharacterAction):
    """Take a trait away by the GM's word. Nothing is refunded."""

    verb = "remove"
    label = "Take a trait away"
    group = POINTS
    example = 'remove Mara "Keen Eyes" "Blinded in the blast"'
    positional = ("character", "trait", "reason")

    trait: TraitName
    """The trait's name."""
    reason: Text
    """Why."""

    def decide(self, state: AnyState) -> Fact:
        return self.record(state, trait=state.ref(state.resolve(state.characters[self.character], self.trait)))

    @classmethod
    def recall(cls, fact: Any, state: AnyState) -> dict[str, Any]:
        return {**super().recall(fact, state), "trait": name_of(fact.trait, state)}


class Removed(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "remove"
    first_notice: ClassVar[FirstNotice] = "repeats"
    trait: TraitRef
    reason: str

    def check(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        trait = state.trait(character, self.trait)
        if trait and trait.id in character.levels:
            yield from state.kind(trait).grant_problems(state, character, trait, None)
        else:
            yield lapses("unknown", f"{character.name} doesn't have {name_of(self.trait, state)}.")

    def apply(self, state: AnyState, out: Journal) -> None:
        character = state.characters[self.character]
        trait = state.held(character, self.trait)
        state.kind(trait).remove(state, character, trait)
        out.note(character, trait.id, f"Removed: {self.reason}")
        out.notice(f"{character.name} loses {trait.name}")

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} loses {words.trait(self.trait)}: {self.reason}"
