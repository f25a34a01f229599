"""A new character: Backstory XP for its years, and the skill ranks that are paid for out of it."""

from hardwon.core.actions import roster
from hardwon.core.actions.creation import Built
from hardwon.core.fields import Count, Price
from hardwon.core.journal import Journal
from hardwon.core.points import Points, exact, show_points
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, unmet
from hardwon.games.void_pirates.rules import BACKSTORY, Pirate, PirateState
from hardwon.games.void_pirates.threat import announce, recheck


class Opening(roster.Opening):
    level_xp: Price | None = None
    """XP spent on skills and attributes since creation. By default, all that it has spent."""


class OpeningPoints(roster.OpeningPoints, frozen=True, kw_only=True):
    level_xp: Points | None = None


class Add(roster.Add):
    """Add a new character and pay for its skills from Backstory XP, or bring in a veteran as it stands."""

    example = "add Rex --player Sam --age 25 --set STR=12 --set Melee=2"
    opening_type = OpeningPoints

    opening: Opening | None = None
    """A veteran's XP. It is active at once, gets no Backstory XP and is charged nothing."""
    age: Count | None = None
    """Its age, which gives its Backstory XP. By default 18, the youngest."""


class Added(Built, frozen=True, kw_only=True):
    opening: OpeningPoints | None = None
    age: int | None = None

    def newcomer(self, state: PirateState) -> Pirate:
        character: Pirate = super().newcomer(state)
        character.age = state.rules.creation.youngest if self.age is None else self.age
        return character

    def check(self, state: PirateState) -> Problems:
        yield from super().check(state)
        if self.age is not None and self.age < (youngest := state.rules.creation.youngest):
            yield unmet("invalid", f"A character is at least {youngest} years old, not {self.age}.")

    def apply(self, state: PirateState, out: Journal) -> None:
        super().apply(state, out)
        character = state.characters[self.character]
        if self.opening:
            character.level_xp = self.opening.spent if self.opening.level_xp is None else self.opening.level_xp
            out.note(character, "level_xp", "Spent in play before joining", character.level_xp)
        elif character.backstory > 0:
            left = f"{show_points(character.backstory)} Backstory {state.rules.currency}"
            out.notice(f"{character.name} has {left} to spend before playing")
        recheck(state, character, "on joining", out)
        announce(state, character, 0, out)

    def allowance(self, state: PirateState, character: Pirate) -> Points:
        rules = state.rules.creation
        return exact(rules.backstory_per_year * max(0, character.age - rules.backstory_after_age))

    def endow(self, state: PirateState, character: Pirate, points: Points, out: Journal) -> None:
        post(character, points, f"Aged {character.age}", out, BACKSTORY)
