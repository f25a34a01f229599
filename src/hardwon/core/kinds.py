"""Kinds of trait: how each is levelled, priced and checked."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from hardwon.core.ladder import Ladder
from hardwon.core.points import Points
from hardwon.core.refusal import Problems, lapses, refusal, refuses_new, unmet
from hardwon.core.traits import Trait

if TYPE_CHECKING:
    from hardwon.core.character import Character
    from hardwon.core.journal import Journal
    from hardwon.core.state import AnyState


class Kind:
    """A kind of trait that is owned (level 1) or not (level 0). `Rated` and `Ranked` have more levels.

    A game builds its kinds from the rules in force. Methods take `character` as Any, so that a game can
    narrow it to its own type.
    """

    name: str
    rolled = False
    innate = False  # every character has each listed trait of this kind
    judged = False  # a player's purchase waits for the GM
    never_sold: str | None = None  # why not
    lowest = 0
    start = 0
    most_marks: Points = 0
    facts: tuple[str, ...] = ()  # which of the game's trait facts this kind keeps
    personal: tuple[str, ...] = ()  # those that belong to one character's copy alone
    asked_facts: tuple[str, ...] = ()  # those that a form asks for when the name is unknown
    starting_fields: tuple[str, ...] = ()  # the fields of the game's `starting_trait` that are for this kind alone

    def define(self, state: "AnyState", name: str, facts: Mapping[str, Any]) -> dict[str, Any]:
        """The facts that a trait keeps, out of those given. Refuses what is missing or wrong."""
        return {key: facts[key] for key in self.facts if key in facts}

    def shared(self, trait: Trait) -> Trait:
        """The trait as the rest of the campaign knows it."""
        if not any(key in trait.facts for key in self.personal):
            return trait
        return replace(trait, facts={key: fact for key, fact in trait.facts.items() if key not in self.personal})

    def inborn(self, character: Any, trait: Trait) -> bool:
        """Whether this character's sheet shows a listed trait that nobody gave it."""
        return self.innate

    def level(self, character: "Character", trait: Trait) -> int:
        return character.levels.get(trait.id, self.start)

    def set(self, state: "AnyState", character: Any, trait: Trait, level: int) -> None:
        character.levels[trait.id] = level

    def mark(self, character: Any, trait: Trait, cause: str, out: "Journal", count: int = 1) -> bool:
        """Mark a trait for all to see. False if it already has all the marks that it holds."""
        if (had := character.marks.get(trait.id, 0)) >= self.most_marks:
            return False
        marks = character.marks[trait.id] = min(had + count, self.most_marks)
        out.mark(character, trait.id, f"{cause}: marked" if self.most_marks == 1 else f"{cause}: mark {marks}")
        out.notice(f"{character.name}'s {trait.name} is marked")
        return True

    def remove(self, state: "AnyState", character: Any, trait: Trait) -> None:
        for held in (character.levels, character.marks, character.own):
            held.pop(trait.id, None)

    def read(self, state: "AnyState", character: Any, trait: Trait, asked: Any) -> int | None:
        """The level that an `add` or a `grant` asks for, or None if it names none."""
        if asked.level is not None:
            raise refusal("invalid", f"{trait.name} has no levels: leave the level out.")
        return 1

    def ask(self, trait: Trait, level: int) -> dict[str, Any]:
        """The fields that `read` turns into this level."""
        return {"level": self.label(level)}

    def label(self, level: int) -> int | str | None:
        return None

    def show(self, state: "AnyState", character: Any, trait: Trait, level: int) -> int | float | str | None:
        """The level as the sheet prints it."""
        return self.label(level)

    def words(self, name: str, level: int) -> str:
        """A trait at a level, for a sentence: "Recon C"."""
        label = self.label(level)
        return name if label is None else f"{name} {label}"

    def columns(self, state: "AnyState", character: Any, trait: Trait) -> dict[str, Any]:
        """The game's own figures beside the level on a sheet."""
        return {key: trait.facts[key] for key in self.facts if key in trait.facts}

    def top(self, state: "AnyState", character: Any, trait: Trait) -> int | None:
        return 1

    def step(self, state: "AnyState", character: Any, trait: Trait) -> int:
        """The level that the next purchase reaches."""
        return self.level(character, trait) + 1

    def price(self, state: "AnyState", character: Any, trait: Trait, to: int) -> Points | None:
        """The listed price of a step, or None if the buyer must name one."""
        return None

    def starting_price(self, state: "AnyState", character: Any, trait: Trait) -> Points:
        """What a new character pays for the level that it is added with."""
        return 0

    def ceiling(self, state: "AnyState", character: Any, trait: Trait, to: int) -> Problems:
        """Why there is no such level to reach."""
        if to > 1:
            yield lapses("duplicate", f"{character.name} already has {trait.name}.")

    def requirements(self, state: "AnyState", character: Any, trait: Trait, to: int) -> Problems:
        """What a purchase needs besides points."""
        yield from ()

    def warnings(self, state: "AnyState", character: Any, trait: Trait, to: int) -> Iterable[str]:
        """What a buyer should know that the sheet won't show."""
        return ()

    def bought(self, state: "AnyState", character: Any, trait: Trait, to: int, out: "Journal") -> None:
        self.set(state, character, trait, to)

    def granted(self, state: "AnyState", character: Any, trait: Trait, level: int, out: "Journal") -> None:
        self.set(state, character, trait, level)

    def grant_problems(self, state: "AnyState", character: Any, trait: Trait, level: int | None) -> Problems:
        """Why the GM may not set this level, or take the trait away (None)."""
        if level is None:
            if self.innate:
                yield lapses("forbidden", f"Everyone has {trait.name}. The GM can grant it another level.")
        elif self.label(level) is None and trait.id in character.levels and state.trait(character, trait.id) == trait:
            yield refuses_new("duplicate", f"{character.name} already has {trait.name}.")
        else:
            yield from self.ceiling(state, character, trait, level)

    def starting_problems(self, state: "AnyState", character: Any, trait: Trait) -> Problems:
        """Why a character may not be added with the trait as it has it."""
        yield from self.ceiling(state, character, trait, self.level(character, trait))
        if (marks := character.marks.get(trait.id, 0)) > self.most_marks:
            most = f"at most {self.most_marks}" if self.most_marks else "none"
            yield refuses_new("invalid", f"{trait.name} has too many marks: it holds {most}.")
        elif self.most_marks == 1 and marks not in (0, 1):
            yield refuses_new("invalid", f"{trait.name} is marked or not: give it 1 mark, or none.")


