"""A ledger of the first format becomes one of the second, on both databases."""

import shutil
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import MetaData, func, insert, select, text

import hardwon
from hardwon.ledger.admin import backups, joining, people
from hardwon.store import maintenance, schema
from hardwon.store.database import Database
from tests.released.record import figures
from tests.released.test_released import HERE, expected, without_gains
from tests.store.test_store import faults

FIRST = HERE / "format-1"


def rows_of(where, tables=None):
    """Every row, in the columns of these tables or of the database's own."""
    with Database(where) as database, database.reading() as connection:
        if tables is None:
            tables = MetaData()
            tables.reflect(connection, only=lambda name, _: name != "alembic_version")
        ordered = {table: select(table).order_by(*table.primary_key) for table in tables.sorted_tables}
        return tables, {table.name: connection.execute(query).mappings().all() for table, query in ordered.items()}


@pytest.fixture
def old(where, tmp_path):
    """The released ledger's tables and rows, put into the database as the first release would have them."""
    tables, rows = rows_of(shutil.copy(FIRST / "ledger.sqlite", tmp_path / "released.sqlite"))
    with Database(where) as database, database.reshaping() as connection:
        maintenance._upgrade(connection, "0001")
        for table in tables.sorted_tables:
            connection.execute(insert(table), [dict(row) for row in rows[table.name]])
        if not database.is_sqlite:
            connection.execute(select(func.setval("campaigns_row_seq", len(rows["campaigns"]))))
    return tables, rows


def test_every_row_is_kept_and_a_backup_of_the_old_format_too(old, where, tmp_path):
    tables, rows = old
    with maintenance.open_database(where) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), schema.metadata) == []
    [backup] = tmp_path.glob("*format-0001*.backup")
    with closing(Database(backup)) as kept, kept.reading() as connection:
        assert connection.scalar(text("SELECT version_num FROM alembic_version")) == "0001"
    assert rows_of(where, tables)[1] == rows_of(backup, tables)[1] == rows
    assert faults(where) == {}


def test_an_upgraded_ledger_plays_on_and_has_all_that_is_new(old, where):
    token, then = expected(FIRST / "wanderstar.jsonl")
    with hardwon.open(where) as ledger:
        campaign = ledger.campaign("wanderstar")
        assert without_gains(figures(campaign), then) == then
        [sam] = people.holders(ledger._ledger, [token])
        assert (sam.person.name, sam.is_founder, sam.campaign.is_visitors) == ("Sam", False, False)
        campaign.do("add", character="Newcomer")
        joining.set_link(campaign._access, on=True)
        backups.back_up(ledger._ledger, [sam.campaign])
        assert backups.status(ledger._ledger).latest
        kept = ledger.delete_campaign(ledger.rename_campaign(campaign, "Deep Six"))
        assert ledger.import_campaign(kept).sheet("Newcomer").status == "creation"
