"""From a path or a URL to a connection that is durable and doesn't wait for ever."""

import os
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

from hardwon.core.refusal import refusal

WAIT_SECONDS = 10


def engine_for(where: str) -> Engine:
    if "://" not in where:
        return _sqlite(where)
    try:
        url = make_url(where)
    except (ArgumentError, ValueError):
        raise refusal("invalid", "That is not a database URL. One looks like postgresql://user@host/name.") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return _postgresql(url)
    if url.get_backend_name() == "sqlite" and url.database:
        return _sqlite(url.database)
    raise refusal("invalid", "A ledger is a SQLite file or a postgresql:// database.")


def local_path(where: str | os.PathLike[str]) -> Path:
    if "\0" in os.fspath(where):
        raise refusal("invalid", "A path can't hold a NUL character.")
    return Path(os.path.expanduser(where))  # noqa: PTH111 (pathlib's raises where there is no such user)


def sqlite_files(path: Path) -> list[Path]:
    """A SQLite file, and the two that lie beside it while it is open."""
    return [Path(f"{path}{ending}") for ending in ("", "-wal", "-shm")]


def label(engine: Engine) -> str:
    """Where a ledger is, for a message. It holds no password."""
    url = engine.url
    if engine.name == "sqlite":
        return str(url.database)
    return URL.create("postgresql", url.username, None, url.host, url.port, url.database).render_as_string()


def _sqlite(where: str) -> Engine:
    if where == ":memory:":
        raise refusal("invalid", "A ledger is kept on disk. For a trial, give a path in a temporary folder.")
    path = local_path(where).absolute()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise refusal("unavailable", f"The ledger {path} can't be made: {error.strerror}.") from error
    # The driver must not begin transactions itself, since a writer needs BEGIN IMMEDIATE.
    driver = {"isolation_level": None, "timeout": WAIT_SECONDS}
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args=driver, pool_size=0)

    @event.listens_for(engine, "connect")
    def _be_durable(connection: Any, _: object) -> None:
        connection.execute("PRAGMA synchronous = FULL")
        connection.execute("PRAGMA fullfsync = ON")  # a plain fsync on macOS leaves the data in the drive's cache
        connection.execute("PRAGMA foreign_keys = ON")

    return engine


def _postgresql(url: URL) -> Engine:
    settings = {"connect_timeout": "10", "client_encoding": "utf8"}
    url = url.set(drivername="postgresql+psycopg", query={**settings, **url.query})
    try:
        # Here too `Database` begins transactions, so that a lone read costs no BEGIN and ROLLBACK.
        engine = create_engine(
            url,
            pool_pre_ping=True,
            pool_size=15,
            max_overflow=0,
            isolation_level="AUTOCOMMIT",
            # Behind a pooler, the next transaction may get a connection that lacks a prepared statement.
            connect_args={"prepare_threshold": None},
        )
    except ImportError:
        raise refusal("unavailable", "PostgreSQL needs Hardwon's postgres extra: pip install '.[postgres]'.") from None

    @event.listens_for(engine, "connect")
    def _give_up_on_locks(connection: Any, _: object) -> None:
        connection.execute(f"SET lock_timeout = '{WAIT_SECONDS}s'")

    return engine