class Rated(Kind):
    """Levels are numbers, from `lowest` to `cap`."""

    cap: int | None = None

    def read(self, state: "AnyState", character: Any, trait: Trait, asked: Any) -> int | None:
        level: int | str | None = asked.level
        if isinstance(level, str) or (level is not None and level < self.lowest):
            raise refusal("invalid", f'{trait.name} takes a whole number from {self.lowest} up, not "{level}".')
        return level

    def label(self, level: int) -> int | str | None:
        return level

    def top(self, state: "AnyState", character: Any, trait: Trait) -> int | None:
        return self.cap

    def ceiling(self, state: "AnyState", character: Any, trait: Trait, to: int) -> Problems:
        top = self.top(state, character, trait)
        if top is not None and to > top:
            highest = self.show(state, character, trait, top)
            yield unmet("at-cap", f"{character.name}'s {trait.name} can go no higher than {highest}.")


class Ranked(Rated):
    """Levels are the rungs of a ladder."""

    ladder: Ladder

    def read(self, state: "AnyState", character: Any, trait: Trait, asked: Any) -> int | None:
        if asked.level is None:
            return None
        return self.lowest + Ladder(self.levels).rung(asked.level, f"a level of {trait.name}")

    @property
    def levels(self) -> list[str]:
        return list(self.ladder.names[self.lowest :])

    def label(self, level: int) -> int | str | None:
        return self.ladder.name(level)

    def top(self, state: "AnyState", character: Any, trait: Trait) -> int | None:
        return self.ladder.top
