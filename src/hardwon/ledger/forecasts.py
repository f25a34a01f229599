"""Forecasts and plans, as one person may see them. They are played on a copy, outside the campaign's mutex."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from hardwon.core.fields import read
from hardwon.core.history import History
from hardwon.core.names import listing
from hardwon.core.points import Points, as_number
from hardwon.core.refusal import Reason, Refused
from hardwon.core.state import Character
from hardwon.forecast import chase
from hardwon.forecast.asked import MOST_SESSIONS, Asked, ForecastAsked, PlanAsked, settle_runs
from hardwon.forecast.chase import Chase, Ended
from hardwon.forecast.effort import Effort
from hardwon.forecast.future import Earning
from hardwon.forecast.goals import Figure, next_goals
from hardwon.forecast.outset import Outset
from hardwon.forecast.route import Route
from hardwon.forecast.routine import routine_of, still_playing
from hardwon.forecast.wishes import read_goal
from hardwon.ledger.options import option
from hardwon.ledger.outlooks import Forecast, Pace, Plan, Spread, Wait
from hardwon.ledger.shelf import Access, Person

V = TypeVar("V")
A = TypeVar("A", bound=Asked)
R = TypeVar("R", Forecast, Plan, Pace)


class Ideas(NamedTuple):
    """Goals to suggest, as they would be typed."""

    milestones: list[str]
    purchases: list[str]


def goal_ideas(access: Access, name: str) -> Ideas:
    with access.reading() as history:
        state, character = history.state, history.state.find(name)
        offers = state.game.offers(state, character)
        return Ideas(
            [goal.words if isinstance(goal, Figure) else goal.trait.name for goal in next_goals(state, character)],
            [offer.trait if offer.to is None else f"{offer.trait} {offer.to}" for offer in offers],
        )


def outset_for(history: History, person: Person) -> Outset:
    return Outset.of(history, person.sees_marks(history.state), person.is_gm(history.state))


def forecast(access: Access, fields: Mapping[str, Any], effort: Effort) -> Forecast:
    asked = read(ForecastAsked, fields)
    with access.reading() as history:
        outset = outset_for(history, access.person)
    return side_by_side(_forecast, outset, asked, effort)


def plan(access: Access, fields: Mapping[str, Any], effort: Effort) -> Plan:
    asked = read(PlanAsked, fields)
    with access.reading() as history:
        outset = outset_for(history, access.person)
    return side_by_side(_plan, outset, asked, effort)


def side_by_side(answer: Callable[[Outset, A, Effort], R], outset: Outset, asked: A, effort: Effort) -> R:
    """Where house rules are tried, the answer under them, with the one under the rules in force inside it."""
    if not asked.rules:
        return answer(outset, asked, effort)
    tried = answer(outset.trying(asked.rules), asked, effort.part(0, 2))
    with suppress(Refused):  # only the house rules may have the trait, or allow the goal
        return tried.model_copy(update={"without": answer(outset, asked, effort.part(1, 2))})
    return tried


def _forecast(outset: Outset, asked: ForecastAsked, effort: Effort) -> Forecast:
    character = still_playing(outset.state, asked.character)
    routine = routine_of(outset, character, asked.rolls)
    runs = settle_runs(asked.runs, asked.sessions * routine.actions)
    return Forecast(
        character=character.name,
        earned=spreads(Earning(outset, routine, asked.seed, asked.sessions), runs, effort),
        assumed=[*routine.assumed, "Nothing is bought meanwhile."],
        **stamp(outset, asked, runs),
    )


def _plan(outset: Outset, asked: PlanAsked, effort: Effort) -> Plan:
    state = outset.state
    character = still_playing(state, asked.character)
    route = Route(state, character, read_goal(state, character, asked.goal))
    routine = routine_of(outset, character, asked.rolls, route.rolled)
    ends = Chase.along(route, outset, routine, asked.seed, MOST_SESSIONS).count(asked.runs, effort)
    sessions = wait(ends)
    return Plan(
        character=character.name,
        goal=listing(route.words),
        steps=[option(each.state, each.state.characters[character.id], each.offer) for each in route.steps],
        cost=as_number(route.cost),
        short=as_number(route.short),
        needs=route.needs,
        sessions=sessions,
        horizon=MOST_SESSIONS,
        reasons=_obstacles(character, route, ends) if sessions.p50 is None else [],
        assumed=[*routine.assumed, *chase.assumptions(route, state)],
        **stamp(outset, asked, ends.total()),
    )


def stamp(outset: Outset, asked: Asked, runs: int) -> dict[str, Any]:
    return {"runs": runs, "seed": asked.seed, "currency": outset.state.rules.currency}


def spreads(job: Earning, runs: int, effort: Effort, start: Points = 0) -> list[Spread]:
    by_session: list[Counter[Points]] = [Counter() for _ in range(job.sessions)]
    for (session, earned), times in effort.count(job, range(runs)).items():
        by_session[session][start + earned] = times
    state = job.outset.state
    first = state.session.number + (not state.is_present(job.routine.character))
    return [
        Spread(
            session=session,
            mean=float(Fraction(sum(earned * times for earned, times in counts.items()), runs)),
            **{name: as_number(earned) for name, earned in _percentiles(sorted(counts.items())).items()},
        )
        for session, counts in enumerate(by_session, first)
    ]


def wait(ends: Counter[Ended]) -> Wait:
    counts = ((end.sessions, times) for end, times in ends.items())
    return Wait(**_percentiles(sorted(counts, key=lambda pair: (pair[0] is None, pair[0] or 0))))


def _percentiles(counts: Iterable[tuple[V, int]]) -> dict[str, V]:
    """By nearest rank, so that each is a value which some run had."""
    ranked = [value for value, times in counts for _ in range(times)]
    return {f"p{share}": ranked[(len(ranked) * share - 1) // 100] for share in (10, 50, 90)}


def _obstacles(character: Character, route: Route, ends: Counter[Ended]) -> list[Reason]:
    typical = next(end for end, _ in ends.most_common() if end.sessions is None)
    reasons = typical.reasons or [Reason("requirement", need) for need in route.needs]
    slow = f"With these habits, {character.name} is unlikely to get there within {MOST_SESSIONS} sessions."
    return [Reason("requirement", slow), *dict.fromkeys(reasons)]
