"""From the counts of many runs to the likely result and its range."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from typing import TypeVar

from hardwon.core.points import Points, as_number
from hardwon.forecast.goal_simulation import RunResult
from hardwon.forecast.runner import Runner
from hardwon.forecast.simulation import EarningSimulation
from hardwon.ledger.forecasts.results import Spread, Wait

V = TypeVar("V")


def spreads(job: EarningSimulation, runs: int, runner: Runner, start: Points = 0) -> list[Spread]:
    by_session: list[Counter[Points]] = [Counter() for _ in range(job.sessions)]
    for (session, earned), times in runner.count(job, range(runs), job.sessions * job.model.actions).items():
        by_session[session][start + earned] = times
    state = job.baseline.state
    first = state.latest_session + (not state.is_present(job.model.character))
    return [
        Spread(
            session=session,
            mean=float(Fraction(sum(earned * times for earned, times in counts.items()), runs)),
            **{name: as_number(earned) for name, earned in _percentiles(sorted(counts.items())).items()},
        )
        for session, counts in enumerate(by_session, first)
    ]


def wait(ends: Counter[RunResult]) -> Wait:
    counts = ((end.sessions, times) for end, times in ends.items())
    return Wait(**_percentiles(sorted(counts, key=lambda pair: (pair[0] is None, pair[0] or 0))))


def _percentiles(counts: Iterable[tuple[V, int]]) -> dict[str, V]:
    """The 10th, 50th and 90th percentiles by nearest rank, so that each is a value which some run had."""
    ranked = [value for value, times in counts for _ in range(times)]
    return {f"p{share}": ranked[(len(ranked) * share - 1) // 100] for share in (10, 50, 90)}
