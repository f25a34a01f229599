from datetime import timedelta
from pathlib import Path

import pytest

import hardwon
from hardwon.ledger.access import Access, Person
from hardwon.ledger.admin import people
from hardwon.web import rate_limit
from hardwon.web.auth import csrf_of
from tests.web.pages.reader import arrive

START = {"do": "start-session"}


@pytest.fixture
def table(new_table):
    return new_table("wanderstar")


def me(browser, table):
    """The name that the server knows this browser by, or the status that it refuses with."""
    response = browser.get(f"/api/v1/campaigns/{table.id}/me")
    return response.json()["name"] if response.is_success else response.status_code


def opened(server, *links):
    browser = server.client()
    for link in links:
        assert browser.get(link).status_code == 303
    return browser


def test_a_link_becomes_a_cookie_that_scripts_cannot_read(server, table):
    response = server.client().get(server.link(table, "Sam"))
    assert response.headers["Location"] == f"/c/{table.id}"
    assert response.headers["Referrer-Policy"] == "no-referrer"
    assert response.headers["Cache-Control"] == "no-store"
    attributes = response.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax"} <= set(attributes)
    assert "Secure" not in attributes


def test_the_cookie_is_secure_behind_tls(start_server, table):
    told, forwarded = start_server(url="https://table.example"), start_server()
    assert "; Secure" in told.client().get(told.link(table, "Sam")).headers["Set-Cookie"]
    response = forwarded.client().get(forwarded.link(table, "Sam"), headers={"X-Forwarded-Proto": "https"})
    assert "; Secure" in response.headers["Set-Cookie"]


def test_a_link_still_works_after_a_chat_app_has_previewed_it(server, table):
    link = server.link(table, "Sam")
    opened(server, link)
    assert me(opened(server, f"{link}?fbclid=added-by-the-app"), table) == "Sam"


def test_one_browser_sits_at_several_tables(server, table, new_table):
    second, third = new_table("wanderstar"), new_table("wanderstar")
    token = server.token(table, "Sam")
    browser = opened(server, f"/join/{token}", server.link(second, "Samantha", gm=True))
    assert [me(browser, each) for each in (table, second, third)] == ["Sam", "Samantha", 403]
    assert browser.post(f"/sign-out?campaign={table.id}", data={"csrf": csrf_of(token)}).status_code == 303
    assert [me(browser, each) for each in (table, second)] == [403, "Samantha"]


@pytest.mark.parametrize("name", [None, "Robin"])
def test_a_gm_who_tries_a_players_link_is_asked_before_becoming_them(server, table, name):
    own = server.link(table, name, gm=True) if name else server.owner_link()
    browser = opened(server, own)
    asked = arrive(browser, server.link(table, "Sam"))
    assert "would make you Sam, a player" in asked.text
    assert me(browser, table) == name
    asked.press("Become Sam")
    assert me(browser, table) == "Sam"
    back = arrive(browser, own)
    if name:
        back.press("Become Robin")
    assert me(browser, table) == name


def test_a_persons_own_new_link_asks_nothing(server, table):
    browser = opened(server, server.link(table, "Sam"), server.link(table, "sam", gm=True))
    assert browser.get(f"/api/v1/campaigns/{table.id}/me").json()["gm"]


def test_revoking_ends_the_link_the_cookie_and_the_bearer(server, table):
    token, other = server.token(table, "Sam"), server.token(table, "Sam")
    browser = opened(server, f"/join/{token}")
    access = server.access(table)
    kept = {each.id for each in people.invitations(access)}
    for invitation in list(kept):
        people.revoke(access, invitation)
        kept.remove(invitation)
        assert {each.id for each in people.invitations(access)} == kept
    assert [me(each, table) for each in (browser, server.client(token), server.client(other))] == [401] * 3
    assert browser.get(f"/join/{token}").status_code == 401


def test_a_gm_revokes_only_in_their_own_campaign(server, table, new_table):
    sam = server.client(server.token(table, "Sam"))
    [invitation] = people.invitations(server.access(table))
    for target in (invitation.id, "Sam"):
        with pytest.raises(hardwon.Refused, match="no invited person"):
            people.revoke(server.access(new_table("wanderstar")), target)
    assert me(sam, table) == "Sam"


def test_a_player_invites_only_at_a_table_without_a_gm(server, table):
    sam = Access(server.ledger, server.access(table).campaign, Person("Sam", gm=False))
    for attempt in (
        lambda: people.invite(sam, "Kim"),
        lambda: people.invitations(sam),
        lambda: people.revoke(sam, "K"),
    ):
        with pytest.raises(hardwon.Refused, match="Only the GM"):
            attempt()
    table.do("set-rules", rules={"gm_less": True})
    assert me(server.client(people.invite(sam, "Kim")), table) == "Kim"


def test_the_owners_link_expires_but_not_the_browser_that_used_it(server, table):
    assert server.client().get(f"/join/{people.owner_token(server.ledger, timedelta(seconds=-1))}").status_code == 401
    link = server.owner_link()
    browser = opened(server, link)
    assert browser.cookies["hardwon-owner"] not in link
    people.revoke_owner(server.ledger)
    assert (me(browser, table), browser.get(link).status_code) == (401, 401)


def test_a_write_by_cookie_needs_that_cookies_csrf_token(server, table, new_table):
    token, other = server.token(table, "Robin", gm=True), server.token(new_table("wanderstar"), "Robin")
    browser = opened(server, f"/join/{token}", f"/join/{other}")
    actions = f"/api/v1/campaigns/{table.id}/actions"
    for headers in ({}, {"X-CSRF-Token": b"\xe9"}, {"X-CSRF-Token": csrf_of(other)}):
        assert browser.post(actions, json=START, headers=headers).status_code == 403
    assert not table.party().in_session
    assert browser.post(actions, json=START, headers={"X-CSRF-Token": csrf_of(token)}).status_code == 200


def test_wrong_links_are_limited_and_right_ones_still_work(server, table, monkeypatch):
    monkeypatch.setattr(rate_limit, "PAUSE_SECONDS", 0)
    browser = server.client()
    assert {browser.get("/join/revoked").status_code for _ in range(30)} == {401}
    statuses = [browser.get(f"/join/guess-{number}").status_code for number in range(22)]
    assert statuses == [401] * 19 + [429] * 3
    refused = server.client("another").get("/api/v1/campaigns")
    assert (refused.status_code, "Retry-After" in refused.headers) == (401, True)
    browser.get(server.link(table, "Sam"))
    assert me(browser, table) == "Sam"


def test_no_token_is_in_the_database_or_an_export(server, table, ledger_path, tmp_path):
    token = server.token(table, "Robin", gm=True)
    assert server.client(token).post(f"/api/v1/campaigns/{table.id}/actions", json=START).is_success
    table.export(tmp_path / "export.jsonl")
    files = [file for file in Path(ledger_path).parent.rglob("*") if file.is_file() and not file.name.endswith("-shm")]
    stored = b"".join(file.read_bytes() for file in files)
    assert b"Robin" in stored
    assert token.encode() not in stored
