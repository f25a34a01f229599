import pytest

from tests.web.pages.reader import arrive


@pytest.fixture
def table(new_table):
    table = new_table("wanderstar")
    table.veteran("Mara", 12, {"Piloting": "Trained"}, player="Sam")
    return table


@pytest.fixture
def home(server):
    """The owner's first page."""
    return arrive(server.client(), server.owner_link())


@pytest.fixture
def people(home, table):
    """The owner's People page."""
    return home.open(f"/c/{table.id}/people")
