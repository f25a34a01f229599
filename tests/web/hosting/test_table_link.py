"""One link for the whole table."""

import pytest

from hardwon.ledger.admin import joining
from tests.web.pages.reader import arrive


@pytest.fixture
def link(people):
    return people.press("Show the table's link").at("table-link").get("value")


@pytest.fixture
def ask(server, link):
    def ask(name, address="192.0.2.1"):
        phone = server.client()
        phone.headers["X-Forwarded-For"] = address
        return arrive(phone, link).press("Ask to join", name=name)

    return ask


def again(page):
    return page.open(page.url)


def who(page, table):
    me = page.client.get(f"/api/v1/campaigns/{table.id}/me")
    return (me.json()["name"], me.json()["gm"]) if me.is_success else me.status_code


def test_a_person_sees_nothing_until_they_are_let_in(server, table, people, link, ask):
    waiting = ask("Kim")
    for page in (arrive(server.client(), link), waiting):
        assert not [secret for secret in (table.name, table.id, "Mara", "Sam", "Wanderstar") if secret in page.html]
    assert who(waiting, table) == 401
    asked = again(people)
    assert f"Kim Their screen shows {waiting.text[-4:]}" in asked.text
    asked.press("Let in Kim")
    assert again(waiting).url.path.startswith(f"/c/{table.id}")
    assert who(waiting, table) == ("Kim", False)


def test_a_taken_name_says_whose_characters_come_with_it(server, table, people, ask):
    server.token(table, "Sam")
    waiting, asked = ask("sam"), again(people)
    assert "There is already a player called sam" in asked.text and "plays Mara" in asked.text
    asked.press("Let in sam")
    assert again(waiting).url.path.endswith("/characters/id-2")


def test_a_name_that_was_taken_after_the_gm_looked_is_shown_first(table, people, ask):
    waiting, asked = ask("Kim"), again(people)
    table.veteran("Jun", 3, player="Kim")
    told = asked.press("Let in Kim")
    assert "plays Jun" in told.alert and "Waiting for the GM" in again(waiting).text
    told.press("Let in Kim")
    assert who(again(waiting), table) == ("Kim", False)


def test_someone_who_is_turned_away_is_told(table, people, ask):
    waiting = ask("Kim")
    assert "asks to join" not in again(people).press("Turn away Kim").text
    assert "didn't let you in" in again(waiting).text
    assert who(waiting, table) == 401


def test_the_link_is_shown_again_turned_off_and_replaced(server, table, people, link, ask):
    assert again(people).at("table-link").get("value") == link
    admitted, waiting = ask("Kim"), ask("Lee")
    off = again(people).press("Let in Kim").press("Turn it off")
    assert "asks to join" not in off.text
    assert "turned off" in again(waiting).alert
    assert who(again(admitted), table) == ("Kim", False)
    on = off.press("Show the table's link")
    assert on.at("table-link").get("value") == link
    replaced = on.press("Yes, end this one").at("table-link").get("value")
    assert [server.client().get(each).status_code for each in (link, replaced)] == [401, 200]


def test_someone_whose_link_was_revoked_can_ask_again(server, table, people, link):
    sam = arrive(server.client(), server.link(table, "Sam"))
    server.token(table, "Sam")
    assert "2 links" in again(people).text
    again(people).press("End them all")
    assert who(sam, table) == 401
    waiting = sam.open(link).press("Ask to join", name="Sam")
    again(people).press("Let in Sam")
    assert who(again(waiting), table) == ("Sam", False)


def test_the_link_cannot_flood_the_desk(people, link, ask, monkeypatch):
    monkeypatch.setattr(joining, "MOST_FROM_ONE_SOURCE", 2)
    monkeypatch.setattr(joining, "MOST_WAITING", 3)
    first = ask("A")
    first.client.post(link, data={"name": "A again"})
    assert ask("B").status == 200
    assert "from here today" in ask("C").alert
    assert ask("D", "2001:db8::1").status == 200
    assert "Too many people are waiting" in ask("E", "192.0.2.2").alert
    asked = again(people)
    assert "3 people ask to join" in asked.text
    asked.press("Turn them all away")
    assert "from here today" in ask("F").alert
    assert ask("G", "2001:db8::2").status == 200
    assert "from here today" in ask("H", "2001:db8::3").alert  # one home's addresses


@pytest.mark.parametrize("name", ["gm", "\u200b", "x" * 201])
def test_a_name_that_cannot_be_is_refused(people, ask, name):
    assert ask(name).status == 422
    assert "asks to join" not in again(people).text


def test_a_player_sees_neither_the_link_nor_who_asks(server, table, link, ask):
    ask("Kim")
    sam = arrive(server.client(), server.link(table, "Sam"))
    assert [sam.open(f"/c/{table.id}/people{rest}").status for rest in ("", "/waiting")] == [403, 403]
