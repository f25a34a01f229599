"""Pausing a course, giving it up, and taking one out of the line."""

from typing import ClassVar

from hardwon.core.action import CharacterAction
from hardwon.core.fact import CharacterFact
from hardwon.core.fields import Name
from hardwon.core.journal import Journal
from hardwon.core.names import fold, listing
from hardwon.core.points import show_points
from hardwon.core.refusal import Problems, lapses
from hardwon.core.wording import Wording
from hardwon.games.gurps_learning.student import Course, GurpsState, Student


class StopTraining(CharacterAction):
    """Pause a character's course, and begin the next in line. Training the skill again resumes it."""

    verb = "stop-training"
    askable = True
    example = "stop-training Aldo"
    positional = ("character",)

    abandon: bool = False
    """Drop the hours banked toward the next point."""
    queued: Name | None = None
    """The skill of a course to take out of the line. The running course then goes on."""


class CourseStopped(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "stop-training"
    abandon: bool = False
    queued: str | None = None

    def _place(self, student: Student) -> int | None:
        """The place in line of the course to take out: the last in that skill, since no other builds on it."""
        places = (at for at, course in enumerate(student.queued) if course.trait.answers_to(fold(self.queued or "")))
        return max(places, default=None)

    def check(self, state: GurpsState) -> Problems:
        if not (student := state.characters[self.character]).course:
            yield lapses("wrong-time", f"{student.name} has no course running.")
        elif self.queued and self._place(student) is None:
            line = listing(course.trait.name for course in student.queued) if student.queued else "none"
            yield lapses("unknown", f"{student.name} has no course in {self.queued} lined up. In line: {line}.")

    def apply(self, state: GurpsState, out: Journal) -> None:
        student = state.characters[self.character]
        assert student.course
        if (at := self._place(student)) is None:
            interrupt(student, student.course, self.abandon, out)
            begin_next(student, out)
        else:
            out.note(student, "queued", f"Took {student.queued[at].trait.name} out of the line")
            student.queued = student.queued[:at] + student.queued[at + 1 :]

    def tell(self, words: Wording) -> str:
        if self.queued:
            return f"{words.who(self.character)} takes {self.queued} out of the line of courses"
        return f"{words.who(self.character)} {'abandons' if self.abandon else 'pauses'} the course"


def interrupt(student: Student, course: Course, abandon: bool, out: Journal) -> None:
    trait, hours = course.trait, show_points(student.banked.get(course.trait.id, 0))
    if abandon:
        student.banked.pop(trait.id, None)
    told = f"abandons {trait.name}, and loses {hours} hours" if abandon else f"pauses {trait.name} at {hours} hours"
    out.notice(f"{student.name} {told}")
    for subject in (trait.id, "course"):
        out.note(student, subject, f"{student.name} {told}")


def begin_next(student: Student, out: Journal) -> None:
    if course := student.next_course():
        out.notice(f"{student.name} goes on to {course.trait.name}")
        out.note(student, "course", f"Went on to {course.trait.name}, which was lined up")
