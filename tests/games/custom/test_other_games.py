"""The format is general: published games of many sorts can be written in it, and play by their rules."""

import pytest

from tests import test_properties
from tests.games.custom.files import OTHERS, develop, prices, rolls


@pytest.fixture
def playing(new_table):
    def begin(game, balance=0, **traits):
        t = new_table(OTHERS[game])
        t.veteran("Mara", balance, traits)
        t.start()
        return t

    return begin


def buy_mark(t, trait):
    return t.do("buy-mark", character="Mara", trait=trait)


def test_mouse_guard(playing):
    t = playing("mouse-guard", Scout=3)
    rolls(t, "Scout", *["success"] * 4, "failure")
    assert t.level("Mara", "Scout") == 3
    rolls(t, "Scout", "failure", "success")
    assert (t.level("Mara", "Scout"), t.trait("Mara", "Scout").tallies) == (4, {"pass": 1})


def test_burning_wheel(playing):
    t = playing("burning-wheel", Sword=2, Oratory=5)
    rolls(t, "Sword", "routine", "routine", "challenging")
    rolls(t, "Oratory", "routine", *["difficult"] * 3)
    assert (t.level("Mara", "Sword"), t.trait("Mara", "Oratory").tallies) == (3, {"difficult": 3})
    rolls(t, "Oratory", "challenging")
    assert t.level("Mara", "Oratory") == 6


def test_runequest(playing):
    t = playing("runequest", Agility=10, POW=15)
    for trait in ("Climb", "POW"):
        rolls(t, trait, "success")
    develop(t, Climb=31, Climb_gain=4, POW=30, POW_gain=3)
    assert (t.level("Mara", "Climb"), t.level("Mara", "POW")) == (44, 17)


def test_dragonbane(playing):
    t = playing("dragonbane", Swords=14)
    rolls(t, "Swords", "demon")
    rolls(t, "Awareness", "success", "failure")
    t.end()
    buy_mark(t, "Sneaking")
    receipt = develop(t, Swords=14, Sneaking=6)
    assert set(receipt.details["dice"]["Mara"]) == {"Swords", "Sneaking"}
    assert (t.level("Mara", "Swords"), t.level("Mara", "Sneaking")) == (14, 6)


def test_delta_green(playing):
    t = playing("delta-green", Unnatural=3)
    for skill in ("Firearms", "Forensics", "Unnatural"):
        rolls(t, skill, "failure")
    assert t.preview("end-session").details["dice_needed"] == {"Mara": ["Firearms gain"]}
    t.end(dice={"Mara": {"Firearms gain": 3}})
    assert t.level("Mara", "Firearms") == 23


def test_mythras(playing):
    t = playing("mythras", 2, Athletics=60, Perception=60)
    buy_mark(t, "Athletics")
    buy_mark(t, "Perception")
    develop(t, Athletics=47, Athletics_gain=4, Perception=46)
    assert (t.level("Mara", "Athletics"), t.level("Mara", "Perception"), t.balance("Mara")) == (65, 61, 0)


def test_blades_in_the_dark(playing):
    t = playing("blades-in-the-dark")
    rolls(t, "Hunt", "risky", *["desperate"] * 5)
    t.end(answers={"Mara": ["playbook"]})
    buy_mark(t, "Insight")
    assert [option.trait for option in t.options("Mara") if not option.reasons] == ["Hunt", "Study"]
    t.buy("Mara", "Study")
    assert (t.level("Mara", "Study"), t.marks("Mara", "Insight")) == (1, 0)


def test_monster_of_the_week(playing):
    t = playing("monster-of-the-week", 27, Cool=2)
    rolls(t, "Cool", "miss")
    t.end(events=["solved", "saved", "world", "hunter"])
    with t.refused("requirement"):
        t.buy("Mara", "Cool")
    for rating in ("Charm", "Charm", "Sharp", "Tough", "Weird", "Cool"):
        t.buy("Mara", rating)
    assert (t.balance("Mara"), t.derived("Mara")["level"]) == (0, 6)


def test_chronicles_of_darkness(playing):
    t = playing("chronicles-of-darkness", Athletics=2)
    rolls(t, "Occult", *["dramatic failure"] * 3)
    t.end(answers={"Mara": ["aspiration"]})
    assert (prices(t, "Parkour", 1), t.balance("Mara")) == ([1], 0)


def test_vampire(playing):
    t = playing("vampire", 99, Brujah=True)
    assert (prices(t, "Celerity", 3), prices(t, "Dominate", 3)) == ([10, 5, 10], [10, 7, 14])


def test_savage_worlds(playing):
    t = playing("savage-worlds", 3, Agility="d6")
    assert prices(t, "Fighting", 3) == [0.5, 0.5, 1]
    with t.refused("requirement", saying="Seasoned"):
        t.buy("Mara", "Block")
    t.award("Mara", 1)
    assert prices(t, "Block", 1) == [1]


def test_alien(playing):
    t = playing("alien", 3)
    rolls(t, "Comtech", "success")
    t.end(answers={"Mara": ["buddy"]})
    assert [option.trait for option in t.options("Mara") if not option.reasons] == ["Comtech"]


def test_pathfinder(playing):
    t = playing("pathfinder-2", 1200, Level=6, Arcana="Expert")
    with t.refused("requirement", saying="Arcana Master needs Level 7"):
        t.buy("Mara", "Arcana")
    t.buy("Mara", "Level")
    t.buy("Mara", "Arcana")
    assert (t.balance("Mara"), t.derived("Mara")["hero points"]) == (200, 1)


def test_ironsworn(playing):
    assert prices(playing("ironsworn", 7), "Hound", 3, kind="asset") == [3, 2, 2]


def test_warhammer(playing):
    assert prices(playing("warhammer", 999, Toughness=4), "Toughness", 7) == [25, 30, 30, 30, 30, 30, 40]


@pytest.mark.parametrize("seed", test_properties.SEEDS[::2])
@pytest.mark.parametrize("game", ["burning-wheel", "mythras", "blades-in-the-dark", "savage-worlds"])
def test_random_play_with_the_parts_that_no_shipped_game_uses(new_table, tmp_path, game, seed):
    test_properties.test_random_play(new_table, tmp_path, OTHERS[game], seed)
