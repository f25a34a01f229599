"""What the table was told when an entry was recorded. It is stored, since a correction doesn't unsay it."""

from collections.abc import Iterable, Sequence
from typing import Literal

import msgspec

from hardwon.core.history import History
from hardwon.core.state import AnyState
from hardwon.core.timeline import Correction, Entry
from hardwon.ledger.views import changes

MOST_CHANGES = 12


class ChatLine(msgspec.Struct, frozen=True, omit_defaults=True):
    text: str
    rise: bool = False
    only: Literal["gm", "players"] | None = None  # while a blind roll makes their views differ


def states(history: History) -> tuple[AnyState, AnyState]:
    """The true state and the players', to hand to `lines` once an entry is recorded."""
    return history.state, history.for_players().state


def lines(before: tuple[AnyState, AnyState], history: History, entry: Entry) -> list[ChatLine]:
    true, seen = _lines(before[0], history, entry), history.for_players()
    if (seen is history and before[0] is before[1]) or (theirs := _lines(before[1], seen, entry)) == true:
        return true
    return [
        *(ChatLine(line.text, line.rise, "gm") for line in true),
        *(ChatLine(line.text, line.rise, "players") for line in theirs),
    ]


def _lines(before: AnyState, history: History, entry: Entry) -> list[ChatLine]:
    if not isinstance(entry.fact, Correction):
        return [ChatLine(notice.text, notice.rise) for notice in history.latest_notices()]
    # A correction has no notices of its own, so its changes stand in.
    changed = changes.between(before, history.state, sees_marks=not before.game.hides_marks)
    told = [change for change in changed if not change.minor or change.what == "in_session"]
    return [ChatLine(changes.sentence(change)) for change in told[:MOST_CHANGES]]


def encode(told: Sequence[ChatLine]) -> str:
    """A plain line is stored as its text alone, as the first format has it."""
    return msgspec.json.encode([line if line.rise or line.only else line.text for line in told]).decode()


def decode(stored: str, for_gm: bool) -> Iterable[ChatLine]:
    for line in msgspec.json.decode(stored, type=list[str | ChatLine]):
        if isinstance(line, str):
            yield ChatLine(line)
        elif line.only != ("players" if for_gm else "gm"):
            yield line
