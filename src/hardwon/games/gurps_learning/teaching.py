"""Who will teach a skill, how long it takes and what it costs."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction
from math import ceil
from typing import Any, get_args

from hardwon.core.names import listing
from hardwon.core.points import Points, exact, show_points
from hardwon.core.refusal import Problems, unmet
from hardwon.core.traits import ASSUMED
from hardwon.games.gurps_learning.connections import BOOK_LEARNING, GUILD, INTRODUCTION, TRADITION
from hardwon.games.gurps_learning.rules import Settlement, Teacher
from hardwon.games.gurps_learning.skills import Path, Skill, Spell, attribute_name, skill_kind, tags_of
from hardwon.games.gurps_learning.student import Course, GurpsState, Student
from hardwon.games.gurps_learning.wording import counted

SETTLEMENTS = get_args(get_args(Settlement)[0])  # smallest first
MODES = {
    Skill.name: ("private", "group", "guild", "apprenticeship", "militia"),
    Path.name: ("tradition", "hedge", "grimoire"),
    Spell.name: ("private", "grimoire"),
}
FIRST_POINT_ONLY = {"group": "A group class", "militia": "The militia", "hedge": "A hedge mage"}
PAID_IN = {"apprenticeship": "labor", "militia": "service", "tradition": "dues, oaths, quests and favors"}
DAYS_A_WEEK = 7


def points_had(student: Student, course: Course) -> Points:
    """Restricted CP that waits for the skill counts as points already had."""
    return student.points(course.trait.id) + student.restricted_for(course.trait.id)


def hours_for_point(state: GurpsState, course: Course, had: Points) -> Points:
    rules, trait = state.rules.training, course.trait
    if trait.kind == Spell.name:
        hours: Points = trait.facts.get("m_level", 0) * rules.rite_hours_per_m_level or rules.rite_hours
    else:
        hours = rules.hours.of(trait.facts["difficulty"])
    if had >= 1:
        hours *= rules.later_point_factor
    return exact(hours * rules.grimoire_factor if course.mode == "grimoire" else hours)


def calendar(days: Points) -> str:
    """A span in weeks and days, with a day begun counted as whole."""
    weeks, days = divmod(ceil(days), DAYS_A_WEEK)
    return " and ".join(counted(*part) for part in ((weeks, "week"), (days, "day")) if part[0]) or "no time"


@dataclass(frozen=True)
class CourseTerms:
    """The teacher, fee, time and conditions of a course, for one student in one settlement."""

    state: GurpsState
    student: Student
    course: Course
    banked: Points
    settlement: str
    teacher_level: int | None
    price_factor: Points
    connections: Collection[str]
    fee: Points | None = None  # the teacher's own, for the whole course
    ahead: int = 0  # the points that courses before it in the line will bring to the same trait

    @property
    def had(self) -> Points:
        return points_had(self.student, self.course) + self.ahead

    @property
    def needed_connections(self) -> list[str]:
        mode, tags = self.course.mode, self.tags
        needs = {
            GUILD: mode == "guild" or ("guild" in tags and mode in ("private", "apprenticeship")),
            TRADITION: mode == "tradition",
            BOOK_LEARNING: mode == "grimoire",
            INTRODUCTION: "criminal" in tags,
        }
        return [connection for connection, needed in needs.items() if needed]

    @property
    def tags(self) -> list[str]:
        return tags_of(self.state, self.course.trait)

    @property
    def has_tiers(self) -> bool:
        return self.course.trait.kind != Spell.name and self.course.mode != "grimoire"

    def toward(self, point: int) -> int:
        """The level that a point of the course, counted from 0, builds toward."""
        trait, had = self.course.trait, self.had + point
        kind = skill_kind(self.state, trait)
        return kind.level_with(self.state, self.student, trait, kind.next_points(trait, had))

    def teacher(self, level: int) -> tuple[str, Teacher]:
        """The lowest tier that reaches a level. A named teacher above every tier is paid as the highest."""
        tiers = sorted(self.state.rules.training.teachers.items(), key=lambda tier: tier[1].level)
        return next((tier for tier in tiers if tier[1].level >= level), tiers[-1])

    def paid_in(self) -> str | None:
        """What is owed in place of money."""
        if self.fee:
            return None
        if self.course.trait.kind == Spell.name:
            return "quests, favors and secrets" if self.course.mode == "private" else None
        if "criminal" in self.tags:
            return "cuts and favors"
        return PAID_IN.get(self.course.mode)

    def quote(self) -> dict[str, Any]:
        """Each point is priced on its own, unless the teacher names a fee. Banked hours are not paid for again."""
        rules, course = self.state.rules.training, self.course
        charged = self.has_tiers and "criminal" not in self.tags
        rate = Fraction(rules.monthly_pay * rules.pay_factor, rules.monthly_hours) * self.price_factor
        hours: Points = 0
        fee, banked, teacher = Fraction(), self.banked, None
        for point in range(course.points):
            needed = hours_for_point(self.state, course, self.had + point)
            needed, banked = max(0, needed - banked), max(0, banked - needed)
            hours += needed
            if self.has_tiers:
                teacher, tier = self.teacher(self.toward(point))
                fee += needed * rate * tier.fee * rules.fees.of(course.mode) if charged else 0
        fee = fee if self.fee is None else Fraction(self.fee)
        weeks, spare = Fraction(hours, rules.weekly_hours.of(course.intensity)), rules.monthly_pay - rules.living_costs
        return {
            "teacher": teacher,
            "fee": fee,
            "calendar": calendar(weeks * DAYS_A_WEEK),
            "hours": hours,
            "paid_in": self.paid_in(),
            "months": round(fee / spare, 2) if fee and spare > 0 else None,
            "toward": self.toward(course.points - 1),
            "weeks": weeks,
            "banked": self.banked or None,
            "attribute": attribute_name(self.state, self.student, course.trait),
            "difficulty": course.trait.facts["difficulty"],
            "assumed": course.trait.facts.get(ASSUMED),
        }

    def problems(self) -> Problems:
        """Every broken condition. A cap doesn't stop a course, only the purchase that its CP would pay for."""
        trait, modes = self.course.trait, MODES[self.course.trait.kind]
        if self.course.mode in modes:
            objections = [*self._against_mode(), *self._against_level()]
        else:
            objections = [f"{trait.name} is a {trait.kind}, so its mode must be {listing(modes, 'or')}."]
        return (unmet("requirement", objection) for objection in objections)

    def _against_mode(self) -> list[str]:
        name, mode, tags, who = self.course.trait.name, self.course.mode, self.tags, self.student.name
        had, lacking = self.had, {*self.needed_connections} - {*self.connections}
        conditions = [
            (
                mode in FIRST_POINT_ONLY and (had >= 1 or self.course.points > 1),
                f"{FIRST_POINT_ONLY.get(mode)} teaches only the first point of {name}"
                + (f", and {who} has {show_points(had)} already." if had >= 1 else "."),
            ),
            (GUILD in lacking, f"A guild teaches {name} only to its members. If {who} is one, tick Member."),
            (TRADITION in lacking, f"A tradition teaches {name} only to its members. If {who} is one, tick Member."),
            (BOOK_LEARNING in lacking, f"A grimoire needs book learning. If {who} has it, tick Book learning."),
            (mode == "militia" and "militia" not in tags, f"The militia doesn't drill {name}."),
            (mode == "group" and not self._has_class(), f"A {self.settlement} has no group class in {name}."),
            ("criminal" in tags and mode != "private", f"{name} is criminal, and is taught only in private."),
            (INTRODUCTION in lacking, f"Nobody teaches {name} to a stranger. If {who} is known, tick Introduced."),
            (
                (mode == "apprenticeship") != (self.course.intensity == "on-the-job"),
                "An apprenticeship is on the job, and nothing else is. Give only the mode or only the intensity.",
            ),
        ]
        return [objection for broken, objection in conditions if broken]

    def _has_class(self) -> bool:
        offered = self.state.rules.training.classes.of(self.settlement)
        if {"criminal", "guild", "no-class"}.intersection(self.tags):
            return False
        return any(each in offered for each in (*self.tags, self.course.trait.facts["difficulty"]))

    def _against_level(self) -> list[str]:
        rules, limits = self.state.rules.training, {}
        if self.teacher_level is not None:
            limits["this teacher"] = self.teacher_level
        elif self.has_tiers:
            at_hand = SETTLEMENTS[: SETTLEMENTS.index(self.settlement) + 1]
            levels = (teacher.level for teacher in rules.teachers.values() if teacher.settlement in at_hand)
            if (best := max(levels, default=None)) is None:
                return [f"A {self.settlement} has no teachers."]
            limits[f"the best teacher in a {self.settlement}"] = best
        if self.course.trait.kind != Skill.name:
            limits["the best living master"] = rules.best_living_master
        level = self.toward(self.course.points - 1)
        goal = f"The course builds toward {self.course.trait.name} {level}"
        return [f"{goal}, and {who} reaches only {limit}." for who, limit in limits.items() if level > limit]
