"""Taking a sheet's rows into a character, at the levels that GCS gave them. No CP moves here."""

from collections.abc import Sequence
from math import floor

from msgspec.structs import replace

from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.core.state import copied
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning.features import FEATURES, Advantage, Disadvantage
from hardwon.games.gurps_learning.gcs.rows import Row
from hardwon.games.gurps_learning.skills import SKILLS, TECHNIQUE, Skill, skill_kind
from hardwon.games.gurps_learning.student import GurpsState, Student, set_amount
from hardwon.games.gurps_learning.traits import Attribute, attribute_called, kind_of

Pairs = Sequence[tuple[Row, Trait]]


def take_row(state: GurpsState, student: Student, row: Row, trait: Trait, points: Points) -> None:
    """Give the character a row's trait at these points, which are the row's unless the ledger disagrees."""
    if trait.kind in FEATURES:
        trait = replace(trait, kind=Disadvantage.name if points < 0 else Advantage.name)
    student.own[trait.id] = trait
    # Others may roll it untrained. Spells and techniques would only crowd their price lists.
    if trait.kind in (Attribute.name, Skill.name) and "form" not in trait.facts and trait.id == fold(row.name):
        state.meet(trait)
    kind = kind_of(state, trait)
    if not isinstance(kind, Attribute):
        kind.invest(student, trait, points)
        return
    level: Points = kind.level(student, trait) + student.bonus.get(trait.id, 0)
    if row.level is not None and points == row.points:
        level = row.level
    elif cost := kind.cost(state, trait):
        level += (points - student.points(trait.id)) // cost
    student.levels[trait.id] = floor(level)
    set_amount(student.bonus, trait.id, level % 1)
    student.invest(trait.id, points)


def drop_row(state: GurpsState, student: Student, trait: Trait) -> None:
    """A row has left the sheet. Its marks stay, since deleting it unlearns no failure."""
    marks = student.marks.get(trait.id, 0)
    kind_of(state, trait).remove(state, student, trait)
    if trait.kind in SKILLS:
        state.meet(trait)
        set_amount(student.marks, trait.id, marks)


def finish(state: GurpsState, student: Student, pairs: Pairs) -> None:
    """Once every row is taken: the magic attribute, the weapons and the skills' bonuses."""
    magic = attribute_called(state, student, state.rules.defaults.magic.attribute)
    if magic and magic.id not in student.levels and state.held(student, magic.id) == magic:
        student.levels[magic.id] = state.level(student, magic)
    if weapons := {fold(weapon): trait.id for row, trait in pairs for weapon in row.weapons}:
        student.weapons = weapons
    _find_bonuses(state, student, pairs)


def _find_bonuses(state: GurpsState, student: Student, pairs: Pairs) -> None:
    """A bonus is what GCS's level has over ours, for a character that is just as the sheet has it."""
    on_paper = copied(student)
    for row, trait in pairs:
        if row.points != student.points(trait.id):
            take_row(state, on_paper, row, trait, row.points)
    skills = ((row, trait) for row, trait in pairs if trait.kind in SKILLS)
    for row, trait in sorted(skills, key=lambda pair: "base" in pair[1].facts):
        # Without points, a skill's level is a default, which tells nothing of its bonuses.
        if row.level is not None and (row.points or trait.facts.get("form") == TECHNIQUE):
            on_paper.bonus.pop(trait.id, None)
            bonus = floor(row.level) - skill_kind(state, trait).level_with(state, on_paper, trait, row.points)
            for each in (on_paper, student):
                set_amount(each.bonus, trait.id, bonus)
