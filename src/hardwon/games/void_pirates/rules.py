"""The shape of `rules.toml`, and what a character and the crew hold."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from hardwon.core.character import Character
from hardwon.core.fields import Count, Loosely, Model, Name, Positive, Price, Text, Whole
from hardwon.core.ladder import Thresholds
from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.core.pools import Pool
from hardwon.core.rules import Rules
from hardwon.core.state import Party, State

Difficulty = Annotated[Literal["average", "difficult"], Loosely]


BACKSTORY = Pool("backstory", spent_note=", from Backstory")


class AttributeRules(Model):
    start: Positive
    """An attribute that wasn't given."""
    price: Price
    """One point, after creation."""


class RankRules(Model):
    price: Price
    """Rank r costs this times r + 1."""
    per_rank: Count
    """What each rank adds to the modifier."""
    plus: Whole
    """Added to the modifier of any rank but 0."""


class RanksByDifficulty(Model):
    average: RankRules
    difficult: RankRules


class ListedSkill(Model):
    attribute: Name
    """The attribute that it is rolled with."""
    difficulty: Difficulty
    """Which ranks it has."""


class Creation(Model):
    youngest: Count
    """The lowest age, and the default."""
    backstory_after_age: Count
    """The age after which each year gives Backstory XP."""
    backstory_per_year: Price
    """Backstory XP for each such year."""
    attribute_price: Price
    """One attribute point in creation."""
    attributes_raised: Count
    """How many attributes may be raised in creation."""
    points_per_attribute: Count
    """How far each may be raised."""


class RollRules(Model):
    hard_tn: Positive
    """The lowest TN, before Threat, that earns XP."""
    partial_within: Count
    """How far below its target a total is still partial."""
    success_xp: Price
    """XP for a hard success."""
    partial_xp: Price
    """XP for a hard partial."""


class SpendingRules(Model):
    short_by_less_than: Price
    """A buyer who lacks less than this pays all that it has. 0 turns the rounding off."""


class ThreatRules(Model):
    steps: Thresholds
    """The total skill ranks at which Threat rises by 1."""
    reputation: Whole
    """The Reputation with the job's faction that lowers Threat."""
    relief: Count
    """How far it lowers it."""


class Levels(Model):
    xp: Thresholds
    """The XP spent in play at which each level begins."""
    top_title: Name
    """What a character of the highest level is called."""
    non_combat_attack: Whole
    """The modifier for attacking with a non-combat action."""
    turns: list[Text]
    """What a turn allows at each level."""

    @model_validator(mode="after")
    def _every_level_has_a_turn(self) -> Self:
        if self.xp[0]:
            raise ValueError("must begin at 0 xp")
        if len(self.turns) < len(self.xp):
            raise ValueError(f"need {len(self.xp)} turns, one for each xp")
        return self


class Test(Model):
    dice: Annotated[Positive, Field(le=20)]
    """How many dice are rolled."""
    sides: Annotated[Positive, Field(le=100)]
    """How many sides each has."""
    attribute_divided_by: Positive
    """The attribute is divided by this, rounded up, and added."""
    modifier: Whole
    """Added to every roll, for gravity or the situation."""


class PirateRules(Rules):
    attribute: AttributeRules
    attributes: dict[Name, Name]
    """Each attribute's short name, and its full one."""
    ranks: RanksByDifficulty
    skills: dict[Name, ListedSkill]
    """The listed skills."""
    creation: Creation
    difficulties: Annotated[dict[Name, Positive], Field(min_length=1)]
    """The TNs that have names."""
    rolls: RollRules
    spending: SpendingRules
    threat: ThreatRules
    levels: Levels
    test: Test

    def attribute_called(self, name: str) -> str | None:
        """An attribute's short name, from either of its names."""
        return next((short for short, full in self.attributes.items() if fold(name) in (fold(short), fold(full))), None)

    @model_validator(mode="after")
    def _names_are_clear(self) -> Self:
        for short, full in self.attributes.items():
            if self.attribute_called(short) != short or self.attribute_called(full) != short:
                raise ValueError(f"attributes.{short} shares a name with another attribute")
        for name, skill in self.skills.items():
            if self.attribute_called(name):
                raise ValueError(f"skills.{name} has the name of an attribute")
            if not self.attribute_called(skill.attribute):
                raise ValueError(f"skills.{name} is rolled with {skill.attribute}, which is not a listed attribute")
        return self


class Pirate(Character, kw_only=True):
    age: int = 0
    raised: dict[str, int] = {}  # attribute points bought in creation
    learned: dict[str, int] = {}  # each skill's ranks, less those that were granted
    threat_step: int = 0  # as last rechecked, before Reputation
    level_xp: Points = 0

    @property
    def backstory(self) -> Points:
        return self.held(BACKSTORY)


class Crew(Party, kw_only=True):
    job: str | None = None
    faction: str | None = None  # the present job's
    reputation: dict[str, tuple[str, int]] = {}  # by folded name: the faction, and the crew's standing with it


PirateState = State[PirateRules, Pirate, Crew]
