"""What a GCS sheet tells beyond its points, and what an import asks before it settles."""

import pytest

from tests.games.gurps_sheets import delete, sheet, skill, spend, trait, weapon
from tests.games.gurps_tables import GcsTable

FEINT = {"default": {"type": "skill", "name": "Broadsword", "modifier": -2}, "limit": 0}


@pytest.fixture
def t(new_table, tmp_path):
    return GcsTable(new_table("gurps-learning"), tmp_path)


@pytest.fixture
def gcs():
    return sheet() | {"total_points": 120}


def rolled(t, name):
    return t.preview("roll", character="Brannoc", trait=name, outcome="success").text.split(" rolls ")[1][:-9]


@pytest.mark.parametrize(("level", "steps"), [(13, 1), (14, 0)], ids=["plain", "with a bonus"])
def test_a_technique_stops_at_its_limit_which_moves_with_its_skill(t, gcs, level, steps):
    gcs["skills"].append(skill("Feint", "h", 2, level, "q", **FEINT))
    t.bring(gcs)
    for _ in range(steps):
        t.buy("Brannoc", "Feint")
    t.buy("Brannoc", "Broadsword")
    with t.refused("at-cap", saying="cap of 15"):
        t.buy("Brannoc", "Feint")


@pytest.mark.parametrize("name", ["Feint", "Broadsword"], ids=["a technique's limit", "a cap"])
def test_training_at_a_cap_gives_cp_that_waits_and_no_level(t, gcs, name):
    gcs["skills"].append(skill("Feint", "h", 2, 14, "q", **FEINT))
    t.bring(gcs)
    t.do("grant", character="Brannoc", trait="Broadsword", level=14, cap=14, reason="His best")
    t.do("train", character="Brannoc", trait=name, settlement="city")
    t.do("downtime", weeks=20)
    row = t.trait("Brannoc", name)
    assert (row.level, row.restricted) == (14, 1)
    with t.refused("at-cap", saying="cap of 14"):
        t.buy("Brannoc", name)


def test_an_imported_advantage_has_the_levels_of_its_row_unless_modifiers_change_its_price(t, gcs):
    each = {"base_points": 0, "points_per_level": 2, "levels": 2}
    gcs["traits"] += [trait("Acute Hearing", 4, **each), trait("Acute Vision", 3, **each)]
    t.bring(gcs)
    option = t.option("Brannoc", "Acute Hearing")
    assert (option.to, option.price, t.option("Brannoc", "Acute Vision")) == (3, 2, None)


def test_a_trait_or_its_modifier_can_make_a_character_large(t, gcs):
    size = {"type": "attribute_bonus", "attribute": "sm", "amount": 1, "per_level": True}
    modifiers = [{"features": [size], "levels": 1}, {"features": [size], "levels": 5, "disabled": True}]
    gcs["traits"].append(trait("Large", 0, levels=2, features=[size], modifiers=modifiers))
    gcs["settings"]["attributes"][0]["cost_adj_percent_per_sm"] = 10
    spend(gcs, "st", 0, level=10)["adj"] = 0
    t.bring(gcs)
    assert t.option("Brannoc", "ST").price == 7


def test_rolls_find_weapons_on_skills_untrained_weapons_and_skills_without_their_optional_specialization(t, gcs):
    kick = weapon("Kick", "Kicking", "Brawling", "Karate")
    gcs["traits"].append(trait("Natural Attacks", 0, weapons=[kick]))
    gcs["equipment"] += [
        {"description": "Dirk", "weapons": [weapon("Thrust", "Knife")]},
        {"description": "Gizmo", "weapons": [weapon("Zap", "Zapping")]},
    ]
    gcs["skills"] += [
        skill("Wrestling", "dx/a", 1, 11, weapons=[weapon("Grapple", "Wrestling")]),
        skill("Survival", "per/a", 1, 9, specialization="Woodlands", optional_specialization="Pine"),
    ]
    t.bring(gcs)
    t.start()
    meant = {
        "Natural Attacks (Kick)": "Brawling",
        "Dirk": "Knife",
        "Gizmo (Zap)": "Zapping",
        "Wrestling (Grapple)": "Wrestling",
        "Grapple": "Wrestling",
        "Survival (Woodlands)": "Survival (Woodlands, Pine)",
    }
    assert {name: rolled(t, name) for name in meant} == meant


def test_a_perception_skill_rests_on_each_characters_own_attribute(t, gcs):
    spend(gcs, "per", 15, level=13)
    t.bring(gcs)
    t.veteran("Aldo", 2, {"PR": 11})
    assert [t.buy(*each).notices for each in (("Brannoc", "Search"), ("Aldo", "Search"), ("Aldo", "Tracking"))] == [
        ["Brannoc buys Search 12"],
        ["Aldo buys Search 10"],
        ["Aldo buys Tracking 10"],
    ]
    assert [t.trait(name, "Search").attribute for name in ("Brannoc", "Aldo")] == ["Per", "PR"]


def test_the_sheet_says_which_entry_the_points_record_needs(t, gcs):
    t.bring(gcs)
    t.award("Brannoc", 3)
    assert t.sheet("Brannoc").derived_text["points_record"] == "add an entry of +3"
    assert t.bring(gcs, preview=True).details["points_record"] == 3
    assert (t.bring(gcs | {"total_points": 123}).notices, t.derived("Brannoc")["points_record"]) == ([], None)


def respelt(t, gcs):
    t.bring(gcs)
    t.play()
    delete(gcs, "Bad Temper")
    gcs["traits"].append(trait("Bad Tempre", -10))
    return t.bring(gcs)


@pytest.mark.parametrize(("answer", "charged", "left"), [("Bad Temper", 0, []), ("", 10, ["Bad Tempre"])])
def test_a_respelt_row_is_not_charged_until_someone_says_that_it_is_new(t, gcs, answer, charged, left):
    details = respelt(t, gcs).details
    assert (details["charged"], details["suggested_matches"]) == (0, [{"row": "Bad Tempre", "trait": "Bad Temper"}])
    assert t.bring(gcs).details["charged"] == 0
    assert 'Is "Bad Tempre" on the sheet the same' in t.findings()[0].message
    details = t.bring(gcs, matches={"Bad Tempre": answer}).details
    assert (details["charged"], details["suggested_matches"], t.mismatches()) == (charged, [], left)
    assert (t.bring(gcs).details["charged"], t.mismatches()) == (0, left)


def test_a_sheet_with_an_unlike_name_is_a_copy_until_someone_says_that_it_is_renamed(t, gcs):
    t.bring(gcs)
    gcs["profile"]["name"] = "Ysolde"
    with t.refused("invalid", saying="may be a copy"):
        t.bring(gcs, character="Brannoc")
    t.bring(gcs, character="Brannoc", renamed=True)
    t.bring(gcs)
    assert t.party().characters == ["Brannoc"]


def test_a_first_release_campaign_settles_as_it_did(new_table, tmp_path, gcs):
    t = GcsTable(new_table("gurps-learning", edition=1), tmp_path)
    gcs["skills"].append(skill("Feint", "h", 3, 14, "q", **FEINT))
    assert respelt(t, gcs).details["charged"] == 10
    t.bring(gcs | {"profile": {"name": "Ysolde"}}, character="Brannoc")
    assert t.buy("Brannoc", "Feint").notices == ["Brannoc buys Feint 15"]
