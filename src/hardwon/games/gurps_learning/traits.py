"""What every kind of trait shares, and the attributes."""

from collections.abc import Iterable
from math import floor
from typing import Any

from hardwon.core.character import Character
from hardwon.core.journal import Journal
from hardwon.core.kinds import Kind, Rated
from hardwon.core.names import fold
from hardwon.core.points import Points, as_number, read_points
from hardwon.core.refusal import Problems, lapses, refusal, refuses_new, unmet
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning.student import GurpsState, Student
from hardwon.games.gurps_learning.wording import counted


def granted_only(state: GurpsState, name: str) -> bool:
    """Whether a name holds one of the house rule `granted_only`, as "Magery (Solitary)" holds Magery."""
    words = f" {fold(name.replace('(', ' ').replace(',', ' ').replace(')', ' '))} "
    return any(f" {fold(each)} " in words for each in state.rules.granted_only)


def granted_only_problems(state: GurpsState, trait: Trait) -> Problems:
    if granted_only(state, trait.name):
        yield unmet("forbidden", f"{trait.name} is never bought or trained. Only the GM can grant it.")


class Priced(Kind):
    """A trait with points invested in it. Except for an attribute, the engine's `level` is those points."""

    def set(self, state: GurpsState, character: Student, trait: Trait, level: int) -> None:
        self.invest(character, trait, level)

    def invest(self, character: Student, trait: Trait, points: Points) -> None:
        character.levels[trait.id] = floor(points)
        character.invest(trait.id, points)

    def granted(self, state: GurpsState, character: Student, trait: Trait, level: int, out: Journal) -> None:
        had = character.points(trait.id)
        self.set(state, character, trait, level)
        if character.points(trait.id) < had:  # what the story takes is never refunded
            character.refundable.pop(trait.id, None)

    def remove(self, state: GurpsState, character: Student, trait: Trait) -> None:
        super().remove(state, character, trait)
        if character.points(trait.id) > 0:
            character.refundable.pop(trait.id, None)
        character.invest(trait.id, 0)
        character.bonus.pop(trait.id, None)
        studied = any(course.trait.id == trait.id for course in character.courses)
        if studied or trait.id in character.restricted or trait.id in character.banked:
            state.give(character, trait)

    def ask(self, trait: Trait, level: int) -> dict[str, Any]:
        return {"points": level}

    def words(self, name: str, level: int) -> str:
        return f"{name} ({counted(level)})"

    def columns(self, state: GurpsState, character: Student, trait: Trait) -> dict[str, Any]:
        held = {"points": character.points(trait.id), "restricted": character.restricted_for(trait.id)}
        return {**held, **super().columns(state, character, trait)}

    def cap_of(self, state: GurpsState, character: Student, trait: Trait) -> int | None:
        return trait.facts.get("cap")

    def at_cap(self, state: GurpsState, character: Student, trait: Trait) -> bool:
        if (cap := self.cap_of(state, character, trait)) is None:
            return False
        level: Any = self.show(state, character, trait, self.level(character, trait))
        return level is not None and level >= cap

    def ceiling(self, state: GurpsState, character: Student, trait: Trait, to: int) -> Problems:
        yield from granted_only_problems(state, trait)
        if self.at_cap(state, character, trait):
            cap = self.cap_of(state, character, trait)
            yield unmet("at-cap", f"{character.name}'s {trait.name} has reached its cap of {cap}.")

    def grant_problems(self, state: GurpsState, character: Student, trait: Trait, level: int | None) -> Problems:
        """The GM's word goes past any cap."""
        yield from ()

    def starting_problems(self, state: GurpsState, character: Student, trait: Trait) -> Problems:
        marks, full = character.marks.get(trait.id, 0), state.rules.marks_per_cp
        if marks and not self.rolled:
            yield refuses_new("invalid", f"{trait.name} is never rolled, and so can't be marked.")
        elif marks >= full:
            yield refuses_new("invalid", f"{trait.name} has too many marks: {full} of them would have made a CP.")

    def explain(self, state: GurpsState, character: Student, trait: Trait) -> str:
        return f"Worth {counted(character.points(trait.id))}." if trait.id in character.levels else "Not owned yet."


class Attribute(Priced, Rated):
    name = "attribute"
    rolled = innate = True
    facts = personal = ("cap",)

    def __init__(self, start: int) -> None:
        self.start = start

    def inborn(self, character: Student, trait: Trait) -> bool:
        return not character.imported_at

    def cost(self, state: GurpsState, trait: Trait) -> Points:
        return read_points(trait.facts.get("cost", state.rules.defaults.attribute_cost))

    def set(self, state: GurpsState, character: Student, trait: Trait, level: int) -> None:
        gain = level - self.level(character, trait)
        character.invest(trait.id, character.points(trait.id) + gain * self.cost(state, trait))
        character.levels[trait.id] = level

    def granted(self, state: GurpsState, character: Student, trait: Trait, level: int, out: Journal) -> None:
        super().granted(state, character, trait, level, out)
        if fraction := character.bonus.pop(trait.id, 0):
            character.invest(trait.id, character.points(trait.id) - fraction * self.cost(state, trait))

    def read(self, state: GurpsState, character: Student, trait: Trait, asked: Any) -> int | None:
        level = Rated.read(self, state, character, trait, asked)
        if asked.points is None:
            return level
        cost = self.cost(state, trait)
        gain, spare = divmod(asked.points - character.points(trait.id), cost) if cost else (0, 1)
        reached = self.level(character, trait) + gain
        if spare or reached < self.lowest or level not in (None, reached):
            raise refusal("invalid", f"{trait.name} costs {counted(cost)} a level. Give its level alone.")
        return int(reached)

    def ask(self, trait: Trait, level: int) -> dict[str, Any]:
        return {"level": level}

    def words(self, name: str, level: int) -> str:
        return f"{name} {level}"

    def show(self, state: GurpsState, character: Student, trait: Trait, level: int) -> int | float:
        return as_number(level + character.bonus.get(trait.id, 0))

    def price(self, state: GurpsState, character: Student, trait: Trait, to: int) -> Points | None:
        cost = self.cost(state, trait)
        return cost if cost > 0 else None

    def grant_problems(self, state: GurpsState, character: Student, trait: Trait, level: int | None) -> Problems:
        if level is None:
            yield lapses("forbidden", f"{trait.name} is an attribute. Grant it another level instead.")

    def explain(self, state: GurpsState, character: Student, trait: Trait) -> str:
        source = "Its level in GCS" if trait.id in character.row_links else f"It starts at {self.start}"
        return f"{source}, and each level costs {counted(self.cost(state, trait))}."


def attribute_called(state: GurpsState, character: Character, name: str) -> Trait | None:
    """The character's own attribute of that name, or else the listed one."""
    key = fold(name)
    if key in character.levels and (trait := state.held(character, key)).kind == Attribute.name:
        return trait
    traits: Iterable[Trait] = (*character.own.values(), *state.rulebook.listed.values())
    return next((trait for trait in traits if trait.kind == Attribute.name and trait.answers_to(key)), None)


def kind_of(state: GurpsState, trait: Trait) -> Priced:
    kind = state.kind(trait)
    assert isinstance(kind, Priced)
    return kind
