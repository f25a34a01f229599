"""Learning by failure: a failure marks a trait, and enough marks become a CP for that trait alone."""

from typing import ClassVar

from hardwon.core.actions import rolls
from hardwon.core.journal import Journal
from hardwon.core.names import fold
from hardwon.core.points import Points, show_points
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning.cp import earn_restricted
from hardwon.games.gurps_learning.describing import SkillFacts, recognised, saying_what_is_assumed
from hardwon.games.gurps_learning.skills import SKILLS, Path, Skill, Spell
from hardwon.games.gurps_learning.student import GurpsState, Student, adopt_trait, set_amount
from hardwon.games.gurps_learning.traits import attribute_called, kind_of

LEARNING = "learning"  # the key of the Learning queue on a sheet
MAGIC = (Path.name, Spell.name)


class Roll(rolls.Roll):
    """Record a roll made at the table. A failure marks the trait."""

    example = "roll Aldo Broadsword failure"

    coached: bool = False
    """A trainer coached it, so an untrained skill learns faster."""

    def find_trait(self, state: GurpsState) -> Trait:
        """Of an imported sheet's traits with one name, the one that is rolled. A weapon stands for its skill."""
        student, key = state.characters[self.character], fold(self.trait)

        def fits(trait: Trait) -> bool:
            return state.kind(trait).rolled and fold(self.kind or trait.kind) == trait.kind

        if key in student.levels and fits(state.held(student, key)):
            return super().find_trait(state)
        if len(alike := [each for each in student.own.values() if fits(each) and each.answers_to(key)]) == 1:
            return alike[0]
        named = state.lookup(student, self.trait)
        if named and fits(named) and state.trait(student, named.id):
            return super().find_trait(state)
        return _skill_of_weapon(state, student, key) or super().find_trait(state)


def _skill_of_weapon(state: GurpsState, student: Student, weapon: str) -> Trait | None:
    """The skill that GCS rolls it against or, if the character has none of its skills, the one rolled at default."""
    if trained := student.own.get(student.weapons.get(weapon, "")):
        return trained
    names = student.untrained_weapons.get(weapon, ()) if state.rules.edition >= 2 else ()
    for name in names:
        skill = state.trait(student, fold(name)) or recognised(state, name)
        if skill and skill.kind in SKILLS:
            return skill
    return SkillFacts(kind=Skill.name).meant(state, student, names[0]) if names else None


class Rolled(rolls.Rolled, frozen=True, kw_only=True):
    teaching_outcomes: ClassVar[tuple[str, ...] | None] = ("failure",)
    coached: bool = False

    def bring_in(self, state: GurpsState, trait: Trait, out: Journal) -> None:
        if trait.id not in state.known:
            with saying_what_is_assumed(state, [trait], out):
                super().bring_in(state, trait, out)

    def teach(self, state: GurpsState, character: Student, trait: Trait, out: Journal) -> None:
        if not state.kind(trait).rolled:
            return
        if trait.kind in SKILLS and trait.id not in character.invested:
            worth = state.rules.coached_mark if self.coached else state.rules.untrained_mark
            is_queued = not character.restricted_for(trait.id) and trait.id not in character.tally
            mark(state, character, trait, worth, f"{show_points(worth)} of a mark for an untrained failure", out)
            if is_queued and worth:
                self._explain_queue(state, character, trait, worth, out)
        elif (learner := learner_from(state, character, trait)) is trait:
            mark(state, character, trait, 1, "Marked by a failure", out)
        else:
            mark(state, character, learner, 1, f"Marked by a failure with {trait.name}, which is at its cap", out)

    def _explain_queue(self, state: GurpsState, student: Student, trait: Trait, worth: Points, out: Journal) -> None:
        """The queue's marks are public, so their lines are kept apart from those that players never see."""
        how = "Rolled blind" if self.blind else "Failed untrained, with a coach" if self.coached else "Failed untrained"
        out.note(student, LEARNING, f"{trait.name}: {how}", worth)
        if student.restricted_for(trait.id):
            left = f"{trait.name} leaves the queue with its first {state.rules.currency}"
            out.note(student, LEARNING, left, -state.rules.marks_per_cp)

    def result(self) -> str:
        return f"{self.outcome}, coached" if self.coached else self.outcome


def learner_from(state: GurpsState, student: Student, trait: Trait) -> Trait:
    """The trait that gets the mark. A spell at its cap passes it to its Path, and a Path at its cap to QN."""
    if trait.kind not in MAGIC:
        return trait
    kind = state.kind(trait)
    if isinstance(kind, Spell) and kind.at_cap(state, student, trait):
        trait = kind.path_of(state, student, trait) or trait
    if trait.kind == Path.name and kind_of(state, trait).at_cap(state, student, trait):
        trait = attribute_called(state, student, state.rules.defaults.magic.attribute) or trait
    return trait


def mark(state: GurpsState, student: Student, trait: Trait, worth: Points, why: str, out: Journal) -> None:
    converted = student.tally  # the traits that have had their one CP of this session
    if trait.id in converted or not worth:
        return
    if trait.id not in student.levels:
        adopt_trait(state, student, trait)
    marks = student.marks.get(trait.id, 0) + worth
    out.mark(student, trait.id, why)
    if marks >= state.rules.marks_per_cp:
        marks -= state.rules.marks_per_cp
        converted[trait.id] = 1
        earn_restricted(state, student, trait, 1, "Learned from failure", out)
        out.notice(f"{student.name} learns from failure: 1 {state.rules.currency} for {trait.name}")
    set_amount(student.marks, trait.id, marks)


def learning_queue(state: GurpsState, student: Student) -> list[Trait]:
    """The marked skills with no points and no CP yet. Theirs are the only marks that players see."""
    untouched = (each for each in student.marks if each not in student.invested and each not in student.restricted)
    return [trait for each in untouched if (trait := state.held(student, each)).kind in SKILLS]
