"""Forecasts and plans, as one person may see them. They are played on a copy, outside the campaign's mutex."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from hardwon.core.character import Character
from hardwon.core.fields import read
from hardwon.core.history import History
from hardwon.core.names import listing
from hardwon.core.points import as_number
from hardwon.core.refusal import Reason, Refused
from hardwon.forecast import goal_simulation
from hardwon.forecast.baseline import Baseline
from hardwon.forecast.goal_parsing import read_goal
from hardwon.forecast.goal_simulation import GoalSimulation, RunResult
from hardwon.forecast.goals import FigureGoal, next_goals
from hardwon.forecast.parameters import MOST_SESSIONS, ForecastAsked, Parameters, PlanAsked, settle_runs
from hardwon.forecast.route import Route
from hardwon.forecast.runner import Runner
from hardwon.forecast.session_model import find_unretired, session_model
from hardwon.forecast.simulation import EarningSimulation
from hardwon.ledger import recording
from hardwon.ledger.access import Access, Person
from hardwon.ledger.forecasts.percentiles import spreads, wait
from hardwon.ledger.forecasts.results import Forecast, Pace, Plan, PlannedPurchase
from hardwon.ledger.views.options import option

A = TypeVar("A", bound=Parameters)
R = TypeVar("R", Forecast, Plan, Pace)


class GoalIdeas(NamedTuple):
    """Goals to suggest, as they would be typed."""

    milestones: list[str]
    purchases: list[str]


def goal_ideas(access: Access, name: str) -> GoalIdeas:
    with access.reading() as history:
        state, character = history.state, history.state.find(name)
        offers = state.game.offers(state, character)
        return GoalIdeas(
            [goal.words if isinstance(goal, FigureGoal) else goal.trait.name for goal in next_goals(state, character)],
            [offer.trait if offer.to is None else f"{offer.trait} {offer.to}" for offer in offers],
        )


class TrialRules(NamedTuple):
    """House rules that the GM is trying, and has not adopted."""

    rules: dict[str, Any]
    text: str  # the entry that adopting them would make
    merged: dict[str, Any]  # over the rules in force


def trial_rules(access: Access, rules: dict[str, Any]) -> TrialRules:
    receipt = recording.preview(access, "set-rules", {"rules": rules})
    with access.reading() as history:
        return TrialRules(rules, receipt.text, history.state.rulebook.changed(rules).document)


def baseline_for(history: History, person: Person, characters: Iterable[Character]) -> Baseline:
    return Baseline.of(
        history, [each.id for each in characters], person.sees_marks(history.state), person.is_gm(history.state)
    )


def forecast(access: Access, fields: Mapping[str, Any], runner: Runner) -> Forecast:
    asked = read(ForecastAsked, fields)
    with access.reading() as history:
        baseline = baseline_for(history, access.person, [history.state.find(asked.character)])
    return side_by_side(_forecast, baseline, asked, runner)


def plan(access: Access, fields: Mapping[str, Any], runner: Runner) -> Plan:
    asked = read(PlanAsked, fields)
    with access.reading() as history:
        baseline = baseline_for(history, access.person, [history.state.find(asked.character)])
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
    character = find_unretired(baseline.state, asked.character)
    model = session_model(baseline, character, asked.rolls)
    runs = settle_runs(asked.runs, asked.sessions * model.actions)
    return Forecast(
        character=character.name,
        earned=spreads(
            EarningSimulation(baseline.alone(character.id), model, asked.seed, asked.sessions), runs, runner
        ),
        assumed=[*model.assumed, "Nothing is bought meanwhile."],
        **run_details(baseline, asked, runs),
    )


def _plan(baseline: Baseline, asked: PlanAsked, runner: Runner) -> Plan:
    state = baseline.state
    character = find_unretired(state, asked.character)
    route = Route(state, character, read_goal(state, character, asked.goal))
    model = session_model(baseline, character, asked.rolls, route.rolled)
    ends = GoalSimulation.along(route, baseline, model, asked.seed, MOST_SESSIONS).count(asked.runs, runner)
    sessions = wait(ends)
    steps = [option(each.state, each.state.characters[character.id], each.offer) for each in route.steps]
    buyable = route.buyable_now and not asked.rules
    return Plan(
        character=character.name,
        goal=listing(route.words),
        steps=steps,
        purchases=[PlannedPurchase(action=step.action, fields=step.fields) for step in steps if buyable],
        cost=as_number(route.cost),
        short=as_number(route.short),
        needs=route.needs,
        sessions=sessions,
        horizon=MOST_SESSIONS,
        reasons=_obstacles(character, route, ends) if sessions.p50 is None else [],
        assumed=[*model.assumed, *goal_simulation.assumptions(route, state, character)],
        **run_details(baseline, asked, ends.total()),
    )


def run_details(baseline: Baseline, asked: Parameters, runs: int) -> dict[str, Any]:
    return {"runs": runs, "seed": asked.seed, "currency": baseline.state.rules.currency}


def _obstacles(character: Character, route: Route, ends: Counter[RunResult]) -> list[Reason]:
    typical = next(end for end, _ in ends.most_common() if end.sessions is None)
    reasons = typical.reasons or [Reason("requirement", need) for need in route.needs]
    slow = f"With these habits, {character.name} is unlikely to get there within {MOST_SESSIONS} sessions."
    return [Reason("requirement", slow), *dict.fromkeys(reasons)]
