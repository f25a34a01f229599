"""The party's pace, for the GM: points past and to come, who is falling behind, and the next milestones."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import accumulate
from statistics import median_low
from typing import Any

from hardwon.core.actions.sessions import SessionStarted
from hardwon.core.character import Character, added_in
from hardwon.core.fields import read
from hardwon.core.history import History
from hardwon.core.points import Points, as_number
from hardwon.core.refusal import Refused, refusal
from hardwon.forecast.baseline import Baseline
from hardwon.forecast.goal_simulation import GoalSimulation
from hardwon.forecast.goals import next_goals
from hardwon.forecast.habits import about
from hardwon.forecast.parameters import PaceAsked, settle_runs
from hardwon.forecast.route import Route
from hardwon.forecast.runner import Runner
from hardwon.forecast.session_model import session_model
from hardwon.forecast.simulation import EarningSimulation
from hardwon.ledger.access import Access
from hardwon.ledger.forecasts.predictions import baseline_for, run_details, side_by_side, spreads, wait
from hardwon.ledger.forecasts.results import CharacterPace, EarnedTotal, NextStep, Pace

USUAL_RUNS = 200
HORIZON = 100  # sessions
MOST_CHARACTERS = 100
BEHIND = 0.15  # of what the others have earned

SAVING = "A step that has to be bought is timed as if every point went toward it."


def pace(access: Access, fields: Mapping[str, Any], runner: Runner) -> Pace:
    asked = read(PaceAsked, fields)
    access.only_gm("see the party's pace")
    with access.reading() as history:
        if len(history.state.in_play()) > MOST_CHARACTERS:
            raise refusal("invalid", f"The pace is for up to {MOST_CHARACTERS} characters. Forecast one at a time.")
        baseline, past = baseline_for(history, access.person), _past(history)
    return side_by_side(partial(_pace, past), baseline, asked, runner)


def _past(history: History) -> dict[str, list[EarnedTotal]]:
    """Each character's earned total after each session.

    What is earned between two sessions counts with the earlier, and so does what an open one has brought.
    """
    numbers, places = [0], {}  # the sessions, after a place for what came before the first; and each entry's place
    for entry in history.timeline.order:
        if isinstance(entry.fact, SessionStarted) and not entry.struck:
            numbers.append(entry.fact.number or numbers[-1] + 1)
        places[entry.number] = len(numbers) - 1
    numbers[0] = numbers[1] - 1 if len(numbers) > 1 else 0
    last = len(numbers) - 1 - bool(history.state.open)
    gains: dict[str, list[Points]] = defaultdict(lambda: [0] * (last + 1))
    for line in history.journal.lines:
        if line.total == "earned":
            gains[line.character][min(places[line.entry], last)] += line.amount
    past = {}
    for character in history.state.in_play():
        joined = min(places[added_in(character.id)], last)
        totals = [*zip(numbers, accumulate(gains[character.id]), strict=False)][joined:]
        past[character.id] = [EarnedTotal(session=session, earned=as_number(earned)) for session, earned in totals]
    return past


def _pace(past: Mapping[str, list[EarnedTotal]], baseline: Baseline, asked: PaceAsked, runner: Runner) -> Pace:
    state = baseline.state
    party = [(character, session_model(baseline, character)) for character in state.in_play()]
    run = sum((asked.sessions + HORIZON * len(next_goals(state, who))) * model.actions for who, model in party)
    runs, paces = settle_runs(asked.runs, run, USUAL_RUNS), []
    for place, (character, model) in enumerate(party):
        # Whoever sits out an open session has one fewer to come, so that every forecast ends together.
        sessions = max(1, asked.sessions - (state.in_session(character) and not state.is_present(character.id)))
        simulations, own = dict(_simulations(baseline, character, asked.seed)), runner.part(place, len(party))
        earning, *to_goals = (own.part(job, len(simulations) + 1) for job in range(len(simulations) + 1))
        paces.append(
            CharacterPace(
                id=character.id,
                character=character.name,
                earned=as_number(character.earned),
                past=past[character.id],
                coming=spreads(
                    EarningSimulation(baseline, model, asked.seed, sessions), runs, earning, character.earned
                ),
                behind=None,
                milestones=[
                    NextStep(goal=goal, sessions=wait(simulation.count(runs, part)))
                    for (goal, simulation), part in zip(simulations.items(), to_goals, strict=True)
                ],
                assumed=[
                    *model.assumed,
                    *([SAVING] if any(simulation.queues for simulation in simulations.values()) else []),
                ],
            )
        )
    judged = [each.model_copy(update={"behind": _behind(each, paces, state.rules.currency)}) for each in paces]
    return Pace(characters=judged, horizon=HORIZON, **run_details(baseline, asked, runs))


def _simulations(baseline: Baseline, character: Character, seed: int) -> Iterator[tuple[str, GoalSimulation]]:
    for goal in next_goals(baseline.state, character):
        try:
            route = Route(baseline.state, character, [goal])
        except Refused:  # it is at its cap, or nothing that is for sale leads there
            continue
        model = session_model(baseline, character, None, route.rolled)
        yield route.words[0], GoalSimulation.along(route, baseline, model, seed, HORIZON)


def _behind(one: CharacterPace, party: Sequence[CharacterPace], currency: str) -> str | None:
    """A gap counts when it is a fair share of the others' points, and more than one session would bring them."""
    if not (others := [each for each in party if each is not one]):
        return None
    now, then = median_low(each.earned for each in others), median_low(each.coming[-1].p50 for each in others)
    a_session = (then - now) / len(one.coming)
    gap, later = now - one.earned, then - one.coming[-1].p50
    by_then = f"by session {one.coming[-1].session}"
    if gap > max(BEHIND * now, a_session):
        outlook = f"likely {about(later)} behind {by_then}" if later > 0 else f"likely to catch up {by_then}"
        return f"{about(gap)} {currency} behind the others now, and {outlook}."
    if later > max(BEHIND * then, a_session):
        return f"Likely {about(later)} {currency} behind the others {by_then}."
    return None
