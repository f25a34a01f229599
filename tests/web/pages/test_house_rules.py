"""The house rules as a form, and their entries."""

import json

import pytest

from hardwon.ledger.views.forms import house_rules


def rules_form(page, table):
    return page.open(f"/c/{table.id}/rules")


def with_skill(form, skill):
    return form.press("Review", skills="\n".join([*form.values("skills"), skill]))


def test_a_review_and_the_log_say_what_was_added_to_a_list(crew, visit):
    review = with_skill(rules_form(visit(crew), crew), "Cooking")
    assert "Skills added Cooking" in review.text and "have changed" not in review.text
    assert "Skills: added Cooking" in review.press("Confirm").follow("Log").text


def test_a_form_left_open_keeps_what_another_gm_changed(crew, visit):
    form, skills = rules_form(visit(crew), crew), crew.rules()["skills"]
    crew.do("set-rules", rules={"session_xp": 3, "skills": [*skills, "Juggling"]})
    with_skill(form, "Cooking").press("Confirm")
    assert (crew.rules()["session_xp"], set(crew.rules()["skills"]) - set(skills)) == (3, {"Juggling", "Cooking"})


def test_one_rule_of_an_entry_is_undone_alone(crew, visit):
    before = crew.rules()
    changed = {"session_xp": 3, "costs": {"rank": 8}, "masteries": {"Braced": None}}
    page = visit(crew).open(f"/c/{crew.id}/log/{crew.do('set-rules', rules=changed).entry}")
    for rule in ("Session", "Masteries"):
        page = page.follow(f"Undo {rule}").press("Confirm")
    assert crew.rules() == {**before, "costs": {**before["costs"], "rank": 8}}


def test_rules_on_trial_come_back_from_a_forecast_whole(new_table, visit):
    table = new_table("dungeon-world")
    trial = {"creation_points": 3, "kinds": {"boon": {"levels": "none", "price": 4}}}
    form = rules_form(visit(table), table)
    back = form.client.post(
        form.url.path, data={"csrf": form.values("csrf"), "_step": "edit", "_fields": json.dumps({"rules": trial})}
    )
    review = type(form)(form.client, back).press("Review")
    assert len(review.main.findall(".//li")) < 5
    review.press("Confirm")
    assert (table.rules()["creation_points"], table.rules()["kinds"]["boon"]["price"]) == (3, 4)


def test_a_game_file_has_fields_for_its_prices_and_lists(new_table, visit):
    table = new_table("forbidden-lands")
    form, before = rules_form(visit(table), table), table.rules()
    listed = "\n".join([*form.values("kinds.skill.traits"), "Cooking"])
    form.press("Review", {"kinds.skill.traits": listed, "kinds.skill.price.per_new_level": "4"}).press("Confirm")
    before["kinds"]["skill"]["traits"].append("Cooking")
    before["kinds"]["skill"]["price"]["per_new_level"] = 4
    assert table.rules() == before


def test_accounts_are_named_in_the_form(crew, visit):
    rules_form(visit(crew), crew).press("Review", accounts="Gold\nDowntime").press("Confirm")
    assert crew.sheet("Mara").accounts == {"Gold": 0, "Downtime": 0}


def test_lists_and_objectives_are_pasted_as_lines(new_table, visit):
    table = new_table("wrath-and-glory")
    form = rules_form(visit(table), table)
    pasted = {
        "as_lines.talents": "Hardy; 30; Page 12; Toughness 3, Strength 2\nSidestep 20",
        "as_lines.archetypes": "Desperado\tScum\t3\tAgility 3, Cunning 2",
    }
    refused = form.press("Review", {**pasted, "as_lines.talents": "Hardy; 30\nHardy; 20"})
    assert "repeats a name" in refused.alert and refused.values("as_lines.talents") == ["Hardy; 30\nHardy; 20"]
    refused.press("Review", pasted).press("Confirm")
    rules = table.rules()
    assert rules["talents"]["Hardy"] == {"price": 30, "note": "Page 12", "needs": {"Toughness": 3, "Strength": 2}}
    assert (rules["talents"]["Sidestep"]["price"], rules["archetypes"]["Desperado"]["stats"]["Agility"]) == (20, 3)

    objectives = [f"Objective {number}, with a comma" for number in range(6)]
    table.do("set-rules", rules={"objectives": {"factions": {"Scum": ["Old"] * 6}}})
    form = rules_form(form, table)
    form.press("Review", {"objectives.factions.0.value": "\r\n".join(objectives)}).press("Confirm")
    assert table.rules()["objectives"]["factions"] == {"Scum": objectives}


@pytest.mark.parametrize(
    "pasted",
    [
        "Iron Will; 20",
        "Iron Will,20",
        "Iron Will, 20",
        "Iron Will: 20",
        "Name\tPrice\r\n\t\r\nIron Will\t20\t\t",
        '"Iron Will";20;',
    ],
)
def test_a_line_is_read_however_it_is_parted(server, new_table, pasted):
    form = house_rules(server.access(new_table("wrath-and-glory")))
    talents = next(table for table in form.line_tables if table.key == "talents")
    assert talents.read(pasted) == {"talents": {"Iron Will": {"price": "20"}}}


def test_an_older_campaign_adopts_the_corrected_rulings(new_table, crew, visit):
    assert visit(crew).follow("Desk").at("corrected-rulings") is None
    table = new_table("wrath-and-glory", edition=1)
    assert visit(table, "Sam").follow("More").at("corrected-rulings") is None
    desk = visit(table).follow("Desk")
    assert "pays for its Talents" in desk.text
    assert desk.follow("Adopt them").press("Confirm").at("corrected-rulings") is None
    assert table.rules()["edition"] == 2


def test_a_new_kind_is_told_by_what_was_said_of_it_and_not_by_its_defaults(new_table):
    added = new_table("dnd-5e").do("set-rules", rules={"kinds": {"boon": {"levels": "none", "price": 4}}})
    assert added.text == "House rules: Kinds › Boon: added as (levels none; price 4)"
