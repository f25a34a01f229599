"""What the game keeps for each survivor, and for the unit."""

from typing import ClassVar

from hardwon.core.character import Character
from hardwon.core.state import Party, State
from hardwon.games.twilight_2000.rules import TwilightRules

CUF, EMP, COMMAND = "cuf", "emp", "command"
BUDDY = "buddy"  # the key of the question


class Survivor(Character, kw_only=True):
    moral_code: str | None = None
    big_dream: str | None = None
    buddy: str | None = None
    may_change_code: bool = False
    taught: dict[str, str] = {}  # specialties that a lesson has opened, by id
    kept_cool: bool = False  # the CUF die is due
    empathy_rolls: int = 0  # EMP dice that are due

    until_next_session: ClassVar[tuple[str, ...]] = ("resting", "may_change_code")


class Unit(Party, kw_only=True):
    morale: int | None = None
    command_lifted: bool = False


TwilightState = State[TwilightRules, Survivor, Unit]


def best_command(state: TwilightState) -> int:
    return max((survivor.levels.get(COMMAND, 0) for survivor in state.in_play()), default=0)
