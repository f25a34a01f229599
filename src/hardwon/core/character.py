"""A character as the log has made it so far, and its id."""

import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal

from msgspec import Struct

from hardwon.core.names import fold
from hardwon.core.points import Points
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
    overdrawn_at: int = 0
    waiting: dict[str, int] = {}  # a die's purpose, and the session end that lacked it

    def is_played_by(self, player: str | None) -> bool:
        return self.player is not None and player is not None and fold(self.player) == fold(player)

    def retirement(self, fate: Callable[[Any, str], Problem] = lapses) -> Problems:
        """Why a retired character takes no part."""
        if self.status == "retired":
            yield replace(fate("wrong-time", f"{self.name} has retired."), character=self.id)
