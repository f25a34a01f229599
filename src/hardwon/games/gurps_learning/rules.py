"""The shape of `rules.toml`."""

from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import Field, model_validator

from hardwon.core.fields import Amount, Count, Loosely, Model, Name, Positive, Price, Whole
from hardwon.core.ladder import Names, Thresholds
from hardwon.core.names import fold
from hardwon.core.rules import Rules

Difficulty = Annotated[Literal["easy", "average", "hard", "very-hard"], Loosely]
Tag = Annotated[Literal["broad", "militia", "criminal", "guild", "no-class"], Loosely]
Intensity = Annotated[Literal["full", "half", "on-the-job"], Loosely]
Settlement = Annotated[Literal["village", "town", "city", "metropolis"], Loosely]
Mode = Annotated[
    Literal["private", "group", "guild", "apprenticeship", "militia", "tradition", "hedge", "grimoire"], Loosely
]
Classes = list[
    Annotated[Literal["broad", "militia", "easy", "average", "hard", "very-hard"], Loosely]  # tags and difficulties
]

T = TypeVar("T")


class ByKeyword(Model, Generic[T]):
    """A figure for each of a fixed set of keywords."""

    def of(self, keyword: str) -> T:
        figure: T = getattr(self, keyword.replace("-", "_"))
        return figure


class FirstPoint(ByKeyword[int]):
    easy: Whole
    """Where one point puts an easy skill, against its attribute."""
    average: Whole
    """The same for an average skill."""
    hard: Whole
    """The same for a hard skill."""
    very_hard: Whole
    """The same for a very hard skill."""


class Hours(ByKeyword[int]):
    easy: Positive
    """Hours for the first point of an easy skill."""
    average: Positive
    """The same for an average skill."""
    hard: Positive
    """The same for a hard skill."""
    very_hard: Positive
    """The same for a very hard skill."""


class WeeklyHours(ByKeyword[int]):
    full: Positive
    """Hours a week of full-time study."""
    half: Positive
    """Hours a week of half-time study."""
    on_the_job: Positive
    """Hours a week that an apprenticeship counts for."""


class Fees(ByKeyword[Any]):
    private: Price
    """The share of the teacher's fee that private lessons cost."""
    group: Price
    """The same for a group class."""
    guild: Price
    """The same for a guild's school."""
    apprenticeship: Price
    """The same for an apprenticeship."""
    militia: Price
    """The same for militia drill."""
    tradition: Price
    """The same for a Path taught by its tradition."""
    hedge: Price
    """The same for a Path taught by a hedge mage."""


class ClassesOffered(ByKeyword[Any]):
    village: Classes
    """The tags and difficulties that a village has group classes for."""
    town: Classes
    """The same for a town."""
    city: Classes
    """The same for a city."""
    metropolis: Classes
    """The same for a metropolis."""


class Teacher(Model):
    fee: Price
    """What the hourly rate is multiplied by."""
    level: Positive
    """The highest level taught."""
    settlement: Settlement
    """The smallest settlement that has one."""


class TrainingRules(Model):
    monthly_pay: Price
    """A month's average pay, in dollars."""
    monthly_hours: Positive
    """Working hours in a month."""
    pay_factor: Price
    """How many times the average hourly pay a lesson costs."""
    living_costs: Price
    """What a month's living takes from that pay."""
    highest_price_factor: Positive
    """The most that a course's price_factor may be."""
    hours: Hours
    rite_hours: Positive
    """Hours for the first point of an M0 spell."""
    rite_hours_per_m_level: Positive
    """Hours for the first point of any other spell, for each M level."""
    later_point_factor: Amount
    """How many times as long each point after the first takes."""
    grimoire_factor: Amount
    """How many times as long a grimoire takes."""
    weekly_hours: WeeklyHours
    settlement: Settlement
    """Where a course is taken if it names no place."""
    best_living_master: Positive
    """No Path or spell is taught past this level."""
    teachers: Annotated[dict[Name, Teacher], Field(min_length=1)]
    """The tiers of teacher."""
    fees: Fees
    classes: ClassesOffered


class MilestoneRules(Model):
    least: Price
    """The smallest usual milestone award."""
    most: Price
    """The largest usual milestone award."""


class ListedAttribute(Model):
    cost: Positive
    """The price of a level."""
    full_name: Name | None = None
    """Another name that it answers to."""


class Basis(Model):
    attribute: Name
    """The attribute that it is based on."""
    difficulty: Difficulty
    """How hard it is to learn."""


class ListedSkill(Basis):
    tags: list[Tag] = []
    """Who teaches it, and who doesn't."""


class Defaults(Model):
    attribute_level: Count
    """Where every attribute starts."""
    attribute_cost: Positive
    """The price of a level of an attribute that isn't listed."""
    skill: Basis
    magic: Basis
    perception: Name = "PR"
    """The attribute of the Basic Set's Perception skills."""


class LevelPrice(Model):
    per_level: Positive
    """The points for each level."""
    base: Count = 0
    """The points for level 0, where the levels begin there."""

    @property
    def first(self) -> int:
        """The points of its lowest level."""
        return self.base or self.per_level


# For a campaign that began without the key, once it adopts the corrected rulings.
_LEVELLED = {
    "Status": LevelPrice(per_level=5),
    "Rank": LevelPrice(per_level=5),
    "Magery": LevelPrice(per_level=10, base=5),
}


class SkillLadder(Model):
    points: Thresholds
    """The points at which a skill gains each of its first levels."""
    then_every: Positive
    """The points for each level after those."""
    wildcard_factor: Positive
    """How many times as much a wildcard skill costs."""
    first_point: FirstPoint


class GurpsRules(Rules):
    session_cp: Price
    """General CP for playing a session."""
    marks_per_cp: Positive
    """Marks that become one restricted CP."""
    untrained_mark: Price
    """What a failure with an untrained skill is worth."""
    coached_mark: Price
    """The same when a trainer coaches the roll."""
    granted_only: Names
    """Advantages that are never bought or trained."""
    milestone: MilestoneRules
    attributes: dict[Name, ListedAttribute]
    """The attributes of a character that isn't imported."""
    defaults: Defaults
    ladder: SkillLadder
    advantages: dict[Name, Count]
    """The listed advantages, and their prices."""
    levelled_advantages: dict[Name, LevelPrice] = _LEVELLED
    """The advantages that have levels, and what those cost."""
    skills: dict[Name, ListedSkill]
    """The listed skills."""
    training: TrainingRules

    @model_validator(mode="after")
    def _figures_fit_together(self) -> Self:
        bases = {"defaults.skill": self.defaults.skill, "defaults.magic": self.defaults.magic, **self.skills}
        attributes = {fold(name) for name in self.attributes}
        for name, basis in bases.items():
            if fold(basis.attribute) not in attributes:
                raise ValueError(f"{name} is based on {basis.attribute}, which is not among the attributes")
        if self.ladder.points[0] < 1:
            raise ValueError("ladder.points must start at 1 or more")
        if self.milestone.least > self.milestone.most:
            raise ValueError("milestone.least is more than milestone.most")
        return self
