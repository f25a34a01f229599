"""With one person, a session runs from the sheet and nothing speaks of other people."""

import re

import pytest

OTHERS = r"(?i)invit\w*|blind|who was there|group chat|who rolled|no player|at the table<"


@pytest.fixture
def solo(new_table):
    table = new_table("wanderstar", gm_less=True)
    table.veteran("Mara", 0, {"Piloting": "Trained"})
    return table


def test_a_whole_session_from_the_sheet(solo, visit):
    sheet = visit(solo)
    playing = sheet.press("Start a session").press("Piloting: failure")
    party, ending = playing.follow("Party"), playing.follow("End the session")
    review = ending.press("Review")
    recap = review.press("Confirm")
    after = recap.follow("Done")
    assert "Session 1: +" in after.text and solo.party().session == 1 and not solo.party().in_session
    for page in (sheet, playing, party, ending, review, recap, after, after.follow("History"), after.follow("More")):
        assert not re.findall(OTHERS, page.text), page.url


def test_one_character_without_a_player_is_solo_under_a_gm_too(new_table, visit):
    table = new_table("wanderstar")
    table.veteran("Mara")
    assert visit(table).url.path.endswith("/characters/id-2")
    table.veteran("Jun")
    assert "Invite people" in visit(table).text


def test_a_link_for_ones_own_phone_keeps_it_solo_and_a_friend_ends_that(solo, visit):
    solo.do("assign", character="Mara", player="Sam")
    assert "Start a session" in visit(solo, "Sam").text
    visit(solo, "Kim")
    assert "Invite people" in visit(solo).text


def test_a_start_that_costs_a_new_character_its_points_is_reviewed(new_table, visit):
    table = new_table("void-pirates", gm_less=True)
    table.add("Rex", age=25)
    assert "Rex loses 60 unspent Backstory XP" in visit(table).follow("Start a session").text
    assert not table.party().in_session
