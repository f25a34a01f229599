"""A review shows all that will be recorded, and that is what is recorded."""

import json

import pytest


def review_of(page, table, verb, **fields):
    return page.open(f"/c/{table.id}/do/{verb}?_step=review&_fields={json.dumps(fields)}")


def test_a_price_that_changed_after_the_review_is_shown_and_not_charged(crew, visit):
    crew.award("Mara", 30)
    review = review_of(visit(crew, "Sam"), crew, "buy", character="Mara", trait="Recon")
    assert "for 10 XP" in review.text
    crew.do("set-rules", rules={"costs": {"rank": 35}})
    again = review.press("Confirm")
    assert "This has changed" in again.text and "for 35 XP" in again.text and crew.balance("Mara") == 42
    again.press("Confirm")
    assert crew.balance("Mara") == 7


def test_a_review_is_confirmed_once_however_often_it_is_sent(crew, visit):
    review = review_of(visit(crew), crew, "award", characters=["Jun"], amount="2,5", reason="Docking")
    review.press("Confirm")
    review.press("Confirm")
    assert crew.balance("Jun") == 5.5


def test_an_end_is_reviewed_again_after_a_roll_is_taken_back(crew, visit):
    roll = crew.roll("Mara", "Piloting", "failure")
    review = visit(crew).follow("End the session").press("Review")
    assert "Mara: Piloting" in review.text
    crew.strike(roll)
    again = review.press("Confirm")
    assert "This has changed" in again.text and "Piloting" not in again.text and crew.party().in_session


@pytest.mark.parametrize("next_has_begun", [False, True])
def test_an_end_that_another_gm_has_recorded_ends_nothing_more(crew, visit, next_has_begun):
    review = visit(crew).follow("End the session").press("Review")
    crew.end()
    if next_has_begun:
        crew.start()
    entries = len(crew.log())
    again = review.press("Confirm")
    assert again.status == 422 and len(crew.log()) == entries
    assert ("This has changed" if next_has_begun else "No session is open") in again.text


def test_unticking_everyone_starts_no_session(crew, visit):
    crew.end()
    form = visit(crew).open(f"/c/{crew.id}/do/start-session")
    assert "Nobody is ticked" in form.press("Start a session", present="").alert and not crew.party().in_session
    form.press("Start a session")
    assert crew.party().present == ["Mara", "Jun"]


def test_a_bane_is_bought_off_from_the_characters_own_banes(crew, visit):
    crew.grant("Mara", "Wanted", kind="bane")
    crew.grant("Jun", "Debts", kind="bane")
    form = visit(crew, "Sam").follow("Buy off a Bane")
    assert form.values("trait") == ["Wanted"] and "Piloting" not in form.text and "Debts" not in form.text
    assert form.at("reason") is not None


def test_a_player_is_not_shown_a_field_that_is_the_gms(new_table, crew, visit):
    assert visit(crew, "Sam").follow("Buy").follow("Boon").at("price") is None
    table = new_table("wrath-and-glory")
    table.veteran("Kael", 50, player="Sam")
    sam = visit(table, "Sam")
    assert sam.follow("Buy").follow("Talent").at("price") is not None
    assert sam.open(f"/c/{table.id}/do/add").at("tier") is None
    assert visit(table).open(f"/c/{table.id}/do/add").at("tier") is not None


def test_what_a_player_may_not_do_is_told_beside_the_form(crew, visit):
    refused = review_of(visit(crew, "Sam"), crew, "buy", character="Mara", trait="Keen Eyes", kind="boon", price=1)
    assert "Only the GM may replace a listed price" in refused.alert and "Keen Eyes" in refused.html
    assert "buys Keen Eyes" in refused.press("Review").text


def test_a_course_is_reviewed_in_the_games_words(new_table, visit):
    table = new_table("gurps-learning")
    table.add("Aldo")
    review = review_of(visit(table), table, "train", character="Aldo", trait="Diplomacy")
    assert "The course Fee" in review.text and "trait Diplomacy" not in review.text


def test_an_unknown_skill_is_asked_for_its_attribute_and_difficulty(new_table, visit):
    table = new_table("gurps-learning")
    table.veteran("Aldo", 5)
    gm = visit(table)
    form = review_of(gm, table, "buy", character="Aldo", trait="Cheese Rolling", kind="skill")
    assert "Choose its Attribute and Difficulty" in form.alert and "open" in form.at("new-trait-facts").attrib
    form.press("Review", attribute="DX", difficulty="hard").press("Confirm")
    assert table.trait("Aldo", "Cheese Rolling").difficulty == "hard"
    assert not review_of(gm, table, "buy", character="Aldo", trait="Acrobatics", kind="skill").alert


def test_an_ascension_asks_for_the_stat_line_and_one_tick_lists_the_archetype(new_table, visit):
    table = new_table("wrath-and-glory")
    table.add("Low", opening={"balance": 200, "earned": 200}, faction="Scum")
    form = visit(table).open(f'/c/{table.id}/do/ascend?_fields={{"character": "Low"}}')
    stats = {form.name_of("Toughness has 1"): "4"}
    review = form.press("Review", stats, archetype="Desperado", faction="Scum", tier="3")
    assert "Toughness 1 → 4" in review.text
    tick = review.main.find(".//input[@name='_also']")
    review.press("Confirm", _also=tick.get("value"))
    assert table.level("Low", "Toughness") == 4
    assert table.rules()["archetypes"] == {"Desperado": {"faction": "Scum", "tier": 3, "stats": {"Toughness": 4}}}


def test_several_steps_are_recorded_whole_or_not_at_all(crew, visit):
    crew.award("Mara", 8)
    steps = [["buy", {"character": "Mara", "trait": trait}] for trait in ("Recon", "Piloting")]
    review = visit(crew, "Sam").open(f"/c/{crew.id}/review?_step=review&_steps={json.dumps(steps)}")
    assert "XP 20 → 0" in review.text
    charge = crew.do("charge", character="Mara", amount=1, reason="Fuel")
    assert "can't be recorded now" in review.press("Confirm").alert and crew.balance("Mara") == 19
    crew.strike(charge)
    review.press("Confirm")
    assert crew.balance("Mara") == 0
