"""Shifts of instruction."""

from collections.abc import Mapping
from typing import Any, ClassVar

from hardwon.core.action import Choices, TraitAction
from hardwon.core.actions.rolls import Outcome
from hardwon.core.fact import CharacterFact, Fact, no_such_trait
from hardwon.core.fields import CharacterName, Level
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, lapses, refusal, unmet
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording
from hardwon.games.twilight_2000.traits import Skill, Specialty
from hardwon.games.twilight_2000.unit import TwilightState


class Lesson(TraitAction):
    """Record a shift of instruction in a skill or a specialty."""

    verb = "lesson"
    askable = True
    example = "lesson Vera Tech --teacher-level B"
    positional = ("character", "trait", "outcome")

    teacher: CharacterName | None = None
    """The character who teaches. Leave it out for an NPC."""
    teacher_level: Level | None = None
    """An NPC teacher's level in the skill."""
    outcome: Outcome | None = None
    """For a specialty: how the teacher's Persuasion roll went."""

    @classmethod
    def choices(cls, state: TwilightState) -> Choices:
        levels = {level: level for level in reversed(state.rules.levels[1:])}
        return {"kind": {Skill.name: "Skill", Specialty.name: "Specialty"}, "teacher_level": levels}

    def decide(self, state: TwilightState) -> Fact:
        trait = self.find_trait(state)
        if trait.kind == Specialty.name:
            if self.outcome is None:
                raise refusal("invalid", "A lesson in a specialty needs the outcome of the teacher's Persuasion roll.")
            return self.record(state, trait=state.ref(trait), teacher_level=None)
        if trait.kind != Skill.name:
            raise refusal("forbidden", f"{trait.name} is an attribute, and can't be taught.")
        if (self.teacher is None) == (self.teacher_level is None):
            raise refusal("invalid", "Give either the Teacher or, for an NPC, the Teacher level.")
        if self.outcome == "failure":
            raise refusal("invalid", "A lesson in a skill takes no roll, so it can't fail.")
        level = None if self.teacher_level is None else state.rules.ladder.rung(self.teacher_level)
        return self.record(state, trait=state.ref(trait), teacher_level=level, outcome=None)

    @classmethod
    def recall(cls, fact: Any, state: TwilightState) -> dict[str, Any]:
        level = {} if fact.teacher_level is None else {"teacher_level": state.rules.ladder.name(fact.teacher_level)}
        return {**super().recall(fact, state), **level}

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: TwilightState, now: TwilightState) -> dict[str, Any]:
        """A teacher replaces an NPC's level, and the other way round."""
        if patch.get("teacher") or patch.get("teacher_level"):
            patch = {"teacher": None, "teacher_level": None, **patch}
        return super().amended(fact, patch, then, now)


class Taught(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "lesson"
    character_fields: ClassVar[tuple[str, ...]] = ("character", "teacher")
    trait: TraitRef
    teacher: str | None = None
    teacher_level: int | None = None
    outcome: str | None = None

    def check(self, state: TwilightState) -> Problems:
        student = state.characters[self.character]
        teacher = state.characters[self.teacher] if self.teacher else None
        yield from student.retirement()
        if teacher and teacher.status == "retired":
            yield unmet("wrong-time", f"{teacher.name} has retired.")
        if not (trait := state.trait(student, self.trait)):
            yield no_such_trait(self.trait)
        elif trait.kind == Specialty.name:
            if trait.id in student.levels:
                yield lapses("duplicate", f"{student.name} already has {trait.name}.")
            if teacher and trait.id not in teacher.levels:
                yield unmet("requirement", f"{teacher.name} doesn't have {trait.name}, and so can't teach it.")
        else:
            theirs = teacher.levels.get(trait.id, 0) if teacher else self.teacher_level or 0
            if theirs <= (own := state.level(student, trait)):
                name = state.rules.ladder.name
                better = f"better than {student.name}'s {trait.name} {name(own)}"
                yield unmet("requirement", f"A teacher must be {better}, and this one has {name(theirs)}.")

    def apply(self, state: TwilightState, out: Journal) -> None:
        student = state.characters[self.character]
        trait: Trait = state.held(student, self.trait)
        state.meet(trait)
        if trait.kind != Specialty.name:
            state.kind(trait).mark(student, trait, "A lesson", out)
        elif self.outcome != "failure":
            student.taught[trait.id] = trait.name
            out.note(student, trait.id, "A successful lesson")
            out.notice(f"{student.name} may now buy {trait.name}")

    def tell(self, words: Wording) -> str:
        teacher = words.who(self.teacher) if self.teacher else "An NPC"
        outcome = f": {self.outcome}" if self.outcome else ""
        return f"{teacher} teaches {words.who(self.character)} {words.trait(self.trait)}{outcome}"
