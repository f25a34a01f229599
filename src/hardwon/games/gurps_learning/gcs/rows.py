"""A sheet's rows: as an import is given them, as its entry keeps them, and as the traits that they stand for."""

from collections.abc import Iterable, Mapping
from math import floor
from typing import Annotated, Any, Literal, Self

from msgspec import Struct
from pydantic import Field, model_validator

from hardwon.core import limits
from hardwon.core.fields import Count, Loosely, Model, Name, Positive, SignedPoints
from hardwon.core.names import fold
from hardwon.core.points import Points, as_stored
from hardwon.core.traits import ASSUMED, Trait
from hardwon.games.gurps_learning.basic_set import without_specialization, without_tech_level
from hardwon.games.gurps_learning.features import FEATURES, Advantage, Disadvantage
from hardwon.games.gurps_learning.rules import Difficulty
from hardwon.games.gurps_learning.skills import SKILLS, Path, Spell
from hardwon.games.gurps_learning.student import GurpsState
from hardwon.games.gurps_learning.traits import Attribute

MOST_ROWS, MOST_WEAPONS, MOST_DEFAULTS = 5_000, 200, 4
LONGEST_NAME = limits.NAME - len(f" #{MOST_ROWS * 10}")  # with room to number it
PATH_OF = "path of "  # GCS has no Paths, only skills that are called so


class Row(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    kind: str
    name: str
    id: str | None = None
    points: Points = 0
    level: Points | None = None
    attribute: str | None = None
    difficulty: str | None = None
    form: str | None = None
    base: str | None = None
    path: str | None = None
    cost: Points | None = None
    aliases: tuple[str, ...] = ()
    weapons: tuple[str, ...] = ()
    most_points: int | None = None
    per_level: int | None = None
    base_points: int | None = None

    def fits(self, trait: Trait) -> bool:
        """A Path may stand among a sheet's skills or its spells."""
        kinds = {self.kind, trait.kind}
        return len(kinds) == 1 or kinds == {*FEATURES} or (Path.name in kinds and kinds <= {*SKILLS})

    def other_names(self) -> Iterable[str]:
        """What a player might type for it."""
        yield from (self.name, *self.aliases)
        if self.kind in SKILLS:
            yield without_specialization(self.name).removesuffix("!")
        if self.base and "(" not in self.name:
            yield f"{self.name} ({self.base})"
        if self.kind == Attribute.name and self.id:
            yield self.id

    def as_trait(self, state: GurpsState, old: Trait, ids: Mapping[str, str]) -> Trait:
        """The ledger's trait, with what this row tells of it. `ids` has the sheet's skills by their rows' names."""
        told: dict[str, Any] = {}
        if self.kind in SKILLS:
            told = {"attribute": self.attribute, "difficulty": self.difficulty, "form": self.form}
            told |= {"base": ids.get(fold(self.base or "")), "path": self.path if old.kind == Spell.name else None}
            told["most_points"] = self.most_points
            told["default"] = None if self.points or self.level is None else floor(self.level)
        elif self.kind == Attribute.name and self.cost is not None:
            told = {"cost": as_stored(self.cost)}
        elif old.kind == Advantage.name and self.per_level and state.rules.edition >= 2:
            told = {"per_level": self.per_level, "base_points": self.base_points or 0}
        # A technique that is told in full and has no limit has lost the one that it had.
        outdated = {"most_points"} if self.form else {ASSUMED} if self.attribute and self.difficulty else set()
        facts = {key: fact for key, fact in old.facts.items() if key not in outdated}
        facts |= {key: fact for key, fact in told.items() if fact is not None}
        names = {fold(name): name for name in (*old.aliases, *self.other_names())}
        aliases = tuple(name for key, name in names.items() if key not in ("", old.id))
        return Trait(old.id, old.name, old.kind, {**state.kind(old).define(state, old.name, facts), **facts}, aliases)


class SheetRow(Model):
    kind: Annotated[Literal["attribute", "skill", "path", "spell", "advantage", "disadvantage"], Loosely]
    """Between an advantage and a disadvantage, the points decide."""
    name: Name
    """With its specialization, as GCS prints it."""
    id: Name | None = None
    """The row's id in GCS."""
    points: SignedPoints = 0
    """The points in it."""
    level: SignedPoints | None = None
    """The level that GCS gives it."""
    attribute: Name | None = None
    """The attribute that a skill or spell is based on."""
    difficulty: Difficulty | None = None
    """How hard a skill or spell is."""
    form: Annotated[Literal["technique", "wildcard"], Loosely] | None = None
    """For a skill or spell that climbs another ladder."""
    base: Name | None = None
    """The row that a technique rests on."""
    path: Name | None = None
    """The Path that a spell belongs to."""
    cost: SignedPoints | None = None
    """The price of an attribute's next level."""
    most_points: Count | None = None
    """The points at which a technique reaches its limit."""
    per_level: Positive | None = None
    """The price of each level of an advantage."""
    base_points: Count | None = None
    """What such an advantage is worth at level 0."""
    aliases: Annotated[list[Name], Field(max_length=10)] = []
    """Other names that it answers to."""
    weapons: Annotated[list[Name], Field(max_length=MOST_WEAPONS)] = []
    """The weapons that are rolled against it."""

    @model_validator(mode="after")
    def _skills_cost_something(self) -> Self:
        if self.kind in SKILLS and self.points < 0:
            raise ValueError(f"({self.name}) has fewer than 0 points")
        return self

    def stored(self) -> Row:
        """A tech level changes on the same row, so it is no part of the name."""
        name, kind = without_tech_level(self.name)[:LONGEST_NAME].rstrip(), str(self.kind)
        if kind in FEATURES:
            kind = Disadvantage.name if self.points < 0 else Advantage.name
        elif kind in SKILLS and fold(name).startswith(PATH_OF):
            kind = Path.name
        aliases = dict.fromkeys(alias for alias in (*self.aliases, self.name) if alias != name)
        settled: dict[str, Any] = {
            key: without_tech_level(it) for key in ("base", "path") if (it := getattr(self, key))
        }
        settled |= {"kind": kind, "name": name, "aliases": tuple(aliases), "weapons": tuple(self.weapons)}
        return Row(**{**dict(self), **settled})
