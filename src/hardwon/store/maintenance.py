"""Making a ledger, bringing an older one up to date, and copying one."""

import os
import threading
from datetime import UTC, datetime
from pathlib import Path

from sqlalchemy import Connection, MetaData, func, insert, inspect, select, text

from hardwon.core.refusal import refusal
from hardwon.store import campaigns, schema
from hardwon.store.database import Database
from hardwon.store.engines import local_path, sqlite_files

MIGRATIONS = "hardwon.store:migrations"
_ALEMBIC = threading.Lock()  # it keeps its context in module globals


def open_database(where: str | os.PathLike[str]) -> Database:
    """The database, in this release's format."""
    database = Database(where)
    try:
        with database.reading() as connection:
            revision = _revision(database, connection)
        if revision != schema.REVISION:
            _migrate(database)
    except BaseException:
        database.close()
        raise
    return database


def back_up(database: Database, where: str | os.PathLike[str]) -> str:
    """Copy a live ledger as it is at one moment, into a new file or an empty database. Gives the copy's label."""
    if "://" in os.fspath(where):
        return _copy(database, where)
    path = local_path(where)
    if path.exists():
        raise refusal("duplicate", f"{path} already exists. A backup never replaces a file, so choose a new name.")
    partial = path.with_name(f"{path.name}.{os.getpid()}.partial")
    try:
        _copy(database, partial)
        _seal(partial)
        partial.rename(path)
    finally:
        for leftover in sqlite_files(partial):
            if leftover.exists():
                leftover.unlink()
    return str(path)


def home_folder(database: Database) -> Path:
    """Where a ledger's own files go: beside a SQLite file, and otherwise in the user's data folder."""
    if database.is_sqlite:
        return Path(database.label).parent
    from platformdirs import user_data_path  # only PostgreSQL needs it, and start-up time matters

    return user_data_path("hardwon", appauthor=False)


def _copy(database: Database, where: str | os.PathLike[str]) -> str:
    with Database(where) as copy, database.snapshot() as source, copy.reshaping() as target:
        if inspect(target).get_table_names():
            raise refusal("duplicate", f"{copy.label} is not empty. A backup never replaces anything.")
        # The tables come from the migrations, so that a ledger in an older format can be copied too.
        _upgrade(target, str(_revision(database, source)))
        tables = MetaData()
        tables.reflect(target, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            for batch in source.execute(select(table).execution_options(yield_per=5_000)).mappings().partitions():
                target.execute(insert(table), [dict(row) for row in batch])
        if not copy.is_sqlite:
            highest = target.scalar(campaigns.HIGHEST_ROW)
            target.execute(select(func.setval(func.pg_get_serial_sequence("campaigns", "row"), highest)))
    return copy.label


def _seal(path: Path) -> None:
    """Fail unless all is in the one file: closing would hide a checkpoint that a full disk cut short."""
    with Database(path) as copy, copy.reading() as connection:
        connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")


def _revision(database: Database, connection: Connection) -> str | None:
    tables = set(inspect(connection).get_table_names())
    if not tables:
        return None
    if not {"alembic_version", "campaigns", "entries"} <= tables:
        raise database.not_a_ledger()
    revision = str(connection.scalar(text("SELECT version_num FROM alembic_version")))
    if revision > schema.REVISION:
        raise refusal("invalid", f"The ledger {database.label} is from a newer release. Please upgrade Hardwon.")
    return revision


def _migrate(database: Database) -> None:
    with database.reshaping() as connection:
        # Asked again, since another process may have been first.
        revision = _revision(database, connection)
        if revision not in (None, schema.REVISION):
            back_up(database, _backup_path(database, str(revision)))
        _upgrade(connection, schema.REVISION)


def _backup_path(database: Database, revision: str) -> Path:
    ending = f"format-{revision}.{datetime.now(UTC):%Y%m%dT%H%M%S%f}.backup"
    if database.is_sqlite:
        return Path(f"{database.label}.{ending}")
    return home_folder(database) / f"postgresql.{ending}"


def _upgrade(connection: Connection, revision: str) -> None:
    from alembic import command, config  # slow to load, and most starts need no migration

    settings = config.Config(attributes={"connection": connection})
    settings.set_main_option("script_location", MIGRATIONS)
    with _ALEMBIC:
        command.upgrade(settings, revision)
