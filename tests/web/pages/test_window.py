"""What a character's Advancement window tells its player."""

from datetime import timedelta

import pytest

from hardwon.ledger.views.screens import own_end
from tests.web.pages.reader import words


def offers(page):
    return [each.get("data-name") for each in page.main.iterfind(".//*[@data-name]")]


def test_creation_points_are_shown_and_never_lost_unannounced(new_table, visit):
    table = new_table("void-pirates")
    table.add("Rex", age=25, player="Sam")
    table.add("Ivy", age=20)
    assert "0 XP + 60 Backstory XP" in visit(table, "Sam").follow("Buy").text

    review = visit(table).follow("Start session").press("Review", present="id-2")
    assert "Rex loses 60 unspent Backstory XP" in review.text and not table.party().in_session
    review = review.press("Confirm").follow("Ivy joins the session")
    assert "Ivy loses 30 unspent Backstory XP" in review.text
    assert "Backstory" not in review.press("Confirm").text and table.party().present == ["Rex", "Ivy"]


def test_what_is_nearest_to_being_bought_comes_first(new_table, visit):
    table = new_table("gurps-learning")
    table.veteran("Aldo", 0, {"Bow": {"points": 4}, "Riding": {"points": 4}}, player="Sam")
    table.award("Aldo", "10/3", trait="Riding")
    page = visit(table, "Sam").follow("Buy")
    assert offers(page)[:2] == ["Riding", "Bow"]
    assert "⅔ CP short" in words(page.at("offer-buy-Riding")) and "4 CP short" in words(page.at("offer-buy-Bow"))


def test_a_purchase_that_leaves_the_odds_alone_says_so(new_table, visit):
    table = new_table("void-pirates")
    table.add("Rex", player="Sam")
    assert "Succeeds 16% either way" in words(visit(table, "Sam").follow("Buy").at("offer-buy-STR"))


def test_a_course_is_shown_once_as_its_bar(new_table, visit):
    table = new_table("gurps-learning")
    table.veteran("Aldo", player="Sam")
    table.do("train", character="Aldo", trait="Diplomacy")
    page = visit(table, "Sam")
    assert "Hours of Diplomacy 0 / 240" in page.text and "Course" not in words(page.at("figures"))


def test_a_game_without_points_plans_without_them(new_table, visit):
    table = new_table("call-of-cthulhu")
    table.veteran("Ada", 0, {"Climb": 40}, player="Sam")
    plan = visit(table, "Sam").follow("Plan").press("Plan", goal="Climb 40")
    assert "Ada is there already" in plan.text and "XP" not in plan.text


def test_a_bare_sheet_has_its_roll_buttons_unfolded(new_table, visit):
    table = new_table("call-of-cthulhu")
    table.add("Ada", player="Sam")
    table.start()
    assert "open" in visit(table, "Sam").at("kind-skill").attrib


def test_the_pace_says_what_it_counts(crew, visit):
    assert "XP by session 1 " in visit(crew).open(f"/c/{crew.id}/pace?sessions=1").text


def test_odds_say_what_they_assume(crew, visit):
    assert words(visit(crew, "Sam").follow("Buy").at("odds-assume")).startswith("* The odds assume 2D6")


@pytest.mark.parametrize("game", ["wrath-and-glory", "dnd-5e"])
def test_no_roll_is_offered_where_none_earns_anything(new_table, visit, game):
    table = new_table(game)
    table.veteran("Mara", player="Sam")
    table.start()
    for page in (visit(table, "Sam"), visit(table)):
        assert "/do/roll" not in page.html and "Practice" not in page.text and "Blind" not in page.text
    assert ("pending" in page.text) == (game != "dnd-5e")


def test_a_plans_steps_are_bought_together_or_not_at_all(crew, visit):
    crew.end()
    crew.award("Mara", 100)
    review = (
        visit(crew, "Sam")
        .follow("Buy")
        .follow("Plan for Recon")
        .press("Plan", goal="Recon Professional")
        .follow("Buy all 2")
    )
    charge = crew.do("charge", character="Mara", amount=100, reason="A fine")
    assert review.press("Confirm").alert and crew.level("Mara", "Recon") == "Trained"
    crew.strike(charge)
    review.press("Confirm")
    assert crew.level("Mara", "Recon") == "Professional"


def test_a_purchase_that_wants_a_rest_offers_to_ask_for_one(new_table, visit):
    table = new_table("twilight-2000")
    table.veteran("Vera", 10, player="Sam")
    table.start()
    table.roll("Vera", "Recon", "success")
    table.end()
    sheet = visit(table, "Sam")
    assert "Ask the GM for a rest, to spend XP" in sheet.text
    sheet.follow("Buy").follow("Ask the GM for a rest").press("Ask the GM")
    table.do("approve", entry=table.requests()[0].entry)
    assert "Vera can now buy Recon" in sheet.open(sheet.url).text


def test_a_mis_tap_is_taken_back_from_the_chat(crew, visit):
    crew.grant("Mara", "Wanted", kind="bane")
    visit(crew, "Sam").press("Invoke a Bane: Wanted").press("Strike: Mara")
    assert [entry.struck for entry in crew.log() if entry.action == "invoke-bane"] == [True]
    assert "Strike: Mara" not in visit(crew, "Kim").html


def test_history_keeps_the_windows_tabs(crew, visit):
    crew.roll("Mara", "Piloting", "failure")
    crew.roll("Jun", "Engineering", "failure")
    page = visit(crew, "Sam").follow("History")
    assert "Sheet Buy Plan History" in page.text and "Mara rolls" in page.text and "Jun rolls" not in page.text


def test_a_sessions_result_is_only_its_players_and_folds_away_with_time(crew, visit, monkeypatch):
    result, sheet = f"result-{crew.end().entry}", visit(crew, "Sam")
    assert "open" in sheet.at(result).attrib and "Mara can now buy Piloting" in sheet.text
    assert sheet.open(f"/c/{crew.id}/characters/id-3").at(result) is None
    monkeypatch.setattr(own_end, "FRESH", timedelta(0))
    assert "open" not in sheet.open(sheet.url).at(result).attrib


def test_a_sheet_offers_nothing_about_banes_until_it_has_one(crew, visit):
    assert "Bane" not in visit(crew, "Sam").text
    crew.grant("Mara", "Wanted", kind="bane")
    form = visit(crew, "Sam").follow("Buy off a Bane")
    assert "Bane Wanted" in form.text and "Trait" not in form.text


def test_a_players_form_offers_their_only_characters_own_traits(crew, visit):
    crew.grant("Mara", "Wanted", kind="bane")
    crew.grant("Jun", "In Debt", kind="bane")
    form = visit(crew, "Sam").open(f"/c/{crew.id}/do/remove-bane")
    assert "Wanted" in form.text and "In Debt" not in form.text
