"""The figures of a sheet besides its traits, and how each is worked out."""

from collections.abc import Iterator
from typing import Any

from hardwon.core.actions.purchases import next_step
from hardwon.core.display import Progress
from hardwon.core.names import listing
from hardwon.core.points import Points, read_points, show_points
from hardwon.games.gurps_learning.connections import connection_words
from hardwon.games.gurps_learning.learning import LEARNING, learning_queue
from hardwon.games.gurps_learning.student import GurpsState, Student
from hardwon.games.gurps_learning.teaching import hours_for_point, points_had
from hardwon.games.gurps_learning.traits import kind_of
from hardwon.games.gurps_learning.wording import counted, points_record_advice, signed


def derived(state: GurpsState, character: Student) -> dict[str, Any]:
    studied = character.course.trait if character.course else None
    paused = (trait for trait in character.banked if not studied or trait != studied.id)
    return {
        "point_total": character.point_total,
        "gcs_total": character.gcs_total,
        "points_record": character.points_record or None,
        LEARNING: {trait.name: character.marks[trait.id] for trait in learning_queue(state, character)},
        "course": studied and {"trait": studied.name, "hours": character.banked.get(studied.id, 0)},
        "paused": {state.held(character, trait).name: character.banked[trait] for trait in paused},
        "queued": [{"trait": course.trait.name, "points": course.points} for course in character.queued],
        "connections": dict(character.connections),
    }


def figure_words(key: str, value: Any) -> str | None:
    if not value:
        return None
    match key:
        case "points":
            return counted(read_points(value))
        case "points_record":
            return f"add an entry of {signed(read_points(value))}"
        case "learning":
            return listing(f"{skill} ({counted(read_points(marks), 'mark')})" for skill, marks in value.items())
        case "course":
            hours = read_points(value["hours"])
            return f"{value['trait']}, with {counted(hours, 'hour')} done" if hours else str(value["trait"])
        case "paused":
            return listing(f"{skill} ({counted(read_points(hours), 'hour')} done)" for skill, hours in value.items())
        case "queued":
            return ", then ".join(f"{course['trait']} ({counted(course['points'])})" for course in value)
        case "connections":
            return listing(connection_words(*each) for each in value.items())
    return None


def explanations(state: GurpsState, character: Student) -> dict[str, str]:
    rules = state.rules
    by_kind: dict[str, Points] = dict.fromkeys(state.rulebook.kinds, 0)
    for trait, points in character.invested.items():
        by_kind[state.held(character, trait).kind] += points
    parts = ", ".join(f"{kind}s {show_points(points)}" for kind, points in by_kind.items() if points) or "none yet"
    unspent = (
        f"{show_points(character.balance)} general and {show_points(sum(character.restricted.values()))} restricted"
    )
    worth = f"{show_points(rules.untrained_mark)} of a mark, or {show_points(rules.coached_mark)} if coached"
    return {
        **{trait.id: kind_of(state, trait).explain(state, character, trait) for trait in state.traits(character)},
        "point_total": f"The points in every trait: {parts}.",
        "gcs_total": f"The total that GCS should show: {counted(character.point_total)}, and unspent {unspent}.",
        "points_record": _points_record_in_words(character),
        LEARNING: f"An untrained failure is {worth}. {rules.marks_per_cp} marks make 1 {rules.currency}.",
        "course": _course_in_words(state, character),
        "paused": "Hours banked in courses that were paused. Training the skill again resumes from them.",
        "queued": "The courses that downtime runs on into, in order.",
        "connections": "What opens a guild's school, a tradition, a criminal's lessons or a grimoire.",
    }


def _points_record_in_words(character: Student) -> str:
    if character.sheet_total is None:
        return "No GCS sheet has been imported."
    totals = f"The latest sheet's total is {show_points(character.sheet_total)}"
    if not (entry := character.points_record):
        return f"{totals}, as it should be."
    return f"{totals}, and should be {show_points(character.gcs_total)}. {points_record_advice(entry)}."


def _course_in_words(state: GurpsState, character: Student) -> str:
    if not (course := character.course):
        return "No course is running."
    needed = counted(hours_for_point(state, course, points_had(character, course)), "hour")
    weekly = state.rules.training.weekly_hours.of(course.intensity)
    return f"The next point takes {needed}, at {weekly} a week. The course has {counted(course.points)} to go."


def progress(state: GurpsState, character: Student) -> Iterator[Progress]:
    if course := character.course:
        needed = hours_for_point(state, course, points_had(character, course))
        yield Progress(f"Hours of {course.trait.name}", character.banked.get(course.trait.id, 0), needed, "course")
    for held, waiting in character.restricted.items():
        trait = state.held(character, held)
        if (step := next_step(state, character, trait)) and step.price:
            yield Progress(f"{state.rules.currency} for {trait.name}", waiting, step.price, trait.name)
    for trait in learning_queue(state, character):
        yield Progress(f"Learning {trait.name}", character.marks[trait.id], state.rules.marks_per_cp, LEARNING)
