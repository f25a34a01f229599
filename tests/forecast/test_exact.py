"""Each game's forecast and odds against figures worked out by hand. Each allows about 4 standard errors."""

from itertools import product
from math import comb

import pytest


def rolling(trait, per_session, success=None):
    return {trait: {"per_session": per_session, "success": success}}


def share(test, *sides):
    """Of all the ways that these dice can fall."""
    falls = [*product(*(range(1, each + 1) for each in sides))]
    return sum(map(test, falls)) / len(falls)


def test_wanderstar_pays_for_the_session_and_for_a_mark(new_table):
    t = new_table("wanderstar")
    t.veteran("Mara", 0, {"Piloting": "Expert"})
    marked = 1 - share(lambda dice: sum(dice) + 3 >= 8, 6, 6) ** 3
    forecast = t.forecast("Mara", 10, 1000, seed=1, rolls=rolling("Piloting", 3))
    assert forecast.earned[-1].mean == pytest.approx(10 * (1 + marked * 37 / 36), abs=0.21)


def test_wanderstar_a_twelve_gives_a_rank_in_place_of_xp(new_table):
    t = new_table("wanderstar", mark_roll={"rank_up_at": 7, "xp_at_cap": 1})
    t.veteran("Mara", 0, {"Recon": "Professional"})
    forecast = t.forecast("Mara", 3, 1000, seed=1, rolls=rolling("Recon", 1, 0))
    assert forecast.earned[-1].mean == pytest.approx(6 - (1 - (15 / 36) ** 3), abs=0.04)


def test_wrath_and_glory_sessions_go_as_they_have_gone(new_table):
    t = new_table("wrath-and-glory")
    t.veteran("Kael")
    for quality in ("great", "great", "standard", "little"):
        t.play(quality=quality)
    t.award("Kael", 6)
    first, *_, last = t.forecast("Kael", 10, 1000, seed=1).earned
    assert (first.session, first.p10, first.p90) == (5, 10, 14)
    assert last.mean == pytest.approx(10 * (12 + 12 + 10 + 14) / 4, abs=0.57)


def test_gurps_marks_carry_over_and_convert_once_a_session(new_table):
    t = new_table("gurps-learning")
    t.veteran("Aldo", 0, {"Riding": 10})
    marks, expected = {0: 1.0}, 0
    for _ in range(10):
        after = dict.fromkeys(range(3), 0.0)
        for (had, chance), failures in product(marks.items(), range(5)):
            both = chance * comb(4, failures) / 16
            after[had + failures if had + failures < 3 else 0] += both
            expected += both * (had + failures >= 3)
        marks, expected = after, expected + 1
    forecast = t.forecast("Aldo", 10, 1000, seed=1, rolls=rolling("Riding", 4))
    assert forecast.earned[-1].mean == pytest.approx(expected, abs=0.13)


def test_void_pirates_hard_rolls_pay_by_their_odds_under_threat(new_table):
    t = new_table("void-pirates")
    t.veteran("Rex", 0, {"STR": 10, "Melee": 4, "Gunnery": 7})
    needed = 18 + 1 - 4 - 4  # Threat, a third of STR, the rank
    pays = share(lambda dice: 1 if sum(dice) >= needed else 0.5 * (sum(dice) == needed - 1), 6, 6, 6)
    forecast = t.forecast("Rex", 10, 1000, seed=1, rolls=rolling("Melee", 2.5))
    assert forecast.earned[-1].mean == pytest.approx(25 * pays, abs=0.31)


def test_twilight_questions_are_answered_as_before(new_table):
    t = new_table("twilight-2000")
    t.veteran("Vera")
    t.veteran("Piotr")
    t.play(answers={"Vera": ["danger", "new-hex", "buddy"], "Piotr": ["danger"]})
    t.play(answers={"Piotr": ["danger"]})
    assert t.forecast("Vera", 10, 1000, seed=1).earned[-1].mean == pytest.approx(25, abs=0.6)
    assert t.forecast("Piotr", 10, 5).earned[-1].mean == 20


def test_twilight_a_mark_takes_a_geometric_wait(new_table):
    t = new_table("twilight-2000")
    t.veteran("Vera", 50, {"INT": "C"})
    # One d8 a session: 1 - (5/8)^n passes 10%, 50% and 90% at 1, 2 and, narrowly, 5.
    wait = t.plan("Vera", "Tech D", runs=500, seed=1, rolls=rolling("Tech", 1)).sessions
    assert (wait.p10, wait.p50, wait.p90) == (1, 2, pytest.approx(5, abs=1))


def test_a_game_file_takes_its_chances_from_the_log(new_table):
    t = new_table("dungeon-world")
    t.veteran("Wren")
    t.start()
    for outcome in ["success"] * 4 + ["partial"] * 3 + ["failure"] * 3:
        t.roll("Wren", "DEX", outcome)
    t.end(answers={"Wren": ["bond"]}, events=["enemy"])
    forecast = t.forecast("Wren", 4, 500, seed=1)
    assert forecast.earned[-1].mean == pytest.approx(4 * (2 + 3), abs=0.52)
    assert "DEX: 10 rolls a session, 40% success, 30% partial (from 10 in the log)." in forecast.assumed


def icons(dice):
    return sum((0, 0, 0, 1, 1, 2)[face - 1] for face in dice)


@pytest.mark.parametrize(
    ("game", "traits", "trait", "before", "after"),
    [
        ("wanderstar", {}, "Recon", 3 / 36, 15 / 36),
        ("gurps-learning", {"Riding": 10}, "Riding", 108 / 216, 135 / 216),
        ("gurps-learning", {}, "Riding", 10 / 216, 81 / 216),
        ("gurps-learning", {"Riding": 16}, "Riding", 212 / 216, 212 / 216),
        ("twilight-2000", {"INT": "B"}, "Recon", 1 / 2, 1 - 1 / 2 * 5 / 6),
        ("void-pirates", {"AGL": 12, "Piloting": 1}, "Piloting", 56 / 216, 108 / 216),
        ("wrath-and-glory", {}, "Stealth", 0, 5 / 36),
        ("wrath-and-glory", {"Agility": 3}, "Stealth", *(share(lambda d: icons(d) >= 3, *[6] * n) for n in (3, 4))),
    ],
)
def test_an_option_shows_the_odds_before_and_after(new_table, game, traits, trait, before, after):
    t = new_table(game)
    t.veteran("Ada", 0, traits)
    odds = t.option("Ada", trait).odds
    assert (odds.before, odds.after) == pytest.approx((before, after))


@pytest.mark.parametrize(("game", "trait"), [("twilight-2000", "Sniper"), ("forbidden-lands", "Lore")])
def test_there_are_no_odds_without_a_roll_or_its_dice(new_table, game, trait):
    t = new_table(game)
    t.veteran("Ada")
    assert t.option("Ada", trait).odds is None
