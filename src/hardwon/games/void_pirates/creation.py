"""A new character: Backstory XP for its years, and the skill ranks that are paid for out of it."""

from collections.abc import Iterator

from hardwon.core.actions import roster
from hardwon.core.fields import Count, Price
from hardwon.core.journal import Journal
from hardwon.core.points import Points, exact, show_points
from hardwon.core.refusal import Problems, passes, unmet
from hardwon.core.traits import Trait
from hardwon.games.void_pirates.rules import Pirate, Table
from hardwon.games.void_pirates.threat import announce, recheck
from hardwon.games.void_pirates.traits import price_from_nothing


class Opening(roster.Opening):
    level_xp: Price | None = None
    """XP spent on skills and attributes since creation. By default, all that it has spent."""


class Standing(roster.Standing, frozen=True, kw_only=True):
    level_xp: Points | None = None


class Add(roster.Add):
    """Add a new character and pay for its skills from Backstory XP, or bring in a veteran as it stands."""

    example = "add Rex --player Sam --age 25 --set STR=12 --set Melee=2"
    standing_type = Standing

    opening: Opening | None = None
    """A veteran's XP. It is active at once, gets no Backstory XP and is charged nothing."""
    age: Count | None = None
    """Its age, which gives its Backstory XP. By default 18, the youngest."""


class Added(roster.Added, frozen=True, kw_only=True):
    opening: Standing | None = None
    age: int | None = None

    def newcomer(self, state: Table) -> Pirate:
        character: Pirate = super().newcomer(state)
        character.age = state.rules.creation.youngest if self.age is None else self.age
        return character

    def check(self, state: Table) -> Problems:
        yield from super().check(state)
        character, youngest = self.newcomer(state), state.rules.creation.youngest
        cost, xp = sum(price for _, price in _bill(state, character)), _backstory(state, character)
        if character.age < youngest:
            yield unmet("invalid", f"A character is at least {youngest} years old, not {character.age}.")
        elif cost > xp and not self.opening:
            has = f"age {character.age} gives {show_points(xp)} Backstory {state.rules.currency}"
            yield passes("cannot-afford", f"{self.name}'s skills cost {show_points(cost)}, and {has}.")

    def apply(self, state: Table, out: Journal) -> None:
        super().apply(state, out)
        character = state.characters[self.character]
        if self.opening:
            character.level_xp = self.opening.spent if self.opening.level_xp is None else self.opening.level_xp
            out.note(character, "level_xp", "Spent in play before joining", character.level_xp)
        recheck(state, character, "on joining", out)
        announce(state, character, 0, out)

    def create(self, state: Table, character: Pirate, out: Journal) -> None:
        character.backstory = _backstory(state, character)
        out.note(character, "backstory", f"Aged {character.age}", character.backstory)
        for skill, price in _bill(state, character):
            state.game.pay(state, character, skill, price, f"Built with {skill.name} {character.levels[skill.id]}", out)


def _backstory(state: Table, character: Pirate) -> Points:
    rules = state.rules.creation
    return exact(rules.backstory_per_year * max(0, character.age - rules.backstory_after_age))


def _bill(state: Table, character: Pirate) -> Iterator[tuple[Trait, Points]]:
    """What each starting skill costs. Attributes are rolled, and cost nothing."""
    for skill_id, rank in character.learned.items():
        if rank:
            skill = state.held(character, skill_id)
            yield skill, price_from_nothing(state, skill, rank)
