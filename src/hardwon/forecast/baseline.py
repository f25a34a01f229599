"""Where a forecast starts: a private copy of the campaign, and its latest sessions."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from importlib import import_module
from importlib.util import find_spec
from typing import Any, NamedTuple

from msgspec.structs import replace

from hardwon.core.actions.house_rules import SetRules
from hardwon.core.actions.session_end import SessionEnded
from hardwon.core.actions.sessions import Boundary
from hardwon.core.fact import Fact
from hardwon.core.game import AnyGame
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.rulebook import Rulebook
from hardwon.core.state import AnyState, State
from hardwon.forecast.habits import Habits

REMEMBERED = 30  # sessions

_HABITS: dict[type, Habits] = {}


def habits_of(game: AnyGame) -> Habits:
    """The `HABITS` of the game's `forecast.py`, or the default ones if it has no such module."""
    if type(game) not in _HABITS:
        module = ".".join([*type(game).__module__.split(".")[:3], "forecast"])
        _HABITS[type(game)] = import_module(module).HABITS if find_spec(module) else Habits()
    return _HABITS[type(game)]


class PastSession(NamedTuple):
    """A session that has ended, and what followed it before the next."""

    present: list[str]
    during: list[Fact]
    ending: SessionEnded
    after: list[Fact]


@dataclass(frozen=True)
class Baseline:
    """A copy of the campaign's state and latest sessions. It is used without the campaign's mutex."""

    state: AnyState
    played: list[PastSession] = field(default_factory=list)
    sees_blind: bool = True
    marks_forgotten: bool = False

    @classmethod
    def of(cls, history: History, sees_marks: bool, sees_blind: bool) -> "Baseline":
        state = history.state.copy()
        state.requests.clear()
        if not sees_marks:
            for character in state.characters.values():
                habits_of(state.game).forget_marks(state, character)
        return cls(state, _latest_sessions(history), sees_blind, not sees_marks)

    def trying(self, house_rules: Mapping[str, Any]) -> "Baseline":
        """The same baseline under house rules that are not adopted."""
        state = self.state.copy()
        SetRules(rules=dict(house_rules)).checked(state, None).apply(state, Journal())
        return Baseline(state, self.played, self.sees_blind, self.marks_forgotten)

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process needs only the state, and reads the rules for itself.
        game, rules = self.state.game, self.state.rulebook.document
        rest = {name: value for name, value in vars(self.state).items() if name not in ("game", "rulebook", "rules")}
        return _restored, (game, rules, rest)


def _restored(game: AnyGame, rules: dict[str, Any], rest: dict[str, Any]) -> Baseline:
    state: AnyState = State(Rulebook.read(game, rules))
    vars(state).update(rest)
    return Baseline(state)


def _latest_sessions(history: History) -> list[PastSession]:
    state, order, position = history.state, history.timeline.order, history.timeline.position
    sessions, played = state.sessions(), []
    for at, session in [*enumerate(sessions)][-REMEMBERED * 8 if state.has_tables else -REMEMBERED - 1 :]:
        if session.end is not None:
            start, end = position(session.start), position(session.end)
            stop = next((position(each.start) for each in sessions[at + 1 :] if each.start > session.end), len(order))
            during, after = (
                [entry.fact for entry in entries if not (entry.struck or isinstance(entry.fact, Boundary))]
                for entries in (order[start:end], order[end:stop])
            )
            ending = order[end].fact
            assert isinstance(ending, SessionEnded)
            played.append(PastSession([*session.present], during, replace(ending, table=None), after))
    return played if state.has_tables else played[-REMEMBERED:]
