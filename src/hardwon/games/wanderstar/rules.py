"""The shape of `rules.toml`."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from hardwon.core.character import Character
from hardwon.core.fields import Count, Model, Name, Positive, Price, Text, Whole
from hardwon.core.ladder import Names, Rungs
from hardwon.core.rules import Rules
from hardwon.core.state import Party, State


class Dice(Model):
    dice: Annotated[Positive, Field(le=20)]
    """How many dice are rolled."""
    sides: Annotated[Positive, Field(le=100)]
    """How many sides each has."""


class MarkRoll(Dice):
    rank_up_at: Positive
    """The total that raises the skill."""
    xp: Price
    """XP for any lower total."""
    xp_at_cap: Price
    """XP for that total when the skill can't rise."""


class Test(Dice):
    target: Whole
    """The total that succeeds."""
    modifiers: Annotated[list[Whole], Field(min_length=1)]
    """What each rank adds, lowest first."""


class Creation(Model):
    xp: Price
    """XP of every new character."""
    xp_per_bane: Price
    """XP for each Bane that it starts with."""


class Costs(Model):
    rank: Price
    """One rank of a skill."""
    boon: Price
    """A Boon."""
    bane: Price
    """Buying off a Bane."""
    mastery: Price
    """A Mastery."""


class ListedMastery(Model):
    skills: Annotated[Names, Field(min_length=1)]
    """Any one of these must be at the highest rank."""
    note: Text | None = None
    """What it permits, and how often."""


class WanderstarRules(Rules):
    ranks: Rungs
    """A skill's ranks, lowest first."""
    skills: Names
    """The listed skills."""
    momentum: Count
    """Momentum at the start of each session."""
    session_xp: Price
    """XP for playing a session."""
    bane_xp: Price
    """XP for each Bane invoked in a session."""
    creation: Creation
    mark_roll: MarkRoll
    costs: Costs
    test: Test
    masteries: dict[Name, ListedMastery]
    """The listed Masteries."""

    @model_validator(mode="after")
    def _a_rank_can_be_rolled(self) -> Self:
        if self.mark_roll.rank_up_at > self.mark_roll.dice * self.mark_roll.sides:
            raise ValueError("mark_roll.rank_up_at is more than its dice can show")
        return self


class Crew(Party, kw_only=True):
    recovery: dict[str, str] = {}  # by table, who or what needs it in the coming downtime


WanderstarState = State[WanderstarRules, Character, Crew]
