"""Time passing, which turns the hours of a course into restricted CP."""

from collections.abc import Mapping
from fractions import Fraction
from math import floor
from typing import Any, ClassVar, Self

from msgspec.structs import replace
from pydantic import model_validator

from hardwon.core.action import Action
from hardwon.core.actions.awards import GroupFact, everyone_or
from hardwon.core.fact import Fact
from hardwon.core.fields import Amount, Characters
from hardwon.core.journal import Journal
from hardwon.core.points import Points
from hardwon.core.wording import Wording
from hardwon.games.gurps_learning.cp import earn_restricted
from hardwon.games.gurps_learning.stopping import begin_next
from hardwon.games.gurps_learning.student import Course, GurpsState, Student, set_amount
from hardwon.games.gurps_learning.teaching import DAYS_A_WEEK, calendar, hours_for_point, points_had
from hardwon.games.gurps_learning.wording import counted


class Downtime(Action):
    """Let time pass. Every running course moves on, and runs into the next in line."""

    verb = "downtime"
    example = "downtime --weeks 2"

    weeks: Amount | None = None
    """How many weeks pass."""
    days: Amount | None = None
    """How many days pass, in place of weeks."""
    characters: Characters | None = None
    """Who has the time to study. By default, all who are neither retired nor at a named table."""

    @model_validator(mode="after")
    def _one_span(self) -> Self:
        if (self.weeks is None) == (self.days is None):
            raise ValueError("Give either weeks or days")
        return self

    def decide(self, state: GurpsState) -> Fact:
        return self.record(state, characters=everyone_or(state, self.characters))

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: GurpsState, now: GurpsState) -> dict[str, Any]:
        if {"weeks", "days"} & set(patch):
            patch = {"weeks": None, "days": None, **patch}
        return super().amended(fact, patch, then, now)


class TimePassed(GroupFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "downtime"
    weeks: Points | None = None
    days: Points | None = None

    @property
    def span(self) -> str:
        return counted(self.weeks, "week") if self.weeks else counted(self.days or 0, "day")

    def apply(self, state: GurpsState, out: Journal) -> None:
        weeks = self.weeks or Fraction(self.days or 0, DAYS_A_WEEK)
        for student in self.group(state):
            left = weeks
            while student.course and left:
                left = study(state, student, student.course, left, out)

    def tell(self, words: Wording) -> str:
        return f"Downtime of {self.span} for {words.all_of(self.characters)}"


def study(state: GurpsState, student: Student, course: Course, weeks: Points, out: Journal) -> Points:
    """Spend up to so many weeks on the running course, and give those that are left over when it ends."""
    trait, weekly = course.trait, state.rules.training.weekly_hours.of(course.intensity)
    hours, to_come = student.banked.get(trait.id, 0) + weeks * weekly, course.points
    while to_come and hours >= (needed := hours_for_point(state, course, points_had(student, course))):
        hours, to_come = hours - needed, to_come - 1
        earn_restricted(state, student, state.held(student, trait), 1, f"Trained for {counted(needed, 'hour')}", out)
        out.notice(f"{student.name}'s training gives 1 {state.rules.currency} for {trait.name}")
    set_amount(student.banked, trait.id, hours if to_come else 0)
    left = 0 if to_come else min(Fraction(hours, weekly), weeks)
    out.note(student, "course", f"Studied {trait.name} for {calendar((weeks - left) * DAYS_A_WEEK)}")
    if to_come:
        student.course = replace(course, points=to_come)
        return 0
    unused = ""
    if left and not student.queued:
        days = floor(left * DAYS_A_WEEK)
        unused = f", with {calendar(days) if days else 'part of a day'} unused"
    out.notice(f"{student.name}'s course in {trait.name} is over{unused}")
    begin_next(student, out)
    return left
