"""Opening a database, and the transactions on it. All that differs between SQLite and PostgreSQL is here."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from hardwon.core.refusal import Refused, refusal
from hardwon.store import schema

LOCK_WAIT_SECONDS = 10

_CAUSES = {
    "SQLITE_BUSY": "is locked by another program. Try again in a moment",
    "SQLITE_READONLY": "is read-only",
    "SQLITE_CANTOPEN": "can't be opened. Check the path and its permissions",
    "SQLITE_FULL": "is on a full disk. Free some space and try again",
    "SQLITE_CORRUPT": "is damaged. Restore it from a backup",
}


class Database:
    def __init__(self, where: str | os.PathLike[str]) -> None:
        url = _url(os.fspath(where))
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.label = str(url.database) if self.is_sqlite else url.render_as_string(hide_password=True)
        self._engine = _sqlite_engine(url) if self.is_sqlite else _postgresql_engine(url)
        try:
            self._bring_up_to_date()
        except Refused:
            self.close()
            raise

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        try:
            with self._engine.connect() as connection:
                yield connection
        except DBAPIError as error:
            raise self._refusal(error) from error

    @contextmanager
    def writing(self) -> Iterator[Connection]:
        """A transaction that commits on leaving. In SQLite it holds the whole file's write lock."""
        with self.reading() as connection, connection.begin():
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    def _refusal(self, error: DBAPIError) -> Refused:
        name = "_".join(getattr(error.orig, "sqlite_errorname", "").split("_")[:2])
        if name == "SQLITE_NOTADB":
            return self._not_a_ledger()
        cause = _CAUSES.get(name) or f"can't be used just now: {str(error.orig).splitlines()[0]}"
        return refusal("unavailable", f"The ledger {self.label} {cause}.")

    def _not_a_ledger(self) -> Refused:
        return refusal("invalid", f"{self.label} is not a Hardwon ledger.")

    def _bring_up_to_date(self) -> None:
        with self.reading() as connection:
            if self._revision(connection) == schema.REVISION:
                return
            if self.is_sqlite:
                connection.exec_driver_sql("PRAGMA journal_mode = WAL")
        from alembic import command, config

        with self.writing() as connection:
            if not self.is_sqlite:
                connection.execute(text("SELECT pg_advisory_xact_lock(hashtext('hardwon migrations'))"))
            settings = config.Config(attributes={"connection": connection})
            settings.set_main_option("script_location", "hardwon.store:migrations")
            command.upgrade(settings, "head")

    def _revision(self, connection: Connection) -> str | None:
        tables = set(inspect(connection).get_table_names())
        if not tables:
            return None
        if not {"alembic_version", "campaigns", "entries"} <= tables:
            raise self._not_a_ledger()
        revision = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
        if revision > schema.REVISION:
            raise refusal("invalid", f"The ledger {self.label} is from a newer release. Please upgrade Hardwon.")
        return revision


def _url(where: str) -> URL:
    if "://" not in where:
        return URL.create("sqlite", database=str(Path(where).expanduser().absolute()))
    try:
        url = make_url(where)
    except (ArgumentError, ValueError):
        raise refusal("invalid", "That is not a database URL. One looks like postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite" or not url.database:
        raise refusal("invalid", "A ledger is a SQLite file or a postgresql:// database.")
    return _url(url.database)


def _sqlite_engine(url: URL) -> Engine:
    try:
        Path(str(url.database)).parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise refusal("unavailable", f"The ledger {url.database} can't be made: {error.strerror}.") from error
    # The driver must not begin transactions itself, since `writing` needs BEGIN IMMEDIATE.
    engine = create_engine(url, connect_args={"isolation_level": None, "timeout": LOCK_WAIT_SECONDS}, max_overflow=-1)

    @event.listens_for(engine, "connect")
    def _be_durable(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _postgresql_engine(url: URL) -> Engine:
    try:
        return create_engine(url, pool_pre_ping=True)
    except ImportError:
        raise refusal("unavailable", "PostgreSQL needs Hardwon's postgres extra: pip install '.[postgres]'.") from None
