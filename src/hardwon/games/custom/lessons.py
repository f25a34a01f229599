"""Lessons, for the games whose purchases need a teacher."""

from typing import Any, ClassVar

from hardwon.core.action import TraitAction
from hardwon.core.actions.rolls import Outcome
from hardwon.core.actions.roster import StartingTrait
from hardwon.core.fact import CharacterFact, Fact, no_such_trait
from hardwon.core.fields import CharacterName, Level
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, refusal, refuses_new, unmet
from hardwon.core.traits import TraitRef
from hardwon.core.wording import Wording
from hardwon.games.custom.sheet import FileGameState
from hardwon.games.custom.traits import kind_of


class Lesson(TraitAction):
    """Record a lesson in a trait, for a purchase that needs a teacher."""

    verb = "lesson"
    askable = True
    example = "lesson Mara Stealth --teacher Jun"
    positional = ("character", "trait", "outcome")

    teacher: CharacterName | None = None
    """The character who teaches, and must be the better of the two. Leave it out for an NPC."""
    teacher_level: Level | None = None
    """An NPC teacher's level, to have it checked."""
    outcome: Outcome = "success"
    """How it went, if a roll decided that. A failure is logged and has no effect."""

    def decide(self, state: FileGameState) -> Fact:
        hero, trait, level = state.characters[self.character], self.find_trait(state), None
        if self.teacher_level is not None:
            if self.teacher:
                raise refusal("invalid", "Name the teacher, or give an NPC's level, but not both.")
            level = state.kind(trait).read(state, hero, trait, StartingTrait(level=self.teacher_level))
        return self.record(state, trait=state.ref(trait), teacher_level=level)

    @classmethod
    def recall(cls, fact: Any, state: FileGameState) -> dict[str, Any]:
        fields = super().recall(fact, state)
        if fact.teacher_level is not None and (trait := state.trait(state.characters[fact.character], fact.trait)):
            fields["teacher_level"] = state.kind(trait).label(fact.teacher_level)
        return fields


class Taught(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "lesson"
    character_fields: ClassVar[tuple[str, ...]] = ("character", "teacher")
    trait: TraitRef
    teacher: str | None = None
    teacher_level: int | None = None
    outcome: str = "success"

    def check(self, state: FileGameState) -> Problems:
        student, teacher = state.characters[self.character], self.teacher and state.characters[self.teacher]
        yield from student.retirement()
        if teacher and teacher.status == "retired":
            yield unmet("wrong-time", f"{teacher.name} no longer teaches, having retired.")
        if not (trait := state.trait(student, self.trait)):
            yield no_such_trait(self.trait)
            return
        kind = kind_of(state, trait)
        own, theirs = kind.level(student, trait), kind.level(teacher, trait) if teacher else self.teacher_level
        if not kind.is_taught(trait):
            yield refuses_new("forbidden", f"{trait.name} is not learned from a teacher in these rules.")
        elif trait.id in student.taught:
            yield refuses_new("duplicate", f"{student.name} has had a lesson in {trait.name}, and not used it yet.")
        if theirs is not None and theirs <= own:
            wanted = kind.words(trait.name, own + 1)
            yield unmet("requirement", f"To teach {student.name}, a teacher needs {wanted} at least.")

    def apply(self, state: FileGameState, out: Journal) -> None:
        student = state.characters[self.character]
        trait = state.held(student, self.trait)
        state.meet(trait)
        if self.outcome == "success":
            state.give(student, trait)
            student.taught[trait.id] = True
            out.note(student, trait.id, "A lesson from a teacher")
            out.notice(f"{student.name} has had a lesson in {trait.name}")

    def tell(self, words: Wording) -> str:
        lesson = f"{words.who(self.character)} has a lesson in {words.trait(self.trait)}"
        source = f" from {words.who(self.teacher)}" if self.teacher else ""
        return lesson + source + ("" if self.outcome == "success" else ", in vain")
