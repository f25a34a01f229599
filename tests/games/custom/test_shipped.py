"""The four shipped games, each in its own terms."""

import pytest

from tests.games.custom.files import develop, prices, rolls

DND_LEVELS = [
    *(0, 300, 900, 2700, 6500, 14000, 23000, 34000, 48000, 64000),
    *(85000, 100000, 120000, 140000, 165000, 195000, 225000, 265000, 305000, 355000),
]


def test_dungeon_world_pays_for_each_miss_and_each_yes(new_table):
    t = new_table("dungeon-world")
    t.add("Mara")
    t.add("Jun")
    t.start()
    rolls(t, "STR", "success", "partial", "failure", "failure")
    rolls(t, "Defy Danger", "failure")
    t.end(answers={"Mara": ["bond", "alignment"]}, events=["learned", "enemy", "treasure"])
    assert (t.balance("Mara"), t.balance("Jun")) == (8, 3)


def test_dungeon_worlds_next_level_costs_the_present_one_plus_7_up_to_10(new_table):
    t = new_table("dungeon-world")
    t.veteran("Mara", 200)
    assert [(bar.label, bar.need) for bar in t.sheet("Mara").progress] == [("XP toward Level 2", 8)]
    assert (prices(t, "Level", 9), t.level("Mara", "Level")) == ([*range(8, 17)], 10)
    with t.refused("at-cap"):
        t.buy("Mara", "Level")


def test_call_of_cthulhu_ticks_a_success_until_development(new_table):
    t = new_table("call-of-cthulhu")
    t.add("Mara", {"Cthulhu Mythos": 5, "Credit Rating": 30})
    t.start()
    for skill in ("Listen", "Listen", "Cthulhu Mythos", "Credit Rating"):
        t.roll("Mara", skill, "success")
    t.roll("Mara", "Swim", "failure")
    t.end()
    assert {name: row.marks for name, row in t.sheet("Mara").traits.items() if row.marks} == {"Listen": 1}
    t.play(develop=True, dice={"Mara": {"Listen": 21, "Listen gain": 10}})
    assert (t.level("Mara", "Listen"), t.marks("Mara", "Listen")) == (30, 0)


@pytest.mark.parametrize(
    ("skill", "d100", "always", "after"),
    [(60, 60, 96, 60), (60, 61, 96, 67), (98, 95, 96, 98), (98, 96, 96, 105), (98, 95, 95, 105)],
)
def test_call_of_cthulhus_development_roll(new_table, skill, d100, always, after):
    t = new_table("call-of-cthulhu", **({} if always == 96 else {"kinds": {"skill": {"marks": {"always": always}}}}))
    t.veteran("Mara", traits={"Listen": {"level": skill, "marks": 1}})
    develop(t, Listen=d100, Listen_gain=7)
    assert (t.level("Mara", "Listen"), t.marks("Mara", "Listen")) == (after, 0)


def test_forbidden_lands_pays_1_for_each_question(new_table):
    t = new_table("forbidden-lands")
    t.add("Mara")
    t.add("Jun")
    t.play(answers={"Mara": ["new-hex", "pride", "dark secret"]})
    assert (t.balance("Mara"), t.balance("Jun")) == (4, 1)


def test_forbidden_lands_prices_and_caps_in_a_rest(new_table):
    t = new_table("forbidden-lands")
    t.veteran("Mara", 200, {"Melee": 1})
    for trait, kind in (("Melee", None), ("Lucky", "talent")):
        with t.refused("wrong-time"):
            t.buy("Mara", trait, kind=kind)
    t.do("rest")
    assert (prices(t, "Melee", 4), prices(t, "Lucky", 3, kind="talent")) == ([10, 15, 20, 25], [3, 6, 9])
    for trait in ("Melee", "Lucky"):
        with t.refused("at-cap"):
            t.buy("Mara", trait)


def test_a_new_skill_in_forbidden_lands_needs_a_success_or_a_teacher(new_table):
    t = new_table("forbidden-lands")
    t.veteran("Mara", 20)
    t.start()
    t.roll("Mara", "Lore", "success")
    t.roll("Mara", "Move", "failure")
    t.end(rest=True)
    with t.refused("requirement"):
        t.buy("Mara", "Move")
    t.do("lesson", character="Mara", trait="Move")
    assert prices(t, "Lore", 1) + prices(t, "Move", 1) == [5, 5]


def test_each_dnd_level_comes_at_exactly_its_xp(new_table):
    t = new_table("dnd-5e")
    t.add("Mara")
    for level, xp in enumerate(DND_LEVELS[1:], 2):
        t.award("Mara", xp - 1 - t.balance("Mara"))
        assert t.derived("Mara")["level"] == level - 1
        assert f"Mara reaches level {level}" in t.award("Mara", 1).notices
    t.award("Mara", 500_000)
    assert (t.derived("Mara")["level"], t.sheet("Mara").progress) == (20, [])
