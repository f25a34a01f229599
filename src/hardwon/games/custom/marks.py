"""Marks and tallies: given by hand, and turned into improvements when the GM calls for development."""

from collections.abc import Iterable, Iterator
from typing import ClassVar

from hardwon.core.action import Action, Choices, TraitAction
from hardwon.core.actions.awards import recipients
from hardwon.core.dice import Diced
from hardwon.core.die import Die
from hardwon.core.fact import CharacterFact, Fact, no_such_trait
from hardwon.core.fields import Characters, DiceTotals, Name, Positive, TableName, Text
from hardwon.core.journal import Journal
from hardwon.core.names import pick
from hardwon.core.refusal import Problems, lapses, skips
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording
from hardwon.games.custom.improvement import Improvement, due, gain_purpose
from hardwon.games.custom.lookups import tallies
from hardwon.games.custom.sheet import FileGameState, Hero
from hardwon.games.custom.traits import clear_marks, kind_of, level_wanted


def give_marks(
    state: FileGameState, hero: Hero, trait: Trait, tally: str | None, count: int, cause: str, out: Journal
) -> bool:
    """Add to a trait's marks, or to one of its tallies. False if it already holds all it can."""
    if state.rules.edition >= 2 and (hero.set_aside(trait.name) or hero.set_aside(gain_purpose(trait))):
        clear_marks(hero, trait)  # the die that is owed would have used them up
    if tally:
        total = hero.tallies[trait.id, tally] = hero.tallies.get((trait.id, tally), 0) + count
        out.mark(hero, trait.id, f"{cause}: the {tally} tally is {total}")
    elif not state.kind(trait).mark(hero, trait, cause, out, count):
        return False
    state.give(hero, trait)
    if (kind := kind_of(state, trait)).rules.marks.raise_the_level and kind.lacks_level(hero, trait):
        hero.marked_without_level.setdefault(trait.id, out.entry)
        out.notice(level_wanted(hero, trait).removesuffix("."))
    if (improvement := Improvement(state, hero, trait)).is_due(["at-once"]) and improvement.rule.when == "at-once":
        improvement.settle(out)
    return True


def no_room(state: FileGameState, hero: Hero, trait: Trait) -> Problems:
    if hero.marks.get(trait.id, 0) >= state.kind(trait).most_marks:
        yield lapses("duplicate", f"{hero.name}'s {trait.name} has all the marks that it can hold.")


class Mark(TraitAction):
    """Mark a trait without a roll, as after training."""

    verb = "mark"
    askable = True
    example = 'mark Mara Stealth "A week of training"'
    positional = ("character", "trait", "reason")

    reason: Text | None = None
    """What earned it."""
    count: Positive = 1
    """How many."""

    def decide(self, state: FileGameState) -> Fact:
        return self.record(state, trait=state.ref(self.find_trait(state)))


class MarkOrTally(Mark):
    """Mark a trait or add to its tally without a roll, as after training."""

    tally: Name | None = None
    """The tally to add to, in place of a mark."""

    @classmethod
    def choices(cls, state: FileGameState) -> Choices:
        return super().choices(state) | {"tally": {tally: tally.capitalize() for tally in tallies(state.rules)}}

    def decide(self, state: FileGameState) -> Fact:
        tally = self.tally and pick(self.tally, tallies(state.rules), "a tally of this game")
        return self.record(state, trait=state.ref(self.find_trait(state)), tally=tally)


class Marked(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "mark"
    trait: TraitRef
    reason: str | None = None
    count: int = 1
    tally: str | None = None

    def check(self, state: FileGameState) -> Problems:
        hero = state.characters[self.character]
        yield from hero.retirement()
        if not (trait := state.trait(hero, self.trait)):
            yield no_such_trait(self.trait)
        elif not self.tally:
            yield from no_room(state, hero, trait)

    def apply(self, state: FileGameState, out: Journal) -> None:
        hero = state.characters[self.character]
        give_marks(state, hero, state.held(hero, self.trait), self.tally, self.count, self.reason or "By the GM", out)

    def tell(self, words: Wording) -> str:
        what = f"for its {self.tally} tally" if self.tally else "marks" if self.count > 1 else "mark"
        reason = f": {self.reason}" if self.reason else ""
        return f"{words.who(self.character)}'s {words.trait(self.trait)} gets {self.count} {what}{reason}"


class Develop(Action):
    """Call for development: the marks that wait for it become rolls, levels or points."""

    verb = "develop"
    example = "develop"
    rare_fields = ("table",)

    characters: Characters | None = None
    """Who develops. By default those present or, between sessions, all who are not retired."""
    table: TableName | None = None
    """The table whose session says who is present. By default your own, or else the main one."""
    dice: DiceTotals | None = None
    """Totals rolled at the table, by character and purpose. Hardwon rolls the rest."""
    at_end: bool = False
    """Leave it for the end of the open session, where each player can roll their own dice."""

    def decide(self, state: FileGameState) -> Fact:
        return self.record(state, characters=recipients(state, self.characters, self.table))


class Developed(Diced, frozen=True, kw_only=True):
    verb: ClassVar[str] = "develop"
    character_fields: ClassVar[tuple[str, ...]] = ("characters",)
    characters: tuple[str, ...]
    at_end: bool = False

    def affects(self, state: FileGameState) -> Iterable[str] | None:
        return self.characters

    def seated(self) -> Iterable[str]:
        return self.characters if self.at_end else ()

    def improvements(self, state: FileGameState) -> list[Improvement]:
        if self.at_end:
            return []
        heroes = (state.characters[character] for character in self.characters)
        return [each for hero in heroes if hero.status != "retired" for each in due(state, hero, ["development"])]

    def check(self, state: FileGameState) -> Problems:
        for hero in (state.characters[character] for character in self.characters):
            yield from hero.retirement(skips)
            if self.at_end and hero.table is None and hero.status != "retired":
                yield skips("wrong-time", f"{hero.name} is in no session whose end could wait for this.", hero.id)

    def dice_due(self, state: FileGameState) -> Iterator[Die]:
        for improvement in self.improvements(state):
            yield from improvement.dice_due(self)

    def apply(self, state: FileGameState, out: Journal) -> None:
        for improvement in self.improvements(state):
            improvement.settle(out, self)
        if self.at_end:
            for hero in (state.characters[character] for character in self.characters):
                hero.develops_at_end = hero.table is not None

    def tell(self, words: Wording) -> str:
        when = " at the session's end" if self.at_end else ""
        return f"Development for {words.all_of(self.characters)}{when}"
