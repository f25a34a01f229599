"""A community's pages: each table's own screen and chat, past sessions, the roster, accounts and requests."""

from datetime import date, timedelta

import pytest

from hardwon.ledger import recording
from hardwon.ledger.access import Access, Person
from tests.web.pages.reader import words

ROLL = {"trait": "Piloting", "outcome": "failure"}


def heroes(*numbers):
    return [f"Hero {number}" for number in numbers]


@pytest.fixture
def community(new_table):
    """Player 0 has Heroes 0 and 1, Player 1 has Heroes 2 and 3, and so on."""
    table = new_table("wanderstar", accounts=["Gold"])
    for number in range(24):
        table.add(f"Hero {number}", player=f"Player {number // 2}", opening={"balance": number, "earned": number})
    return table


@pytest.fixture
def gm(server, community):
    def gm(name):
        access = Access(server.ledger, server.ledger.find(community.id), Person(name))
        return lambda verb, **fields: recording.do(access, verb, fields)

    return gm


@pytest.fixture
def two_tables(community, gm):
    gm("Robin")("start-session", table="North", title="The sunken road", present=heroes(0, 2))
    gm("Dana")("start-session", table="South", present=heroes(4, 6))
    community.do("roll", character="Hero 0", **ROLL)
    community.do("roll", character="Hero 4", **ROLL)
    community.do("award", characters=heroes(20), amount=1, reason="A letter")
    return community


def seats(page):
    return [each.get("aria-label") for each in page.at("seats")]


def chat(page):
    return words(page.at("chat-lines"))


def roster(page):
    return [words(each) for each in page.at("roster").iterfind(".//li/a/b")]


def test_a_gm_and_their_players_see_their_own_table(two_tables, visit):
    for page in (visit(two_tables, "Robin", gm=True), visit(two_tables, "Player 1").follow("Party")):
        assert "The sunken road" in page.text and seats(page) == heroes(0, 2)
        assert "Hero 0 rolls" in chat(page) and "Hero 4" not in chat(page) and "A letter" not in chat(page)
        assert "Session 1" in words(page.at("status"))
    dana = visit(two_tables, "Dana", gm=True)
    assert seats(dana) == heroes(4, 6) and "Hero 4 rolls" in chat(dana) and "Hero 0" not in chat(dana)


def test_a_gm_without_a_table_can_start_one_or_look_in_on_another(two_tables, visit):
    alex = visit(two_tables, "Alex", gm=True)
    assert "Start session 3" in alex.text and "End the session" not in alex.text and "rolls" not in chat(alex)
    assert seats(alex.follow("The sunken road")) == heroes(0, 2)


def test_a_player_asks_to_join_and_can_withdraw(two_tables, visit):
    page = visit(two_tables, "Player 9").follow("Party").follow("The sunken road")
    page = page.follow("Ask for Hero 18 to join").press("Ask the GM")
    assert "Hero 18 joins the session at North. It waits for the GM." in page.text
    assert "waits for the GM" not in page.press("Withdraw").text
    assert [entry.settled for entry in two_tables.log() if entry.settled] == ["withdrawn"]


def test_a_declined_request_is_shown_until_the_player_next_acts(community, visit):
    player = community.as_player("Player 0")
    request = player.do("ask", action="award", fields={"amount": 3, "reason": "A scene"})
    community.do("decline", entry=request.entry, reason="Too short")
    page = visit(community, "Player 0")
    assert "The GM declined: 3 XP to Hero 0 and Hero 1: A scene. “Too short”" in page.text
    assert "declined" in words(page.follow("History").at(f"entry-{request.entry}"))
    player.do("ask", action="award", fields={"amount": 1, "reason": "A longer scene"})
    assert "The GM declined" not in page.open(page.url).text


def test_past_sessions_by_character_and_by_gm(two_tables, gm, visit):
    gm("Robin")("end-session")
    gm("Dana")("end-session")
    gm("Dana")("start-session", table="South", present=heroes(0, 8))
    page = visit(two_tables, "Player 0").follow("Party").follow("Past sessions")

    def numbers(**filters):
        return [each.get("id") for each in page.press("Search", **filters).at("sessions").iter("li")]

    assert numbers() == ["session-3", "session-2", "session-1"]
    assert numbers(character="hero 0") == ["session-3", "session-1"]
    assert numbers(gm="Dana") == ["session-3", "session-2"]
    assert "no character called" in page.press("Search", character="Nobody").alert
    recap = page.follow("The sunken road").text
    assert "North · Robin" in recap and "Hero 2" in recap and "Hero 4" not in recap


def test_the_roster_is_searched_filtered_and_paged(community, gm, visit):
    long_ago = str(date.today() - timedelta(days=90))
    for day, present in ((long_ago, heroes(5)), (None, heroes(7))):
        gm("Robin")("start-session", table="North", date=day, present=present)
        gm("Robin")("end-session")
    community.do("retire", character="Hero 23")
    page = visit(community)
    assert roster(page)[:3] == heroes(7, 5, 0) and roster(page.follow("Next")) == heroes(20, 21, 22)

    assert roster(page.press("Search", words="hero 21")) == heroes(21)
    assert roster(page.press("Search", player="player 3")) == heroes(7, 6)
    assert roster(page.press("Search", lowest="19", highest="21", order="level")) == heroes(21, 20, 19)
    assert roster(page.press("Search", played="lately")) == heroes(7)
    assert roster(page.press("Search", played="not-lately"))[:2] == heroes(5, 0)
    assert roster(page.press("Search", status="retired")) == heroes(23)
    assert roster(page.press("Search", order="level").follow("Next")) == heroes(2, 1, 0)
    assert "The filters were left out" in page.press("Search", lowest="many").alert


def test_a_game_with_levels_filters_its_roster_by_them(new_table, visit):
    table = new_table("dnd-5e")
    for name, earned in (("Ash", 0), ("Bo", 1000)):
        table.veteran(name, earned)
    page = visit(table).open(f"/c/{table.id}/roster?lowest=3")
    assert roster(page) == ["Bo"] and "3 Level" in page.text


def test_an_account_is_explained_and_spent_from_the_sheet(community, visit):
    community.do("award", characters=heroes(0), amount=50, reason="The hoard", account="Gold")
    page = visit(community, "Player 0").press("Pay", amount="12,5", reason="A mule")
    assert "37½ Gold" in words(page.at("accounts"))
    why = page.follow("37½ Gold").text
    assert "Gold: 37½" in why and "A mule −12½" in why and "The hoard +50" in why
    assert "Spend" not in page.open(f"/c/{community.id}/characters/id-4").text


def test_five_friends_see_nothing_of_all_that(crew, visit):
    page = visit(crew)
    for word in ("roster", "Playing now", "All characters", "Someone joins", "Start session", "Past sessions"):
        assert word not in page.text
    assert page.at("accounts") is None and "data-tables" not in page.html


def test_a_player_is_led_to_the_character_that_is_playing(two_tables, visit):
    page = visit(two_tables, "Player 0").follow("Hero 1")
    assert "Ask to join" not in page.text
    assert "Piloting: failure" in page.follow("Hero 0 is in session now").html
