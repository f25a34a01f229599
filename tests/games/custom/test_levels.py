"""Levels that the GM gives, and traits that have no starting level."""

import pytest


@pytest.fixture
def dnd(new_table):
    return new_table("dnd-5e")


@pytest.fixture
def coc(new_table):
    t = new_table("call-of-cthulhu")
    t.add("Edith")
    t.start()
    return t


@pytest.mark.parametrize("given", [{"level": 5}, {"traits": {"Level": 5}}, {"level": 5, "opening": {"balance": 0}}])
def test_a_character_can_start_at_a_level(dnd, given):
    dnd.add("Perrin", **given)
    assert (dnd.derived("Perrin")["level"], dnd.sheet("Perrin").earned) == (5, 6_500)


def test_a_level_that_cannot_be_is_refused(dnd):
    with dnd.refused("at-cap"):
        dnd.add("Perrin", level=21)
    with dnd.refused("invalid", saying="past level 2"):
        dnd.veteran("Perrin", 6_500, level=2)
    dnd.add("Perrin")
    with dnd.refused("unknown", saying="Level up"):
        dnd.grant("Perrin", "Level", 5)


def test_a_milestone_gives_each_its_next_level_whatever_is_corrected(dnd):
    for name, level in (("Perrin", 1), ("Vesna", 4), ("Dorn", 20)):
        dnd.add(name, level=level)
    award = dnd.award("Perrin", 100)
    dnd.do("level-up")
    dnd.strike(award)
    assert [(sheet.derived["level"], sheet.earned) for sheet in dnd.sheets()] == [(2, 300), (5, 6_500), (20, 355_000)]
    with dnd.refused("at-cap", saying="Vesna is level 5"):
        dnd.do("level-up", characters=["Vesna"], level=3)


def test_milestones_recur_in_a_forecast(dnd):
    dnd.add("Perrin")
    dnd.play()
    dnd.do("level-up", level=2)
    assert dnd.plan("Perrin", "Level 5", runs=1).sessions.p50 == 3


@pytest.mark.parametrize(("skill", "base"), [("Fighting (Sword)", 20), ("Science (Biology)", 1), ("Art (Oil)", 5)])
def test_a_skill_develops_from_its_base_chance(coc, skill, base):
    coc.roll("Edith", skill, "success", kind="skill")
    coc.do("develop", dice={"Edith": {skill: 90, f"{skill} gain": 4}})
    assert coc.level("Edith", skill) == base + 4


@pytest.mark.parametrize("skill", ["Dodge", "Latin"])
def test_a_tick_waits_for_a_level_that_the_rules_do_not_give(coc, skill):
    assert "level" in coc.roll("Edith", skill, "success", kind="skill").notices[-1]
    coc.do("develop")
    assert (coc.marks("Edith", skill), coc.finding_codes()) == (1, ["unmet"])
    coc.grant("Edith", skill, 35)
    coc.do("develop", dice={"Edith": {skill: 90, f"{skill} gain": 4}})
    assert (coc.level("Edith", skill), coc.finding_codes()) == (39, [])
    with coc.refused("invalid", saying="Give its level"):
        coc.add("Harvey", {skill: {"kind": "skill"}})
