"""Forecasts and plans, as one person may see them. They are played on a copy, outside the campaign's mutex."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from fractions import Fraction
from typing import Any, NamedTuple, TypeVar

from hardwon.core.character import Character
from hardwon.core.fields import read
from hardwon.core.history import History
from hardwon.core.names import listing
from hardwon.core.points import Points, as_number
from hardwon.core.refusal import Reason, Refused
from hardwon.forecast import goal_simulation
from hardwon.forecast.baseline import Baseline
from hardwon.forecast.future import Earning
from hardwon.forecast.goal_parsing import read_goal
from hardwon.forecast.goal_simulation import Ended, GoalSimulation
from hardwon.forecast.goals import Figure, next_goals
from hardwon.forecast.parameters import MOST_SESSIONS, Asked, ForecastAsked, PlanAsked, settle_runs
from hardwon.forecast.route import Route
from hardwon.forecast.routine import routine_of, still_playing
from hardwon.forecast.runner import Runner
from hardwon.ledger.access import Access, Person
from hardwon.ledger.forecasts.results import Forecast, Pace, Plan, Spread, Wait
from hardwon.ledger.views.options import option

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


def baseline_for(history: History, person: Person) -> Baseline:
    return Baseline.of(history, person.sees_marks(history.state), person.is_gm(history.state))


def forecast(access: Access, fields: Mapping[str, Any], runner: Runner) -> Forecast:
    asked = read(ForecastAsked, fields)
    with access.reading() as history:
        baseline = baseline_for(history, access.person)
    return side_by_side(_forecast, baseline, asked, runner)


def plan(access: Access, fields: Mapping[str, Any], runner: Runner) -> Plan:
    asked = read(PlanAsked, fields)
    with access.reading() as history:
        baseline = baseline_for(history, access.person)
    return side_by_side(_plan, baseline, asked, runner)


def side_by_side(answer: Callable[[Baseline, A, Runner], R], baseline: Baseline, asked: A, runner: Runner) -> R:
    """Where house rules are tried, the answer under them, with the one under the rules in force inside it."""
    if not asked.rules:
        return answer(baseline, asked, runner)
    tried = answer(baseline.trying(asked.rules), asked, runner.part(0, 2))
    with suppress(Refused):  # only the house rules may have the trait, or allow the goal
        return tried.model_copy(update={"without": answer(baseline, asked, runner.part(1, 2))})
    return tried


def _forecast(baseline: Baseline, asked: ForecastAsked, runner: Runner) -> Forecast:
    character = still_playing(baseline.state, asked.character)
    routine = routine_of(baseline, character, asked.rolls)
    runs = settle_runs(asked.runs, asked.sessions * routine.actions)
    return Forecast(
        character=character.name,
        earned=spreads(Earning(baseline, routine, asked.seed, asked.sessions), runs, runner),
        assumed=[*routine.assumed, "Nothing is bought meanwhile."],
        **stamp(baseline, asked, runs),
    )


def _plan(baseline: Baseline, asked: PlanAsked, runner: Runner) -> Plan:
    state = baseline.state
    character = still_playing(state, asked.character)
    route = Route(state, character, read_goal(state, character, asked.goal))
    routine = routine_of(baseline, character, asked.rolls, route.rolled)
    ends = GoalSimulation.along(route, baseline, routine, asked.seed, MOST_SESSIONS).count(asked.runs, runner)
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
        assumed=[*routine.assumed, *goal_simulation.assumptions(route, state)],
        **stamp(baseline, asked, ends.total()),
    )


def stamp(baseline: Baseline, asked: Asked, runs: int) -> dict[str, Any]:
    return {"runs": runs, "seed": asked.seed, "currency": baseline.state.rules.currency}


def spreads(job: Earning, runs: int, runner: Runner, start: Points = 0) -> list[Spread]:
    by_session: list[Counter[Points]] = [Counter() for _ in range(job.sessions)]
    for (session, earned), times in runner.count(job, range(runs)).items():
        by_session[session][start + earned] = times
    state = job.baseline.state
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
