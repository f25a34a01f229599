"""What a game hides stays hidden on every route of the API."""

import re
from itertools import islice

import pytest

from tests.web.feeds import listening

ROLL = {"do": "roll", "character": "Aldo", "trait": "Riding", "outcome": "failure"}


def evening(new_table, outcome):
    """Two blind rolls, which leave Aldo two marks or none."""
    table = new_table("gurps-learning")
    table.add("Aldo", {"Riding": 10}, player="Sam")
    table.start()
    rolls = [table.roll("Aldo", "Riding", outcome, blind=True) for _ in range(2)]
    table.strike(rolls[0])
    table.restore(rolls[0])
    return table


def all_that_is_told(server, table, client):
    paths = client.get(f"{server.url}/openapi.json").json()["paths"]
    routes = [path.partition("{campaign}/")[2] for path in paths if "get" in paths[path] and "{campaign}/" in path]
    told = {}
    for route in set(routes) - {"feed"}:
        for extra in ({}, {"trait": "Riding"}):
            answer = client.get(route, params={"character": "Aldo", "seed": 1, "runs": 20, **extra}).text
            told[route, *extra] = answer
    told["preview",] = client.post("actions?preview=true", json=ROLL).text
    told["strike",] = client.post("actions?preview=true", json={"do": "strike", "entry": 5}).text
    with listening(client, "feed?after=0") as feed:
        told["feed",] = str(list(islice(feed, len(table.log()))))
    unlike = rf"{table.id}|{table.name}|\d{{4}}-\d\d-\d\dT[\d:]+Z"
    return {route: re.sub(unlike, "", text) for route, text in told.items()}


@pytest.mark.parametrize("gm", [False, True])
def test_only_the_gm_can_tell_two_evenings_apart_by_their_blind_rolls(server, new_table, gm):
    tables = evening(new_table, "failure"), evening(new_table, "success")
    failed, succeeded = (all_that_is_told(server, table, server.api(table, "Sam", gm)) for table in tables)
    telling = {route[0] for route in failed if failed[route] != succeeded[route]}
    assert telling >= {"sheets", "sheet", "why", "log", "feed", "preview", "strike"} if gm else telling == set()


def test_a_players_own_roll_tells_them_no_marks(server, new_table):
    table = evening(new_table, "success")
    sam = server.api(table, "Sam")
    receipt = sam.post("actions", json=ROLL).json()
    assert (receipt["changes"], receipt["notices"]) == ([], [])
    assert table.marks("Aldo", "Riding") == 1
    assert {trait["marks"] for trait in sam.get("sheets").json()[0]["traits"].values()} == {None}
