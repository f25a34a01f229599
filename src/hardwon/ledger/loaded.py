"""One campaign in memory, kept level with its rows."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import lru_cache
from typing import Any

import msgspec
from sqlalchemy import Connection

from hardwon import games
from hardwon.core import codec
from hardwon.core.fact import Fact
from hardwon.core.game import AnyGame
from hardwon.core.history import History
from hardwon.core.refusal import Refused, refusal
from hardwon.core.replay import Unplayable
from hardwon.core.timeline import Created, Entry
from hardwon.store import rows
from hardwon.store.database import Database
from hardwon.store.rows import CampaignRow, EntryRow

_FIRST_ENTRY = codec.Decoder({Created.verb: Created})


@lru_cache(maxsize=64)
def decoder(game: AnyGame) -> codec.Decoder:
    return codec.Decoder(game.facts)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def new_row(number: int, fact: Fact, author: str | None = None, before: int | None = None) -> EntryRow:
    return EntryRow(number, fact.verb, fact.version, codec.encode(fact), now(), author, before)


def entry_of(row: EntryRow, game: AnyGame) -> Entry:
    """A new row as any later reader will see it, so that a live campaign can't differ from a reopened one."""
    return next(entries_of([row], game, row.number))


def entries_of(new: Iterable[EntryRow], game: AnyGame, first: int) -> Iterator[Entry]:
    return _entries((row.to_replay() for row in new), decoder(game), first)


def replay(stored: Iterable[Sequence[Any]], history: History | None = None) -> History:
    """The history that these rows make, or add to."""
    stored = iter(stored)
    if history is None:
        first = next(_entries(stored, _FIRST_ENTRY, 1), None)
        if first is None or not isinstance(first.fact, Created):
            raise _damaged(1, "it is missing")
        history = History(games.stored(first.fact.game, first.fact.edition, first.fact.rules), first)
    try:
        history.extend(_entries(stored, decoder(history.state.game), len(history) + 1))
    except Unplayable as error:
        raise _damaged(error.args[0], f"it can't be replayed ({error.__cause__!r})") from error
    return history


def _entries(stored: Iterable[Sequence[Any]], facts: codec.Decoder, first: int) -> Iterator[Entry]:
    decode = lru_cache(maxsize=2_000)(facts.decode)  # most rolls repeat an earlier one, and can share its fact
    for expected, (number, verb, version, text, at, author, before) in enumerate(stored, first):
        if number != expected:
            raise _damaged(expected, "it is missing")
        try:
            yield Entry(number, decode(verb, version, text), at, author, before)
        except (msgspec.DecodeError, RecursionError, TypeError) as error:
            raise _damaged(number, str(error)) from None


def _damaged(number: int, cause: str) -> Refused:
    return refusal("unavailable", f"Entry {number} of this campaign is damaged: {cause}. Restore it from a backup.")


class LoadedCampaign:
    def __init__(self, database: Database, campaign: CampaignRow) -> None:
        self._database = database
        self._campaign = campaign
        self._mutex = threading.RLock()
        self._history: History | None = None
        self._held: History | None = None

    @property
    def size(self) -> int:
        """How many entries are in memory."""
        return len(self._history or ())

    @contextmanager
    def reading(self) -> Iterator[History]:
        """The history, up to date and this thread's alone until it leaves."""
        with self._mutex:
            if self._held:
                yield self._held
                return
            with self._database.reading() as connection:
                history = self._catch_up(connection)
            with self._holding(history):
                yield history

    @contextmanager
    def consulting(self) -> Iterator[tuple[History, Connection]]:
        """Like `reading`, for a moment's work that needs other rows too."""
        with self._mutex, self._database.reading() as connection:
            history = self._held or self._catch_up(connection)
            with self._holding(history):
                yield history, connection

    @contextmanager
    def writing(self) -> Iterator[tuple[History, Connection]]:
        """Like `consulting`, inside a transaction that holds the campaign's lock."""
        with self._mutex:
            if self._history is None:
                with self.reading():  # a long first replay must not keep other writers waiting
                    pass
            history, length = None, 0
            try:
                with self._database.writing() as connection:
                    rows.lock(connection, self._campaign)
                    history = self._catch_up(connection)
                    length = len(history)
                    with self._holding(history):
                        yield history, connection
            except BaseException as error:
                # After a plain refusal, memory and rows still agree.
                if not (isinstance(error, Refused) and history and len(history) == length):
                    self._history = None
                raise

    @contextmanager
    def _holding(self, history: History) -> Iterator[None]:
        """A reading inside another sees the same moment, and asks the database nothing."""
        outer, self._held = self._held, history
        try:
            yield
        finally:
            self._held = outer

    def _catch_up(self, connection: Connection) -> History:
        history, self._history = self._history, None
        if history:
            # One known row is read again: if it has changed, the database was put back to an earlier day.
            found = list(rows.entries_after(connection, self._campaign, len(history) - 1))
            if found and EntryRow(*found[0]).at == history.timeline.entries[-1].at:
                self._history = replay(found[1:], history) if found[1:] else history
        self._history = self._history or replay(rows.entries_after(connection, self._campaign, 0))
        return self._history
