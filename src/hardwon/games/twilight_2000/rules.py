"""The shape of `rules.toml`."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hardwon.core.fields import Count, Model, Name, Positive, Price
from hardwon.core.ladder import Ladder, Names, Rungs
from hardwon.core.names import fold, listing, spelling
from hardwon.core.rules import Rules

AttributeName = Literal["STR", "AGL", "INT", "EMP"]


class Start(Model):
    attribute: Name
    """The level of an attribute that `add` doesn't give."""
    cuf: Name
    """The same for Coolness Under Fire."""


class Costs(Model):
    specialty: Price
    """A specialty."""
    skill: dict[Name, Price]
    """The step to each level of a skill."""


class Coolness(Model):
    rises_at: Positive
    """The CUF die raises CUF when it shows this or less."""
    empathy_falls_at: Positive
    """The EMP die then lowers EMP when it shows this or more."""


class Morale(Model):
    rises: dict[Name, Name]
    """The events that raise unit morale, each with its label."""
    falls: dict[Name, Name]
    """The events that lower it."""


class TwilightRules(Rules):
    levels: Rungs
    """The levels, lowest first."""
    dice: list[Annotated[Count, Field(le=100)]]
    """The sides of each level's die."""
    success_at: Positive
    """What a die must show, for odds and forecasts."""
    session_xp: Price
    """XP for taking part."""
    question_xp: Price
    """XP for each question answered yes."""
    capacity_divisor: Positive
    """What two attributes' dice are divided by, for a capacity."""
    start: Start
    costs: Costs
    coolness: Coolness
    skills: dict[AttributeName, Names]
    """Each attribute's skills."""
    questions: dict[Name, Name]
    """The questions at a session's end, each with its label."""
    morale: Morale
    specialties: dict[Name, Names]
    """Each skill's specialties."""

    @property
    def ladder(self) -> Ladder:
        return Ladder(self.levels)

    def die(self, level: int) -> int:
        return self.dice[self.ladder.clamp(level)]

    def step_price(self, to: int) -> Price:
        return self.costs.skill[spelling(self.costs.skill, self.levels[to])]

    @model_validator(mode="after")
    def _fits_the_levels(self) -> Self:
        with_dice = self.levels[1:]
        if len(self.dice) != len(self.levels) or not all(self.dice[1:]):
            raise ValueError("dice needs a number for each of the levels, and only the first may be 0")
        if {fold(level) for level in self.costs.skill} != {fold(level) for level in with_dice}:
            raise ValueError(f"costs.skill needs a price for each of {listing(with_dice)}, and no other")
        if not {fold(self.start.attribute), fold(self.start.cuf)} <= {fold(level) for level in with_dice}:
            raise ValueError(f"start.attribute and start.cuf must each be {listing(with_dice, 'or')}")
        if both := set(self.morale.rises) & set(self.morale.falls):
            raise ValueError(f"{listing(sorted(both))} can't be in both morale.rises and morale.falls")
        return self
