"""Advantages, with or without levels, and disadvantages."""

from collections.abc import Iterable, Mapping
from typing import Any

from hardwon.core.journal import Journal
from hardwon.core.names import look_up, split_bracket
from hardwon.core.points import Points
from hardwon.core.refusal import Problems, lapses, refusal, refuses_new
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning.rules import LevelPrice
from hardwon.games.gurps_learning.student import GurpsState, Student
from hardwon.games.gurps_learning.traits import Priced
from hardwon.games.gurps_learning.wording import counted


def listed_price(state: GurpsState, trait_id: str) -> int | None:
    listed = state.rulebook.listed.get(trait_id)
    return listed.facts.get("price") if listed else None


def listed_levels(state: GurpsState, name: str) -> LevelPrice | None:
    """Rank (Navy) is priced as Rank."""
    listed = state.rules.levelled_advantages if state.rules.edition >= 2 else {}
    return look_up(listed, name) or look_up(listed, split_bracket(name)[0])


def level_price(state: GurpsState, trait: Trait) -> LevelPrice | None:
    """What an advantage's levels cost. None if it has no levels."""
    if trait.kind != Advantage.name or state.rules.edition < 2:
        return None
    if listed := listed_levels(state, trait.name):
        return listed
    if "per_level" not in trait.facts or listed_price(state, trait.id) is not None:
        return None
    return LevelPrice(per_level=trait.facts["per_level"], base=trait.facts.get("base_points", 0))


class Feature(Priced):
    """An advantage or a disadvantage."""

    judged = True

    def read(self, state: GurpsState, character: Student, trait: Trait, asked: Any) -> int:
        if asked.level is not None:
            raise refusal("invalid", f"{trait.name} has no level here. Give the points that it is worth.")
        points: int | None = asked.points
        return character.levels.get(trait.id, listed_price(state, trait.id) or 0) if points is None else points

    def grant_problems(self, state: GurpsState, character: Student, trait: Trait, level: int | None) -> Problems:
        has_it = level is not None and character.levels.get(trait.id) == level
        if has_it and level_price(state, trait) == level_price(state, state.held(character, trait.id)):
            yield refuses_new("duplicate", f"{character.name} already has {self.words(trait.name, level or 0)}.")


class Advantage(Feature):
    """An advantage is kept as its points. Where it has levels, they are worked out from those."""

    name = "advantage"
    facts = ("per_level",)

    def define(self, state: GurpsState, name: str, facts: Mapping[str, Any]) -> dict[str, Any]:
        if "per_level" in facts and state.rules.edition < 2:
            raise refusal("invalid", "Advantages have no levels until the GM adopts the corrected rulings.")
        return super().define(state, name, facts)

    def read(self, state: GurpsState, character: Student, trait: Trait, asked: Any) -> int:
        if (price := level_price(state, trait)) and (asked.level is not None or asked.points is None):
            return self._points_of_level(character, trait, price, asked)
        points = super().read(state, character, trait, asked)
        if points < 0 and trait.id not in character.levels:
            raise refusal("invalid", f"{trait.name} is worth less than nothing. Give it the kind disadvantage.")
        return points

    def _points_of_level(self, character: Student, trait: Trait, price: LevelPrice, asked: Any) -> int:
        if asked.level is None:
            return character.levels.get(trait.id, price.first)
        if not isinstance(asked.level, int) or asked.level < 0:
            raise refusal("invalid", f'{trait.name} takes a whole number from 0 up, not "{asked.level}".')
        points = price.base + asked.level * price.per_level
        if asked.points not in (None, points):
            worth = f"{trait.name} {asked.level} is worth {counted(points)}"
            raise refusal("invalid", f"{worth}. Give either the level or the points.")
        return points

    def show(self, state: GurpsState, character: Student, trait: Trait, level: int) -> int | None:
        price = level_price(state, trait)
        if price is None or level < price.base or not (level or trait.id in character.levels):
            return None
        return (level - price.base) // price.per_level

    def columns(self, state: GurpsState, character: Student, trait: Trait) -> dict[str, Any]:
        columns = {
            key: figure for key, figure in super().columns(state, character, trait).items() if key != "per_level"
        }
        return {**columns, "per_level": price.per_level} if (price := level_price(state, trait)) else columns

    def step(self, state: GurpsState, character: Student, trait: Trait) -> int:
        """The points of its next level or its listed points, or 0 for one that is worth whatever is paid."""
        if price := level_price(state, trait):
            return character.levels[trait.id] + price.per_level if trait.id in character.levels else price.first
        return listed_price(state, trait.id) or 0

    def price(self, state: GurpsState, character: Student, trait: Trait, to: int) -> Points | None:
        return to - self.level(character, trait) if level_price(state, trait) else listed_price(state, trait.id)

    def ceiling(self, state: GurpsState, character: Student, trait: Trait, to: int) -> Problems:
        yield from super().ceiling(state, character, trait, to)
        if trait.id in character.levels and not level_price(state, trait):
            message = f"{character.name} already has {trait.name}."
            if state.rules.edition >= 2:
                message += " If it has levels, the GM can grant it with its price per level."
            yield lapses("duplicate", message)

    def explain(self, state: GurpsState, character: Student, trait: Trait) -> str:
        told = super().explain(state, character, trait)
        if price := level_price(state, trait):
            base = f", after {counted(price.base)} for level 0" if price.base else ""
            return f"{told} Each level is {counted(price.per_level)}{base}."
        return told


class Disadvantage(Feature):
    """The only purchase for a disadvantage is to buy it off."""

    name = "disadvantage"

    def read(self, state: GurpsState, character: Student, trait: Trait, asked: Any) -> int:
        return -abs(super().read(state, character, trait, asked))

    def step(self, state: GurpsState, character: Student, trait: Trait) -> int:
        return 0

    def price(self, state: GurpsState, character: Student, trait: Trait, to: int) -> Points:
        return -character.points(trait.id)

    def ceiling(self, state: GurpsState, character: Student, trait: Trait, to: int) -> Problems:
        if trait.id not in character.levels:
            yield lapses("unknown", f"{character.name} has no disadvantage called {trait.name} to buy off.")

    def warnings(self, state: GurpsState, character: Student, trait: Trait, to: int) -> Iterable[str]:
        return [f"This buys {trait.name} off."]

    def bought(self, state: GurpsState, character: Student, trait: Trait, to: int, out: Journal) -> None:
        self.remove(state, character, trait)


FEATURES = (Advantage.name, Disadvantage.name)
