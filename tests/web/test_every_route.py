"""Who gets in, for every route that the app has. A new route is covered as soon as it is added."""

import re

import pytest
from fastapi.routing import iter_route_contexts

from hardwon.core.action import actions_of
from hardwon.web import rate_limit
from hardwon.web.auth import csrf_of

PUBLIC = {
    "/healthz",
    "/openapi.json",
    "/docs",
    "/join/{token}",
    "/table/{code}",
    "/static",
    "/foundry/module.json",
    "/foundry/hardwon.zip",
}
SECRET = "Zebulon"  # a name that only this campaign's own people may learn


@pytest.fixture
def table(new_table):
    table = new_table("wanderstar")
    table.veteran(SECRET, 10, {"Piloting": "Trained"}, player="Kim")
    table.start()
    table.roll(SECRET, "Piloting", "failure")
    return table


def requests(server, table):
    """A method and a URL for each private route, aimed at Kim's character, with each action where one is named."""
    with server.access(table).reading() as history:
        verbs = list(actions_of(history.state.game))
    values = {"campaign": table.id, "character": "id-2", "entry": "4", "number": "4", "suffix": "csv"}
    routes = [route for route in iter_route_contexts(server.app.routes) if route.path not in PUBLIC]
    assert len(routes) > 15
    for route in routes:
        for verb in verbs if re.search("{(verb|action)}", route.path) else [""]:
            filled = {**values, "verb": verb, "action": verb}
            url = re.sub(r"{(\w+)[^}]*}", lambda name, filled=filled: filled.get(name[1], "1"), route.path)
            for method in route.methods:
                yield method, url, "{campaign" in route.path


def attempt(client, method, url, **headers):
    """Send what would do harm if it were let through. A feed's endless body is left unread."""
    fields = {
        "character": "id-2",
        "trait": "Piloting",
        "outcome": "success",
        "entry": "4",
        "amount": "5",
        "reason": "x",
    }
    award = {"do": "award", "amount": 5, "reason": "Mine"}
    form = {**fields, "name": "Mallory", "role": "gm", "game": "wanderstar", "invitation": "Robin"}
    form |= {"as_toml": "gm_less = true", "meter": "momentum", "by": "1", "open": "false", "player": "Sam"}
    if url.endswith("/set-rules"):
        form["_fields"] = '{"rules": {"gm_less": true}}'
    body = {} if method == "GET" else {"json": award} if url.startswith("/api/") else {"data": form}
    with client.stream(method, url, params={"character": "id-2"}, headers=headers, **body) as response:
        assert response.headers["Content-Security-Policy"].startswith("default-src 'none'")
        endless = response.headers.get("Content-Type", "").startswith("text/event-stream")
        return response.status_code, "" if endless else response.read().decode(errors="replace")


def everything(server, ledger):
    with server.ledger.database.reading() as connection:
        tokens = connection.exec_driver_sql("SELECT hash FROM tokens ORDER BY hash").all()
    return tokens, [(campaign.name, len(campaign.log())) for campaign in ledger.campaigns()]


def test_a_stranger_gets_nowhere(server, table, monkeypatch):
    monkeypatch.setattr(rate_limit, "PAUSE_SECONDS", 0)
    for stranger in (server.client(), server.client("wrong")):
        for method, url, _ in [*requests(server, table), ("GET", "/api/v2/unheard-of", False), ("PUT", "/api", False)]:
            status, text = attempt(stranger, method, url)
            assert (status, SECRET in text, table.name in text) == (401, False, False), url


def test_another_campaigns_gm_learns_and_changes_nothing(server, ledger, table, new_table):
    token = server.token(new_table("wanderstar"), "Kim", gm=True)
    browser, before = server.client(), everything(server, ledger)
    for client in (server.client(token), browser):
        for method, url, of_campaign in requests(server, table):
            browser.get(f"/join/{token}")
            status, text = attempt(client, method, url, **{"X-CSRF-Token": csrf_of(token)})
            assert status == 403 if of_campaign else status < 500, url
            assert SECRET not in text and table.name not in text, url
    assert everything(server, ledger) == before


def test_a_player_changes_nothing_that_is_not_theirs(server, ledger, table):
    sam, robin = server.client(server.token(table, "Sam")), server.token(table, "Robin", gm=True)
    before, sheet = everything(server, ledger), table.sheet(SECRET)
    for method, url, _ in requests(server, table):
        status, text = attempt(sam, method, url)
        assert status != 401 and status < 500, url
        assert "Log text" not in text, url  # a heading of the exported spreadsheet
        assert robin not in text and '"fingerprint"' not in text and '"fact"' not in text, url
    assert everything(server, ledger)[0] == before[0]
    assert [campaign.name for campaign in ledger.campaigns()] == [table.name]
    assert table.sheet(SECRET) == sheet
    assert all(entry.pending for entry in table.log()[4:])  # asking for a character of one's own is allowed


def test_no_write_by_cookie_gets_through_without_its_csrf_token(server, ledger, table):
    owner = server.client()
    owner.get(server.owner_link())
    before = everything(server, ledger)
    for method, url, _ in requests(server, table):
        status, _ = attempt(owner, method, url)
        assert status < 500 if method == "GET" else status == 403, url
    assert everything(server, ledger) == before
