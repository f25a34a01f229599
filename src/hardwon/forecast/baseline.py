"""Where a forecast starts: a private copy of the campaign, and its latest sessions."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from msgspec.structs import replace

from hardwon.core.actions.house_rules import SetRules
from hardwon.core.game import AnyGame
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.rulebook import Rulebook
from hardwon.core.session import MAIN
from hardwon.core.state import AnyState, Roster, State
from hardwon.forecast.habits import habits_of
from hardwon.forecast.past import Past, read_past


@dataclass(frozen=True)
class Baseline:
    """The campaign as a forecast finds it. Nothing changes it, so it is used without the campaign's mutex."""

    state: AnyState
    past: Past = field(default_factory=Past)
    sees_blind: bool = True
    marks_forgotten: bool = False

    @classmethod
    def of(cls, history: History, characters: Collection[str], sees_marks: bool, sees_blind: bool) -> "Baseline":
        """A baseline for forecasts of these characters."""
        state = history.state.copy(characters)
        if not sees_marks:
            for character in characters:
                habits_of(state.game).forget_marks(state, state.characters[character])
        return cls(state, read_past(history, characters), sees_blind, not sees_marks)

    def alone(self, character: str) -> "Baseline":
        """A baseline with only this character, for a simulation. Its open session, if any, is at the main table."""
        state = self.state.copy([character])
        own = state.characters[character]
        session = state.session_of(own) or state.open.get(MAIN)
        state.spending_open, state.own_spending = state.may_spend(own), {}
        state.characters, state.open, state.ended = Roster({character: own}), {}, ()
        state.names, state.requests, state.notes, state.dismissed = {}, {}, {}, {}
        if session:
            own.table = own.table and MAIN
            state.update_session(replace(session, table=MAIN), present=(character,) if own.table else (), retired=())
        return Baseline(state)

    def trying(self, house_rules: Mapping[str, Any]) -> "Baseline":
        """The same baseline under house rules that are not adopted."""
        state = self.state.copy()
        SetRules(rules=dict(house_rules)).checked(state, None).apply(state, Journal())
        return Baseline(state, self.past, self.sees_blind, self.marks_forgotten)

    def __reduce__(self) -> tuple[Any, ...]:
        # Another process needs only the state, and reads the rules for itself.
        game, rules = self.state.game, self.state.rulebook.document
        rest = {name: value for name, value in vars(self.state).items() if name not in ("game", "rulebook", "rules")}
        return _restored, (game, rules, rest)


def _restored(game: AnyGame, rules: dict[str, Any], rest: dict[str, Any]) -> Baseline:
    state: AnyState = State(Rulebook.read(game, rules))
    vars(state).update(rest)
    return Baseline(state)
