"""The party's pace, for the GM: points past and to come, who is falling behind, and the next milestones."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from hardwon.core.character import Character
from hardwon.core.fields import read
from hardwon.core.points import as_number
from hardwon.core.refusal import Refused, refusal
from hardwon.forecast.baseline import Baseline
from hardwon.forecast.goal_simulation import GoalSimulation
from hardwon.forecast.goals import next_goals
from hardwon.forecast.parameters import PaceAsked, settle_runs
from hardwon.forecast.route import Route
from hardwon.forecast.runner import Runner
from hardwon.forecast.session_model import SessionModel, session_model
from hardwon.forecast.simulation import EarningSimulation
from hardwon.ledger.access import Access
from hardwon.ledger.forecasts.comparison import behind, earned_by_session
from hardwon.ledger.forecasts.percentiles import spreads, wait
from hardwon.ledger.forecasts.predictions import baseline_for, run_details, side_by_side
from hardwon.ledger.forecasts.results import CharacterPace, EarnedTotal, NextStep, Pace

USUAL_RUNS = 200
HORIZON = 100  # sessions
MOST_CHARACTERS = 100

SAVING = "A step that has to be bought is timed as if every point went toward it."


def has_pace(access: Access) -> bool:
    """Whether to offer this person the pace: a GM, in a game with points."""
    with access.reading() as history:
        state = history.state
        return access.person.is_gm(state) and state.game.has_points(state.rules)


def pace(access: Access, fields: Mapping[str, Any], runner: Runner) -> Pace:
    asked = read(PaceAsked, fields)
    access.only_gm("see the party's pace")
    with access.reading() as history:
        if len(party := history.state.in_play()) > MOST_CHARACTERS:
            raise refusal("invalid", f"The pace is for up to {MOST_CHARACTERS} characters. Forecast one at a time.")
        baseline, past = baseline_for(history, access.person, party), earned_by_session(history)
    return side_by_side(partial(_pace, past), baseline, asked, runner)


def _pace(past: Mapping[str, list[EarnedTotal]], baseline: Baseline, asked: PaceAsked, runner: Runner) -> Pace:
    state, attendance = baseline.state, baseline.past.attendance
    party = [(each, session_model(baseline, each, attendance=attendance[each.id])) for each in state.in_play()]
    run = sum((asked.sessions + HORIZON * len(next_goals(state, who))) * model.actions for who, model in party)
    runs = settle_runs(asked.runs, run, USUAL_RUNS)
    paces = [
        _of_character(baseline, model, past[character.id], asked, runs, runner.part(place, len(party)))
        for place, (character, model) in enumerate(party)
    ]
    veterans = {character.id for character, _ in party if character.veteran}
    judged = [each.model_copy(update={"behind": behind(each, paces, veterans, state.rules.currency)}) for each in paces]
    return Pace(characters=judged, horizon=HORIZON, **run_details(baseline, asked, runs))


def _of_character(
    baseline: Baseline, model: SessionModel, past: list[EarnedTotal], asked: PaceAsked, runs: int, runner: Runner
) -> CharacterPace:
    state, character = baseline.state, baseline.state.characters[model.character]
    # Whoever sits out the open sessions has one fewer to come, so that every forecast ends together.
    sessions = max(1, asked.sessions - bool(state.open and not state.is_present(character.id)))
    earning = EarningSimulation(baseline.alone(character.id), model, asked.seed, sessions)
    goals = dict(_to_next_goals(baseline, character, asked.seed))
    for_earning, *for_goals = (runner.part(job, len(goals) + 1) for job in range(len(goals) + 1))
    return CharacterPace(
        id=character.id,
        character=character.name,
        earned=as_number(character.earned),
        past=past,
        coming=spreads(earning, runs, for_earning, character.earned),
        attendance=model.attendance,
        behind=None,
        milestones=[
            NextStep(goal=goal, sessions=wait(simulation.count(runs, part)))
            for (goal, simulation), part in zip(goals.items(), for_goals, strict=True)
        ],
        assumed=[*model.assumed, *([SAVING] if any(simulation.queues for simulation in goals.values()) else [])],
    )


def _to_next_goals(baseline: Baseline, character: Character, seed: int) -> Iterator[tuple[str, GoalSimulation]]:
    for goal in next_goals(baseline.state, character):
        try:
            route = Route(baseline.state, character, [goal])
        except Refused:  # it is at its cap, or nothing that is for sale leads there
            continue
        model = session_model(baseline, character, None, route.rolled, baseline.past.attendance[character.id])
        yield route.words[0], GoalSimulation.along(route, baseline, model, seed, HORIZON)
