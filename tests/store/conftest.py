import pytest

import hardwon
from tests.needs import need
from tests.postgres import Postgres, programs
from tests.table import Table


@pytest.fixture(scope="session")
def postgres():
    need(programs(), "PostgreSQL")
    with Postgres() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def where(request, tmp_path, monkeypatch):
    """An empty database of each sort. What Hardwon keeps beside it goes in the test's folder."""
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    if request.param == "sqlite":
        return str(tmp_path / "store.db")
    return request.getfixturevalue("postgres").new_database()


@pytest.fixture
def t(where):
    """Mara, with the points for one rank."""
    with hardwon.open(where) as ledger:
        table = Table(ledger.create("Deep Six", game="wanderstar"))
        table.veteran("Mara", 10)
        yield table
