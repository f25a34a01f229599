"""One character's coming sessions, played through the same step as every entry of the log."""

from bisect import bisect_right
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from random import Random
from typing import Any

from hardwon.core.character import Character
from hardwon.core.dice import Diced, roll_all
from hardwon.core.fact import step
from hardwon.core.journal import Journal
from hardwon.core.points import Points
from hardwon.core.state import AnyState
from hardwon.forecast.baseline import Baseline
from hardwon.forecast.habits import habits_of
from hardwon.forecast.session_model import SessionModel


class NullJournal(Journal):
    """A journal that keeps nothing."""

    def __init__(self) -> None:
        super().__init__()
        self.findings = deque(maxlen=0)  # type: ignore[assignment]

    def notice(self, text: str, rise: bool = False) -> None:
        pass

    def posted(self, character: Character, amount: Points, text: str, pool: Any, subject: Any, total: Any) -> None:
        pass

    def note(self, character: Character, subject: Any, text: str, amount: Points = 0, total: Any = None) -> None:
        pass

    def mark(self, character: Character, trait: str, text: str) -> None:
        pass


NULL_JOURNAL = NullJournal()


class Simulator:
    """Plays any of the numbered runs of one seed. A run's dice depend only on the seed and its number."""

    def __init__(self, baseline: Baseline, model: SessionModel, seed: int) -> None:
        self._baseline, self._model, self._seed = baseline.state, model, seed
        self._habits = habits_of(baseline.state.game)
        started: Any = baseline.state.game.facts["start-session"]
        self._start: Diced = started(present=(model.character,))
        self._follows_levels = any(habit.chances is None for habit in model.rolls)
        self._thresholds: dict[tuple[Any, ...], list[list[float]]] = {}

    def begin(self, run: int) -> tuple[AnyState, Random]:
        """A state in which only the character may be changed, and the run's source of dice."""
        return self._baseline.copy([self._model.character]), Random(f"{self._seed}/{run}")

    def sessions(self, state: AnyState, rng: Random) -> Iterator[None]:
        """Play on for ever, pausing after each session."""
        model, start, random = self._model, self._start, rng.random
        character, sessions, extra_rolls = state.characters[model.character], model.sessions, model.extra_rolls
        facts = [habit.facts for habit in model.rolls]
        levels, thresholds = None, list[list[float]]()
        if state.open:
            seated = state.is_present(character.id)
            step(state, roll_all(sessions[int(random() * len(sessions))].ending, state, rng), NULL_JOURNAL)
            if seated:
                yield
        while True:
            if model.attendance < 1 and random() >= model.attendance:
                yield
                continue
            rolls, during, ending, after = sessions[int(random() * len(sessions))]
            step(state, roll_all(start, state, rng), NULL_JOURNAL)
            if levels is None or (self._follows_levels and levels != character.levels):
                levels, thresholds = character.levels.copy(), self._thresholds_now(state, character)
            for at in rolls:
                step(state, facts[at][bisect_right(thresholds[at], random())], NULL_JOURNAL)
            for at, chance in extra_rolls:
                if random() < chance:
                    step(state, facts[at][bisect_right(thresholds[at], random())], NULL_JOURNAL)
            for fact in during:
                step(state, roll_all(fact, state, rng) if isinstance(fact, Diced) else fact, NULL_JOURNAL)
            step(state, roll_all(ending, state, rng), NULL_JOURNAL)
            for fact in after:
                step(state, roll_all(fact, state, rng) if isinstance(fact, Diced) else fact, NULL_JOURNAL)
            state.ended = ()
            yield

    def _thresholds_now(self, state: AnyState, character: Character) -> list[list[float]]:
        """For each roll, where one outcome gives way to the next between 0 and 1."""
        key = tuple(character.levels.items())
        if key not in self._thresholds:
            chances = (habit.chances_now(self._habits, state, character) for habit in self._model.rolls)
            self._thresholds[key] = [list(accumulate(each[:-1])) for each in chances]
        return self._thresholds[key]


@dataclass(frozen=True)
class EarningSimulation:
    """Counts the runs that have earned so much by each coming session."""

    baseline: Baseline  # of the character alone
    model: SessionModel
    seed: int
    sessions: int

    def __call__(self, runs: range) -> Counter[tuple[int, Points]]:
        simulator, earned = Simulator(self.baseline, self.model, self.seed), []
        for run in runs:
            state, rng = simulator.begin(run)
            character = state.characters[self.model.character]
            before = character.earned
            for session, _ in zip(range(self.sessions), simulator.sessions(state, rng), strict=False):
                earned.append((session, character.earned - before))
        return Counter(earned)
