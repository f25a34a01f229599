"""Traits, learning by failure, and spending CP."""

from random import Random

import pytest

import hardwon

FIGHTER = {"DX": 12, "Broadsword": {"points": 2}, "Riding": {"points": 1}}
MAGE = {
    "QN": 12,
    "Path of Fire": {"kind": "path", "level": 12, "cap": 13},
    "Ignite": {"kind": "spell", "level": 12, "path": "Path of Fire"},
}


@pytest.fixture
def t(new_table):
    table = new_table("gurps-learning")
    table.veteran("Aldo", 0, FIGHTER, player="Sam")
    return table


def fail(t, trait, times=1, character="Aldo", **fields):
    return [t.roll(character, trait, "failure", **fields) for _ in range(times)]


def learned(t, trait, character="Aldo"):
    """Its marks and its restricted CP."""
    return (row.marks, row.restricted) if (row := t.trait(character, trait)) else (0, 0)


def test_a_skill_climbs_the_ladder_from_its_attribute(t):
    t.award("Aldo", 16)
    steps = [(t.buy("Aldo", "Karate").details["price"], t.level("Aldo", "Karate")) for _ in range(6)]
    assert steps == [(1, 10), (1, 11), (2, 12), (4, 13), (4, 14), (4, 15)]


def test_a_skill_is_given_by_level_or_by_points_and_adding_is_free(t):
    t.add("Pia", {"IQ": 12, "Surgery": 12, "First Aid": {"points": 3}, "Dowsing": {"kind": "skill", "points": 1}})
    assert [(row.level, row.points) for row in map(t.sheet("Pia").traits.get, ("Surgery", "First Aid", "Dowsing"))] == [
        (12, 8),
        (13, 3),
        (11, 1),
    ]
    assert (t.balance("Pia"), t.derived("Pia")["point_total"]) == (0, 52)
    with t.refused("invalid", saying="starts at 7"):
        t.add("Bo", {"Surgery": 6})
    with t.refused("invalid", saying="either the level or the points"):
        t.add("Bo", {"Knife": {"level": 14, "points": 1}})


def test_a_bought_step_survives_a_change_to_the_attribute(t):
    raised = t.grant("Aldo", "DX", 13)
    t.award("Aldo", 2)
    t.buy("Aldo", "Broadsword", to=14)
    t.strike(raised)
    assert (t.level("Aldo", "Broadsword"), t.trait("Aldo", "Broadsword").points, t.findings()) == (13, 4, [])


def test_a_trait_converts_once_a_session_and_marks_carry_over(t):
    t.start()
    assert fail(t, "Broadsword", 3)[-1].notices == ["Aldo learns from failure: 1 CP for Broadsword"]
    fail(t, "Broadsword", 3)
    fail(t, "Will", 2)
    fail(t, "Will", practice=True)
    t.roll("Aldo", "Will", "success")
    t.end()
    assert (learned(t, "Broadsword"), learned(t, "Will")) == ((0, 1), (2, 0))
    t.start()
    fail(t, "Will")
    fail(t, "Broadsword")
    assert (learned(t, "Broadsword"), learned(t, "Will")) == ((1, 1), (0, 1))
    assert (t.balance("Aldo"), t.sheet("Aldo").earned, t.derived("Aldo")["gcs_total"]) == (1, 3, 46)


def test_thirds_and_halves_add_up_exactly_and_the_skill_stays_untrained_until_bought(t):
    t.start()
    fail(t, "Climbing", 6)
    fail(t, "Climbing", coached=True)
    assert t.as_player("Sam").derived("Aldo")["learning"] == {"Climbing": 2.5}
    fail(t, "Climbing", coached=True)
    assert (learned(t, "Climbing"), learned(t, "DX"), t.derived("Aldo")["learning"]) == ((0, 1), (0, 0), {})
    t.end()
    t.start()
    fail(t, "Climbing", 3)
    assert (t.level("Aldo", "Climbing"), learned(t, "Climbing")) == (None, (1, 1))
    assert t.as_player("Sam").derived("Aldo")["learning"] == {}


def test_marks_per_cp_is_a_house_rule(new_table):
    t = new_table("gurps-learning", marks_per_cp=2)
    t.veteran("Aldo", 0, FIGHTER)
    t.start()
    fail(t, "Riding", 2)
    assert learned(t, "Riding") == (0, 1)


def test_marks_flow_upward_and_the_receiver_rests(t):
    t.veteran("Wen", 20, MAGE)
    t.start()
    fail(t, "Ignite", 5, "Wen")
    assert [learned(t, each, "Wen") for each in MAGE] == [(0, 0), (0, 1), (0, 0)]
    with t.refused("at-cap"):
        t.buy("Wen", "Ignite")
    t.buy("Wen", "Path of Fire")
    fail(t, "Ignite", 1, "Wen")
    t.buy("Wen", "Ignite")
    fail(t, "Ignite", 1, "Wen")
    fail(t, "Path of Fire", 1, "Wen")
    assert [learned(t, each, "Wen") for each in MAGE] == [(2, 0), (0, 0), (1, 0)]
    with t.refused("at-cap"):
        t.buy("Wen", "Path of Fire")


