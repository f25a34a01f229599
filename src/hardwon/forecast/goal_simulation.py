"""Playing on toward a goal, and counting the sessions that it takes."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import NamedTuple

from hardwon.core.actions.purchases import Bought, SpendingSet
from hardwon.core.character import Character
from hardwon.core.fact import Purchase, step
from hardwon.core.refusal import Reason
from hardwon.core.state import AnyState
from hardwon.forecast.baseline import Baseline
from hardwon.forecast.goals import FigureGoal, TraitGoal
from hardwon.forecast.habits import Preparation, habits_of
from hardwon.forecast.parameters import FEWEST_RUNS, settle_runs
from hardwon.forecast.route import Route, RouteStep
from hardwon.forecast.runner import Runner
from hardwon.forecast.session_model import SessionModel
from hardwon.forecast.simulation import NULL_JOURNAL, Simulator

USUAL_RUNS = 1000
MOST_PRACTICE = 20  # purchases for one trait between two sessions, in case they are free

_OPEN_SPENDING = SpendingSet(open=True)


class QueuedPurchase(NamedTuple):
    """A step of the route that a run has still to buy."""

    purchase: Purchase
    preparations: tuple[Preparation, ...]
    reaches: TraitGoal | None  # so that a free rise saves the purchase
    after_creation: bool


class RunResult(NamedTuple):
    """How a run ended: with the goal after so many sessions, or at the horizon for these reasons."""

    sessions: int | None
    reasons: tuple[Reason, ...] = ()


@dataclass(frozen=True)
class GoalSimulation:
    baseline: Baseline
    model: SessionModel
    seed: int
    horizon: int
    queues: tuple[tuple[QueuedPurchase, ...], ...]  # the purchases of each trait, in order
    goals: tuple[TraitGoal | FigureGoal, ...]
    grown: tuple[TraitGoal, ...]

    @classmethod
    def along(cls, route: Route, baseline: Baseline, model: SessionModel, seed: int, horizon: int) -> "GoalSimulation":
        queues: dict[str, list[QueuedPurchase]] = {}
        for each in route.steps:
            queues.setdefault(each.offer.trait, []).append(_queued(each))
        alone, purchases = baseline.alone(model.character), tuple(map(tuple, queues.values()))
        return cls(alone, model, seed, horizon, purchases, tuple(route.goals), tuple(route.grown))

    def count(self, runs: int | None, runner: Runner) -> Counter[RunResult]:
        """How many runs end in each way. A few pilot runs tell how many more are worth playing."""
        actions = self.model.actions + len(self.queues)
        pilots = settle_runs(min(FEWEST_RUNS, runs or FEWEST_RUNS), self.horizon * actions)
        ends = replace(runner, progress=None).count(self, range(pilots), self.horizon * actions)
        if any(end.sessions is not None for end in ends):
            played = sum((self.horizon if end.sessions is None else end.sessions) * ends[end] for end in ends)
            per_run = played / pilots * actions
            ends.update(runner.count(self, range(pilots, settle_runs(runs, per_run, USUAL_RUNS)), per_run))
        return ends

    def __call__(self, runs: range) -> Counter[RunResult]:
        simulator = Simulator(self.baseline, self.model, self.seed)
        return Counter(self._run(simulator, run) for run in runs)

    def _run(self, simulator: Simulator, run: int) -> RunResult:
        state, rng = simulator.begin(run)
        character, queues = state.characters[self.model.character], [list(queue) for queue in self.queues]
        if self._advance(state, character, queues, None):
            return RunResult(0)
        for sessions, _ in enumerate(islice(simulator.sessions(state, rng), self.horizon), 1):
            if not state.spending_open:
                step(state, _OPEN_SPENDING, NULL_JOURNAL)
            if self._advance(state, character, queues, rng):
                return RunResult(sessions)
        return RunResult(None, tuple(problem.reason for queue in queues for problem in queue[0].purchase.check(state)))

    def _advance(
        self, state: AnyState, character: Character, queues: list[list[QueuedPurchase]], rng: Random | None
    ) -> bool:
        """Buy whatever can be bought, and say whether the goal is reached. Without `rng` no session has passed."""
        if rng:
            for queue in queues:
                for preparation in queue[0].preparations:
                    if preparation.fact and preparation.chance is not None and rng.random() < preparation.chance:
                        step(state, preparation.fact, NULL_JOURNAL)
        while any(_take(state, character, queue) for queue in queues):
            queues[:] = [queue for queue in queues if queue]
        for goal in self.grown:
            _practise(state, character, goal)
        return not queues and all(goal.met(state, character) for goal in self.goals)


def _queued(step: RouteStep) -> QueuedPurchase:
    fact = step.offer.fact
    reaches = TraitGoal(step.trait, fact.to) if step.trait and isinstance(fact, Bought) else None
    after_creation = step.state.characters[fact.character].status != "creation"
    return QueuedPurchase(fact, step.preparations, reaches, after_creation)


def _take(state: AnyState, character: Character, queue: list[QueuedPurchase]) -> bool:
    purchase, preparations, reaches, after_creation = queue[0]
    if after_creation and character.status == "creation":
        return False
    if not (reaches and reaches.met(state, character)):
        for preparation in preparations:
            if preparation.fact and preparation.chance is None:
                step(state, preparation.fact, NULL_JOURNAL)
        if any(purchase.check(state)):
            return False
        purchase.apply(state, NULL_JOURNAL)
    del queue[0]
    return True


def _practise(state: AnyState, character: Character, goal: TraitGoal) -> None:
    for _ in range(MOST_PRACTICE):
        purchase = habits_of(state.game).practice(state, character, goal.trait)
        if purchase is None or goal.met(state, character) or any(purchase.check(state)):
            return
        purchase.apply(state, NULL_JOURNAL)


def assumptions(route: Route, state: AnyState, character: Character) -> Iterator[str]:
    if route.steps:
        yield "Each step is bought as soon as it can be, and nothing else is."
        if not state.may_spend(character):
            yield "The GM opens spending after each session."
    yield from route.assumed
    yield from dict.fromkeys(preparation.assumed for each in route.steps for preparation in each.preparations)
