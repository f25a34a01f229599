"""Transactions on a database, and its failures in plain words."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Self

from sqlalchemy import Connection, text
from sqlalchemy.exc import DBAPIError, OperationalError, TimeoutError

from hardwon.core.refusal import Refused, refusal
from hardwon.store import engines

_LOCKED = "is locked by another program. Try again in a moment"
_FULL = "is on a full disk. Free some space and try again"
_READ_ONLY = "is read-only"

# By SQLite's error name or PostgreSQL's SQLSTATE.
_CAUSES = {
    "SQLITE_BUSY": _LOCKED,
    "55P03": _LOCKED,
    "SQLITE_FULL": _FULL,
    "53100": _FULL,
    "SQLITE_READONLY": _READ_ONLY,
    "25006": _READ_ONLY,
    "SQLITE_IOERR": "can't be written or read: its disk is full or failing",
    "SQLITE_CANTOPEN": "can't be opened. Check the path and its permissions",
    "SQLITE_CORRUPT": "is damaged. Restore it from a backup",
}
_WAL_RESET_MENDED = [((3, 44, 6), (3, 45)), ((3, 50, 7), (3, 51)), ((3, 51, 3), (4,))]


class Database:
    """A ledger's SQLite file or PostgreSQL database."""

    def __init__(self, where: str | os.PathLike[str]) -> None:
        self._engine = engines.engine_for(os.fspath(where))
        self.is_sqlite = self._engine.name == "sqlite"
        self.label = engines.label(self._engine)
        self._writer = threading.Lock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def has_wal_reset_bug(self) -> bool:
        """Whether two processes that write at the same instant may, very rarely, corrupt the file."""
        version = sqlite3.sqlite_version_info
        return self.is_sqlite and not any(first <= version < end for first, end in _WAL_RESET_MENDED)

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise self._refusal(error.orig) from error
        except sqlite3.Error as error:  # from a cursor that is read directly
            raise self._refusal(error) from error
        except TimeoutError as error:
            raise self._too_busy() from error

    @contextmanager
    def snapshot(self) -> Iterator[Connection]:
        """For several reads that must see the same moment."""
        with self.reading() as connection:
            connection.exec_driver_sql("BEGIN" if self.is_sqlite else "BEGIN ISOLATION LEVEL REPEATABLE READ")
            yield connection

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that commits on leaving. In SQLite it holds the whole file's write lock."""
        with self._turn_to_write(), self.reading() as connection, connection.begin():
            # The timeout is set again, since a pooler doesn't carry a connection's settings to each transaction.
            postgresql = f"BEGIN ISOLATION LEVEL READ COMMITTED; SET LOCAL lock_timeout = '{engines.WAIT_SECONDS}s'"
            connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else postgresql)
            yield connection

    @contextmanager
    def reshaping(self) -> Iterator[Connection]:
        """Like `writing`, and nobody else makes or changes tables meanwhile."""
        if self.is_sqlite:
            self._use_write_ahead_log()
        with self.writing() as connection:
            if not self.is_sqlite:
                connection.execute(text("SET LOCAL lock_timeout = 0"))
                connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('hardwon migrations'))"))
            yield connection

    def faults(self) -> list[str]:
        """What SQLite finds wrong with its file. PostgreSQL's files are its own server's care."""
        if not self.is_sqlite:
            return []
        with self.reading() as connection:
            return [fault for fault in connection.scalars(text("PRAGMA integrity_check(10)")) if fault != "ok"]

    def refuse_own_file(self, path: str | os.PathLike[str]) -> None:
        """Keep another file from being written over the ledger."""
        own = engines.sqlite_files(Path(self.label).resolve())
        if self.is_sqlite and any(_is_same_file(engines.local_path(path), each) for each in own):
            raise refusal("invalid", f"{path} is the ledger itself. Choose another name.")

    def not_a_ledger(self) -> Refused:
        return refusal("invalid", f"{self.label} is not a Hardwon ledger.")

    @contextmanager
    def _turn_to_write(self) -> Iterator[None]:
        """SQLite's own lock doesn't cover the checkpoint after a commit, which is where the WAL-reset bug lies."""
        if not self.is_sqlite:
            yield
        elif self._writer.acquire(timeout=engines.WAIT_SECONDS):
            try:
                yield
            finally:
                self._writer.release()
        else:
            raise self._too_busy()

    def _too_busy(self) -> Refused:
        return refusal("unavailable", f"The ledger {self.label} is too busy. Try again in a moment.")

    def _use_write_ahead_log(self) -> None:
        deadline = time.monotonic() + engines.WAIT_SECONDS
        with self.reading() as connection:
            while True:
                try:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL")
                    return
                except OperationalError as error:
                    # SQLite doesn't wait for this lock as it does for others.
                    if _cause(error.orig) != "SQLITE_BUSY" or time.monotonic() > deadline:
                        raise
                    time.sleep(0.02)

    def _refusal(self, error: BaseException | None) -> Refused:
        if _cause(error) == "SQLITE_NOTADB":
            return self.not_a_ledger()
        said = str(error).partition("\n")[0][:200].rstrip(".")
        cause = _CAUSES.get(_cause(error), f"can't be used just now: {said}")
        return refusal("unavailable", f"The ledger {self.label} {cause}.")


def _is_same_file(path: Path, other: Path) -> bool:
    """The file system is asked, since only it knows whether names ignore case."""
    try:
        return path.samefile(other)
    except OSError:
        return path.resolve() == other


def _cause(error: BaseException | None) -> str:
    name = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None) or ""
    return "_".join(name.split("_")[:2])
