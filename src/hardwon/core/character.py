"""A character as the log has made it so far, and its id."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, ClassVar, Literal

from msgspec import Struct

from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.core.pools import BALANCE, Pool
from hardwon.core.refusal import Problem, Problems, lapses
from hardwon.core.traits import Trait

CHARACTER_ID = re.compile(r"id-\d+")


def character_id(entry: int) -> str:
    """The id of the character that this entry adds."""
    return f"id-{entry}"


def added_in(character: str) -> int:
    """The number of the entry that added the character with this id."""
    return int(character.removeprefix("id-"))


class Character(Struct, kw_only=True):
    """A game adds fields of its own: immutable values, or flat dicts, sets and lists of them (see `copied`)."""

    id: str
    name: str
    player: str | None = None
    status: Literal["creation", "active", "retired"] = "creation"
    veteran: bool = False
    resting: bool = False
    sessions: int = 0  # played to their end
    balance: Points = 0
    earned: Points = 0
    spent: Points = 0
    levels: dict[str, int] = {}
    marks: dict[str, Points] = {}
    own: dict[str, Trait] = {}  # the traits that it has in a version that no list gives
    pools: dict[Pool, Points] = {}  # besides the balance, and never 0
    overdrawn_at: dict[Pool, int] = {}  # the entry that last took a pool below 0
    waiting: dict[str, int] = {}  # a die's purpose, and the session end that lacked it
    owed: tuple[tuple[str, int], ...] = ()  # like `waiting`, for dice that only amending that end can supply

    table: str | None = None  # the key of the table whose open session it sits at
    last_session: int = 0  # the number of the latest that it sat at
    meters: dict[str, int] = {}
    tally: dict[str, Points] = {}  # whatever a game counts, or allows once, in a session
    answers: tuple[str, ...] | None = None  # its player's yeses for the session's end
    dice: dict[str, int] = {}  # and its player's totals, by folded purpose

    until_next_session: ClassVar[tuple[str, ...]] = ("resting",)  # the fields that a session's start clears

    def held(self, pool: Pool) -> Points:
        return self.balance if pool is BALANCE else self.pools.get(pool, 0)

    def set_aside(self, purpose: str) -> bool:
        """Keep a die that waits apart from a new cause for the same roll. False if none waits."""
        if purpose not in self.waiting:
            return False
        self.owed = (*self.owed, (purpose, self.waiting.pop(purpose)))
        return True

    def is_played_by(self, player: str | None) -> bool:
        return self.player is not None and player is not None and fold(self.player) == fold(player)

    def retirement(self, fate: Callable[[Any, str], Problem] = lapses) -> Problems:
        """Why a retired character takes no part."""
        if self.status == "retired":
            yield replace(fate("wrong-time", f"{self.name} has retired."), character=self.id)
