"""Stepping through entries from a checkpoint, without changing it."""

from collections.abc import Collection
from dataclasses import dataclass
from itertools import islice

from hardwon.core.fact import step
from hardwon.core.journal import Bookmark, Journal
from hardwon.core.state import AnyState, NotYetAdded
from hardwon.core.timeline import Entry

KEPT_CHECKPOINTS = 8  # at the latest session starts, which is where nearly all corrections fall


class Unplayable(Exception):
    """An entry holds what no action would have recorded. Its argument is the entry's number."""


class MissingCharacter(Exception):
    def __init__(self, entry: int, character: str) -> None:
        self.entry, self.character = entry, character


@dataclass(frozen=True, slots=True)
class Checkpoint:
    """The state just before a position in the order."""

    position: int
    state: AnyState
    bookmark: Bookmark


@dataclass(frozen=True, slots=True)
class Replay:
    """What a run of entries makes. `journal` replaces the history's from `since` on."""

    state: AnyState
    journal: Journal
    since: Bookmark
    checkpoints: tuple[Checkpoint, ...]


def play(entries: list[Entry], start: Checkpoint, earlier: tuple[Checkpoint, ...], hidden: Collection[int]) -> Replay:
    state, out, done = start.state, Journal(hidden), 0
    starts = (at for at in reversed(range(len(entries))) if entries[at].fact.starts_session)
    checkpoints = {each.position: each for each in earlier}
    for at in reversed([*islice(starts, KEPT_CHECKPOINTS)]):
        state, done = _stepped(state, entries[done:at], out) if at else state, at
        checkpoints[start.position + at] = Checkpoint(start.position + at, state, out.bookmark(after=start.bookmark))
    origin, *later = checkpoints.values()
    return Replay(_stepped(state, entries[done:], out), out, start.bookmark, (origin, *later[-KEPT_CHECKPOINTS:]))


def _stepped(before: AnyState, entries: list[Entry], out: Journal) -> AnyState:
    """A character is copied only when an entry is about to change it, so the roster's size hardly matters."""
    state = before.copy(only=())
    characters, unshared = state.characters, state.unshared
    try:
        for entry in entries:
            if entry.struck:
                continue
            if len(unshared) < len(characters):
                affected = entry.fact.affects(state)
                state.unshare(characters if affected is None else affected)
            out.entry, out.author = entry.number, entry.author
            step(state, entry.fact, out)
    except NotYetAdded as missing:
        raise MissingCharacter(entry.number, missing.character) from None
    except Exception as error:
        raise Unplayable(entry.number) from error
    return state
