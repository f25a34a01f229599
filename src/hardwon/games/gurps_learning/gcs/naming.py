"""Giving each row of a sheet its trait: the one that it matched, renamed if the row was, or a new one."""

from collections import Counter
from typing import Any

from msgspec.structs import replace

from hardwon.core.journal import Journal
from hardwon.core.names import fold
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning.features import FEATURES
from hardwon.games.gurps_learning.gcs.matching import Matching, numbered
from hardwon.games.gurps_learning.gcs.rows import Row
from hardwon.games.gurps_learning.skills import SKILLS
from hardwon.games.gurps_learning.student import Course, GurpsState, Student, restricted_pool
from hardwon.games.gurps_learning.wording import counted


class Naming:
    """Making one renames the character's traits as the sheet has, and leaves each row with its trait in `pairs`."""

    def __init__(self, matching: Matching, out: Journal) -> None:
        self.state, self.student, self._out = matching.state, matching.student, out
        self.remarks: dict[str, str] = {}  # for the statement, by trait
        held = (*matching.unpaired.values(), *matching.paired.values(), *matching.respelt.values())
        self._taken = {trait.id for trait in held}
        self._numbers: Counter[str] = Counter()
        rows, traits = {at: row for at, row in enumerate(matching.rows) if at not in matching.respelt}, {}
        # The spell Flight is rolled and the advantage is not, so the spell gets the plain name.
        for place, row in sorted(rows.items(), key=lambda each: each[1].kind in FEATURES):
            if not (trait := matching.paired.get(place)):
                traits[place] = self._new(row)
            elif place in matching.matched_by_hand:
                traits[place], self.remarks[trait.id] = trait, f"matched to {row.name}"
            else:
                traits[place] = self._renamed(trait, row)
        ids = {fold(rows[place].name): trait.id for place, trait in reversed(traits.items()) if trait.kind in SKILLS}
        self.pairs = [(row, row.as_trait(self.state, traits[place], ids)) for place, row in rows.items()]

    def _free_name(self, wanted: str) -> str:
        while fold(name := numbered(wanted, self._numbers[fold(wanted)] + 1)) in self._taken:
            self._numbers[fold(wanted)] += 1
        self._taken.add(fold(name))
        return name

    def _new(self, row: Row) -> Trait:
        trait = Trait.named(self._free_name(row.name), row.kind)
        listed = self.state.rulebook.listed.get(trait.id)
        return listed if listed and listed.kind == row.kind else trait

    def _renamed(self, trait: Trait, row: Row) -> Trait:
        link = self.student.row_links.get(trait.id)
        if not (link and row.id and link.id == row.id and link.name != row.name) or trait.answers_to(fold(row.name)):
            return trait
        name = self._free_name(row.name)
        renamed = replace(trait, id=fold(name), name=name, aliases=())
        _move(self.state, self.student, trait, renamed)
        self.remarks[renamed.id] = f"renamed from {trait.name}"
        had = counted(self.student.points(renamed.id))
        self._out.note(self.student, renamed.id, f"Renamed in GCS from {trait.name}, with {had}")
        return renamed


def _move(state: GurpsState, student: Student, old: Trait, new: Trait) -> None:
    """Move all that is kept under a renamed trait's old id to its new one."""
    if restricted_pool(old.id) in student.pools:
        student.pools[restricted_pool(new.id)] = student.pools.pop(restricted_pool(old.id))
    maps: list[dict[str, Any]] = [student.levels, student.marks, student.own, student.invested]
    maps += [student.banked, student.row_links, student.bonus, student.refundable, student.tally]
    for kept in maps:
        if old.id in kept:
            kept[new.id] = kept.pop(old.id)
    student.own[new.id] = new
    student.weapons = {weapon: new.id if held == old.id else held for weapon, held in student.weapons.items()}

    def renamed(course: Course) -> Course:
        trait = course.trait
        return replace(course, trait=replace(trait, id=new.id, name=new.name)) if trait.id == old.id else course

    student.course, student.queued = student.course and renamed(student.course), tuple(map(renamed, student.queued))
