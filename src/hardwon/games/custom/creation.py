"""A new character's points, and the level that it starts at."""

from typing import Any

from pydantic import model_validator

from hardwon.core.actions import roster
from hardwon.core.fields import Positive
from hardwon.core.journal import Journal
from hardwon.core.names import fold
from hardwon.core.points import Points, exact
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, refuses_new
from hardwon.games.custom.levelling import earned_level, raise_to
from hardwon.games.custom.sheet import FileGameState, Hero, points_for_level


class AddAtLevel(roster.Add):
    """Add a new character, or bring in a veteran as it stands."""

    level: Positive | None = None
    """The level that it starts at. It gets the points that it lacks for that."""

    @model_validator(mode="before")
    @classmethod
    def _level_among_the_traits(cls, given: Any, info: Any) -> Any:
        traits = given.get("traits")
        if not isinstance(traits, dict) or "level" in info.context.rulebook.listed or "level" in info.context.known:
            return given
        for name, level in traits.items():
            if fold(str(name)) == "level" and not isinstance(level, dict):
                if given.get("level") is not None:
                    raise ValueError("The level is given twice")
                return {**given, "level": level, "traits": {key: it for key, it in traits.items() if key != name}}
        return given


class Added(roster.Added, frozen=True, kw_only=True):
    level: int | None = None

    def _earned_before(self, state: FileGameState) -> Points:
        """A veteran's earned points. Where they make its level or title and aren't given, its balance tells them."""
        rules, opening = state.rules, self.opening
        if not opening:
            return 0
        if opening.earned or not any(it and it.counts == "earned" for it in (rules.level, rules.title)):
            return opening.earned
        return max(0, exact(opening.balance + opening.spent - rules.creation_points))

    def check(self, state: FileGameState) -> Problems:
        yield from super().check(state)
        if self.level is None or not (rule := earned_level(state.rules)):
            return
        if points_for_level(rule, self.level) is None:
            yield refuses_new("at-cap", f"There is no level {self.level} for {self.name} to start at.")
        elif (next_at := points_for_level(rule, self.level + 1)) is not None and self._earned_before(state) >= next_at:
            given = f"{self.name}'s {state.rules.currency}"
            yield refuses_new("invalid", f"{given} is past level {self.level}. Give only one of the two.")

    def create(self, state: FileGameState, character: Hero, out: Journal) -> None:
        if points := state.rules.creation_points:
            post(character, points, "A new character", out)

    def apply(self, state: FileGameState, out: Journal) -> None:
        super().apply(state, out)
        hero = state.characters[self.character]
        if (earned := self._earned_before(state)) > hero.earned:
            hero.earned = earned
            out.note(hero, None, "Earned before joining, going by the opening balance", earned, "earned")
        if self.level:
            raise_to(state, hero, self.level, f"Starts at level {self.level}", out)
