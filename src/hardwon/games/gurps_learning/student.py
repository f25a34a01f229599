"""A character of this game: its points, its CP, its course and its link to a GCS sheet."""

from collections.abc import Mapping
from functools import lru_cache
from typing import ClassVar, NamedTuple

from msgspec import Struct

from hardwon.core.character import Character
from hardwon.core.points import Points, exact
from hardwon.core.pools import Pool
from hardwon.core.state import Party, State
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning.rules import GurpsRules

RESTRICTED = "restricted"


@lru_cache(maxsize=1_000)
def restricted_pool(trait: str) -> Pool:
    """The CP that only the trait with this id can use."""
    return Pool(RESTRICTED, trait, " (restricted)")


class Course(Struct, frozen=True, gc=False):
    trait: Trait
    mode: str
    intensity: str
    points: int  # still to come


class RowLink(Struct, frozen=True, gc=False):
    """The row of a GCS sheet that a trait was last matched to."""

    id: str | None
    name: str
    points: Points  # on the latest sheet


class Paid(Struct, frozen=True, gc=False):
    """Where a trait's points came from."""

    general: Points = 0
    restricted: Points = 0
    opening: Points = 0  # they came with the first import, and nothing was charged


class Mismatch(NamedTuple):
    """What the latest sheet has, where the ledger has something else."""

    trait: str
    row: str  # the sheet's name for it
    points: Points | None  # None if the sheet lacks the trait
    respelt: bool = False  # the row may be the trait under another spelling, and nobody has said


class Student(Character, kw_only=True):
    """Each map is by trait id. `levels` has an attribute's level, and the whole points of any other trait."""

    invested: dict[str, Points] = {}
    course: Course | None = None
    queued: tuple[Course, ...] = ()  # those that follow it, in order
    banked: dict[str, Points] = {}  # hours toward the next point
    connections: dict[str, str | None] = {}  # by kind, the name of each, if it has one

    imported_at: int = 0  # the entry of the latest import
    sheet_name: str | None = None  # folded
    sheet_total: Points | None = None  # the sum of the latest sheet's Points Record
    row_links: dict[str, RowLink] = {}
    bonus: dict[str, Points] = {}  # what GCS adds to a level: talents, defaults, encumbrance, a quarter of Basic Speed
    weapons: dict[str, str] = {}  # by a weapon's folded name, the trait that it is rolled against
    untrained_weapons: dict[str, tuple[str, ...]] = {}  # and for the others, the names of their skills, best first
    refundable: dict[str, Paid] = {}  # what imports have paid for since the latest session started
    mismatches: dict[str, Mismatch] = {}
    overspent: Points = 0  # by the first sheet, and never charged
    overspent_at: int = 0  # the entry of that sheet, while its finding stands

    until_next_session: ClassVar[tuple[str, ...]] = ("resting", "refundable")

    @property
    def restricted(self) -> Mapping[str, Points]:
        return {pool.owner: held for pool, held in self.pools.items() if pool.name == RESTRICTED and pool.owner}

    @property
    def courses(self) -> tuple[Course, ...]:
        """The running course, and those that are lined up."""
        return (self.course, *self.queued) if self.course else ()

    def next_course(self) -> Course | None:
        """End the running course, and begin the next in line."""
        self.course, self.queued = next(iter(self.queued), None), self.queued[1:]
        return self.course

    def points(self, trait: str) -> Points:
        return self.invested.get(trait, 0)

    def restricted_for(self, trait: str) -> Points:
        return self.pools.get(restricted_pool(trait), 0)

    def invest(self, trait: str, points: Points) -> None:
        """Set a trait's points."""
        if trait in self.mismatches and (self.mismatches[trait].points or 0) == points:
            del self.mismatches[trait]
        set_amount(self.invested, trait, points)

    @property
    def point_total(self) -> Points:
        return exact(sum(self.invested.values()))

    @property
    def gcs_total(self) -> Points:
        return exact(self.point_total + self.balance + sum(self.restricted.values()))

    @property
    def points_record(self) -> Points | None:
        """The entry that the Points Record in GCS needs, for its total to be the ledger's. None without a sheet."""
        return None if self.sheet_total is None else exact(self.gcs_total - self.sheet_total)


GurpsState = State[GurpsRules, Student, Party]


def set_amount(amounts: dict[str, Points], trait: str, amount: Points) -> None:
    """Set an amount, in a map that holds no zeros."""
    if amount:
        amounts[trait] = exact(amount)
    else:
        amounts.pop(trait, None)


def adopt_trait(state: GurpsState, student: Student, trait: Trait) -> None:
    """Make sure that the trait's id means this trait, before marks, CP or hours are kept under it."""
    state.meet(trait)
    if trait.id not in student.levels and state.trait(student, trait.id) != trait:
        student.own[trait.id] = trait
