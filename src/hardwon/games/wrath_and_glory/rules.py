"""The shape of `rules.toml`, and what a character holds besides its ratings."""

from typing import Annotated, NamedTuple, Self

from pydantic import Field, model_validator

from hardwon.core.character import Character
from hardwon.core.fields import Amount, Count, Model, Name, Positive, Price, Text, Whole
from hardwon.core.ladder import Names, Thresholds
from hardwon.core.names import fold, look_up
from hardwon.core.points import Points
from hardwon.core.rules import Rules
from hardwon.core.state import Party, State
from hardwon.games.wrath_and_glory.lists import Archetype, ListedTalent, Package


class Ratings(Model):
    start: Count
    """The rating that costs nothing."""
    cap: Positive
    """The highest rating, unless a species has its own."""
    totals: Thresholds
    """The whole price of each rating, from 1 up."""

    @model_validator(mode="after")
    def _every_rating_has_a_price(self) -> Self:
        if not self.start <= self.cap <= len(self.totals):
            raise ValueError(f"needs a cap from its start to {len(self.totals)}, where its totals end")
        return self

    def cost(self, start: int, to: int) -> int:
        totals = [0, *self.totals]
        return max(0, totals[min(to, len(self.totals))] - totals[min(start, len(self.totals))])


class Formula(Model):
    ratings: list[Name] = []
    """The attributes and skills to add up."""
    divided_by: Positive = 1
    """What their sum is divided by, rounding up."""
    per_tier: Count = 0
    """Added for each Tier."""
    plus: Whole = 0
    """Added last."""


class Derived(Model):
    max_wounds: Formula
    max_shock: Formula
    wealth: Formula
    resilience: Formula
    determination: Formula
    defence: Formula
    conviction: Formula
    resolve: Formula
    influence: Formula
    passive_awareness: Formula


class Wrath(Model):
    start: Count
    """Wrath at the start of each session."""
    for_objective: Count
    """Wrath for completing the Objective."""


class Objectives(Model):
    die: Annotated[Positive, Field(le=100)]
    """The sides of the die that picks an Objective."""
    factions: dict[Name, list[Text]] = {}
    """Each Faction's prompts, one for each face of the die."""

    @model_validator(mode="after")
    def _a_prompt_for_each_face(self) -> Self:
        for faction, prompts in self.factions.items():
            if len(prompts) != self.die:
                raise ValueError(f"of {faction} must be {self.die} prompts, not {len(prompts)}")
        return self


class SessionXp(Model):
    standard: Amount
    """XP for an ordinary session."""
    great: Amount
    """XP for fine roleplay and teamwork."""
    little: Amount
    """XP for a session with little progress."""


class Ranks(Model):
    titles: Names
    """The title of each Rank, lowest first."""
    xp: Thresholds
    """The earned XP at which each Rank begins."""

    @model_validator(mode="after")
    def _everyone_has_a_title(self) -> Self:
        if self.xp[0] or len(self.titles) != len(self.xp):
            raise ValueError("need one xp for each title, and the first must be 0")
        return self


class Ascension(Model):
    xp: Amount
    """The XP to earn in a Tier before ascending."""
    highest_tier: Annotated[Positive, Field(le=100)]
    """The Tier that nobody passes."""
    archetype_rank: Positive
    """The Rank needed to ascend by archetype."""


class Test(Model):
    icons: Annotated[list[Annotated[Count, Field(le=10)]], Field(min_length=1, max_length=100)]
    """The Icons on each face of a die."""
    difficulty: Positive
    """The Icons that an ordinary test needs."""


class WrathRules(Rules):
    tier: Positive
    """The campaign's Tier, which new characters are built for."""
    creation_xp_per_tier: Price
    """A new character's XP for each Tier."""
    default_species: Name
    """The species of a character that names none."""
    attribute: Ratings
    skill: Ratings
    attributes: dict[Name, Names]
    """Each attribute, and the skills that are rolled with it."""
    species: dict[Name, dict[Name, Positive]]
    """Each species' attribute caps."""
    derived: Derived
    wrath: Wrath
    objectives: Objectives
    session_xp: SessionXp
    ranks: Ranks
    ascension: Ascension
    packages: dict[Name, Package]
    """The listed Ascension packages."""
    talents: dict[Name, ListedTalent] = {}
    """The Talents that your table uses, with their prices."""
    archetypes: dict[Name, Archetype] = {}
    """The archetypes that your table uses, with their stat lines."""
    test: Test

    @model_validator(mode="after")
    def _tiers_and_ranks_can_be_reached(self) -> Self:
        if self.tier > self.ascension.highest_tier:
            raise ValueError(f"tier must be at most {self.ascension.highest_tier}, the ascension.highest_tier")
        if self.ascension.archetype_rank > len(self.ranks.titles):
            raise ValueError(f"ascension.archetype_rank must be at most {len(self.ranks.titles)}, the highest Rank")
        for name, archetype in self.archetypes.items():
            if archetype.tier > self.ascension.highest_tier:
                raise ValueError(f"archetypes.{name}.tier must be at most {self.ascension.highest_tier}")
        return self

    @model_validator(mode="after")
    def _caps_are_on_the_table(self) -> Self:
        lowest, highest = self.attribute.start, len(self.attribute.totals)
        for species, caps in self.species.items():
            for attribute, cap in caps.items():
                if look_up(self.attributes, attribute) is None:
                    raise ValueError(f"species.{species} caps {attribute}, which is not a listed attribute")
                if not lowest <= cap <= highest:
                    raise ValueError(f"species.{species}.{attribute} must be from {lowest} to {highest}")
        return self

    @model_validator(mode="after")
    def _named_ratings_are_listed(self) -> Self:
        listed = {fold(name) for attribute, skills in self.attributes.items() for name in (attribute, *skills)}
        named = [(f"derived.{key}", name) for key, formula in self.derived for name in formula.ratings]
        named += [(f"packages.{key}", name) for key, package in self.packages.items() for name in package.needs]
        named += [(f"talents.{key}", name) for key, talent in self.talents.items() for name in talent.needs]
        named += [(f"archetypes.{key}", name) for key, archetype in self.archetypes.items() for name in archetype.stats]
        for key, package in self.packages.items():
            if rating := next((name for name in package.talents if fold(name) in listed), None):
                raise ValueError(f"packages.{key} gives {rating}, which is a rating and not a Talent")
        for place, name in named:
            if fold(name) not in listed:
                raise ValueError(f"{place} names {name}, which is not a listed attribute or skill")
        return self


class PastAscension(NamedTuple):
    tier: int
    road: str  # "package", "archetype" or "milestone"
    name: str  # of the package or the archetype, or the milestone's story

    @property
    def words(self) -> str:
        lead = {"package": "by", "archetype": "as", "milestone": "at the milestone:"}[self.road]
        return f"{lead} {self.name}"


class Agent(Character, kw_only=True):
    species: str = ""
    faction: str | None = None
    archetype: str | None = None
    tier: int = 1
    tier_xp: Points = 0
    built_for: int = 1  # the Tier that its creation XP came from
    milestone: int = 0  # the highest Tier that a milestone has opened to it
    rank: int = 0  # kept with its title, since no later rule may lower it
    title: str = ""
    ascensions: tuple[PastAscension, ...] = ()


WrathState = State[WrathRules, Agent, Party]
