"""Unit morale."""

from collections.abc import Iterable
from typing import Any, ClassVar

from hardwon.core.action import Action, Choices
from hardwon.core.fact import Fact
from hardwon.core.fields import Level
from hardwon.core.journal import Journal
from hardwon.core.wording import Wording
from hardwon.games.twilight_2000.unit import COMMAND, TwilightState


def move_morale(state: TwilightState, happened: Iterable[str], out: Journal) -> None:
    """One step up for any good news and one down for any bad. The two cancel, also at the ends of the ladder."""
    unit, rules = state.party, state.rules
    events = {*happened, COMMAND} if unit.command_lifted else set(happened)
    unit.command_lifted = False
    move = bool(events & rules.morale.rises.keys()) - bool(events & rules.morale.falls.keys())
    before = rules.ladder.clamp(unit.morale or 0)
    unit.morale = rules.ladder.clamp(before + move)
    if unit.morale != before:
        out.notice(f"Unit morale {'rises' if move > 0 else 'falls'} to {rules.ladder.name(unit.morale)}")


class SetMorale(Action):
    """Set unit morale by the Referee's word."""

    verb = "set-morale"
    example = "set-morale B"
    positional = ("level",)

    level: Level
    """The new level."""

    @classmethod
    def choices(cls, state: TwilightState) -> Choices:
        return {"level": {level: level for level in reversed(state.rules.levels)}}

    def decide(self, state: TwilightState) -> Fact:
        return MoraleSet(level=state.rules.ladder.rung(self.level))

    @classmethod
    def recall(cls, fact: Any, state: TwilightState) -> dict[str, Any]:
        return {"level": state.rules.ladder.name(fact.level)}


class MoraleSet(Fact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "set-morale"
    level: int

    def affects(self, state: TwilightState) -> Iterable[str] | None:
        return ()

    def apply(self, state: TwilightState, out: Journal) -> None:
        state.party.morale = self.level

    def tell(self, words: Wording) -> str:
        return f"Unit morale is set to {words.state.rules.ladder.name(self.level)}"