def test_a_spell_whose_path_is_not_owned_has_no_cap(t):
    t.veteran("Wen", 4, {"Ignite": {"kind": "spell", "level": 14, "path": "Path of Fire"}})
    t.start()
    fail(t, "Ignite", 1, "Wen")
    t.buy("Wen", "Ignite")
    assert (t.level("Wen", "Ignite"), learned(t, "Ignite", "Wen")) == (15, (1, 0))


def test_a_directed_award_waits_for_a_trait_that_is_not_on_the_sheet(t):
    t.award("Aldo", 3, trait="Luck", kind="advantage")
    t.award("Aldo", 12)
    with t.refused("cannot-afford"):
        t.buy("Aldo", "Combat Reflexes")
    t.buy("Aldo", "Luck", price=15)
    assert (t.balance("Aldo"), t.trait("Aldo", "Luck").points, t.sheet("Aldo").spent) == (0, 15, 15)
    with t.refused("unknown"):
        t.award("Aldo", 1, trait="Broadswrod")


def test_an_unusual_milestone_gets_a_notice_and_stands(t):
    assert not any("usually" in notice for notice in t.award("Aldo", 10, category="milestone").notices)
    assert any("5 to 10" in notice for notice in t.award("Aldo", 11, category="milestone").notices)
    assert t.balance("Aldo") == 21


def test_the_split_of_a_price_is_worked_out_again(t):
    t.start()
    rolls = fail(t, "Broadsword", 3)
    t.end()
    t.buy("Aldo", "Broadsword")
    assert (t.balance("Aldo"), learned(t, "Broadsword")) == (0, (0, 0))
    t.strike(rolls[0])
    assert (t.balance("Aldo"), t.level("Aldo", "Broadsword"), t.finding_codes()) == (-1, 13, ["overdrawn"])


def test_the_story_gives_changes_and_takes_treasure(t):
    totals = []
    for points in (5, 10):
        t.grant("Aldo", "Patron", kind="advantage", points=points)
        totals.append(t.derived("Aldo")["point_total"])
    t.do("remove", character="Aldo", trait="Patron", reason="Died")
    assert (totals, t.derived("Aldo")["point_total"], t.balance("Aldo")) == ([48, 53], 43, 0)


def test_a_players_advantage_or_buy_off_waits_for_the_gm_and_a_skill_does_not(t):
    t.grant("Aldo", "Greed", kind="disadvantage", points=-15)
    t.award("Aldo", 31)
    sam = t.as_player("Sam")
    asked = [sam.buy("Aldo", trait) for trait in ("Riding", "Greed", "Combat Reflexes")]
    assert [receipt.status for receipt in asked] == ["recorded", "pending", "pending"]
    for receipt in asked[1:]:
        t.do("approve", entry=receipt.entry)
    assert (t.balance("Aldo"), t.trait("Aldo", "Greed"), t.trait("Aldo", "Combat Reflexes").points) == (0, None, 15)


@pytest.mark.parametrize("name", ["Magery", "Ritual Magery", "Magery (Dance)", "magery 2"])
def test_magery_is_only_granted(t, name):
    t.award("Aldo", 50)
    with t.refused("forbidden"):
        t.buy("Aldo", name, kind="advantage", price=15)
    with t.refused("forbidden"):
        t.do("train", character="Aldo", trait=name, kind="advantage")
    t.grant("Aldo", name, kind="advantage", points=15)
    assert t.derived("Aldo")["point_total"] == 58


def all_that_sam_sees(t):
    sam = t.as_player("Sam")

    def peek(action, **fields):
        try:
            return sam.preview(action, **fields)
        except hardwon.Refused as refused:
            return refused.reasons

    sheet = sam.sheet("Wen")
    subjects = [None, "earned", "spent", *sheet.traits, *sheet.derived]
    return (
        sheet,
        sam.options("Wen"),
        sam.findings(),
        [sam.why("Wen", subject) for subject in subjects],
        [peek("roll", character="Wen", trait=trait, outcome="failure") for trait in sheet.traits],
        [peek("buy", character="Wen", trait=trait) for trait in sheet.traits],
        [peek("strike", entry=entry.entry) for entry in sam.log()[-3:] if "success" in entry.text and not entry.struck],
        sam.quote("Wen", "Riding"),
    )


@pytest.mark.parametrize("seed", range(4))
def test_campaigns_that_differ_only_in_hidden_marks_look_the_same_to_a_player(new_table, seed):
    rng, twins = Random(seed), [new_table("gurps-learning") for _ in range(2)]
    # Ignite is at its cap, so its marks go to its Path. Knife has CP and no points, so it is out of the queue.
    hidden = ["DX", "PR", "Broadsword", "Riding", "Ignite", "Knife"]
    openly = [rng.choice(["Climbing", "Will", "Will"]) for _ in range(6)]
    for t in twins:
        t.veteran("Wen", 5, FIGHTER | MAGE, player="Sam")
        t.award("Wen", 1, trait="Knife")
        for _ in range(2):
            t.start()
            for trait in hidden:
                t.roll("Wen", trait, rng.choice(["success", "failure"]))
            t.end()
        t.start()
        for trait in openly:
            t.roll("Wen", trait, "failure")
        t.roll("Wen", "Riding", "success")
    assert twins[0].sheet("Wen") != twins[1].sheet("Wen")
    assert all_that_sam_sees(twins[0]) == all_that_sam_sees(twins[1])
