"""What marks and tallies become."""

import pytest

from tests.games.custom.files import SKILLS, develop, mark, rolls

MARKED = "[rolls.success]\nmark = true\n" + SKILLS + "cap = 12\n[kinds.skill.marks]\n"
ROLLED = MARKED + 'become = "roll"\nwhen = "development"\n'


def test_marks_become_points_at_the_end_for_those_present(game):
    t = game(MARKED + 'become = "points"\npoints = 2\nmost = 3', balance=0)
    t.do("mark", character="Jun", trait="Swim")
    t.start(present=["Mara"])
    rolls(t, "Climb", *["success"] * 4)
    with t.refused("duplicate"):
        mark(t, "Climb")
    t.end()
    assert (t.balance("Mara"), t.marks("Mara", "Climb"), t.balance("Jun"), t.marks("Jun", "Swim")) == (6, 0, 0, 1)


def test_enough_marks_become_a_level_at_once_and_never_past_the_cap(game):
    t = game(MARKED + 'become = "level"\nwhen = "at-once"\nenough = { base = -9, per_new_level = 1 }', Climb=10)
    t.start()
    levels = [t.roll("Mara", "Climb", "success") and t.level("Mara", "Climb") for _ in range(9)]
    assert levels == [10, 11, 11, 11, 12, 12, 12, 12, 12]


def test_too_few_marks_wait_for_the_next_end_and_spare_ones_are_lost(game):
    t = game(MARKED + 'become = "level"\nenough = 3\ngain = 2')
    for level, marks in ((0, 2), (2, 0)):
        t.start()
        rolls(t, "Climb", "success", "success")
        t.end()
        assert (t.level("Mara", "Climb"), t.marks("Mara", "Climb")) == (level, marks)


def test_tallies_show_on_the_sheet_and_can_be_given_by_hand(game):
    t = game(MARKED + 'become = "level"\nwhen = "at-once"\ntallies = { Pass = 3, Fail = 1 }')
    mark(t, "Climb", tally="pass", count=3)
    assert t.trait("Mara", "Climb").tallies == {"pass": 3}
    assert [(bar.label, bar.have, bar.need) for bar in t.sheet("Mara").progress] == [
        ("Climb: pass", 3, 3),
        ("Climb: fail", 0, 1),
    ]
    with t.refused("invalid", saying="pass or fail"):
        mark(t, "Climb", tally="draw")
    mark(t, "Climb", tally="fail")
    assert (t.level("Mara", "Climb"), t.sheet("Mara").progress) == (1, [])


@pytest.mark.parametrize(
    ("rule", "wins"),
    [
        ('must_be = "above"\ntarget = "level"', [4, 5, 6]),
        ('must_be = "at-least"\ntarget = "Level"', [3, 4, 5, 6]),
        ('must_be = "at-most"\ntarget = "level"', [1, 2, 3]),
        ('must_be = "below"\ntarget = "level"', [1, 2]),
        ('must_be = "at least"\ntarget = 6', [6]),
        ('must_be = "at-most"\ntarget = { base = 5, per_present_level = -1 }', [1, 2]),
        ('must_be = "above"\ntarget = { per_new_level = 9 }\nalways = 5', [5, 6]),
        ('must_be = "below"\ntarget = { base = 0 }\nalways = 2', [1, 2]),
        ('must_be = "at-least"\ntarget = 7\nplus = "Swim"', [5, 6]),
    ],
)
def test_which_faces_win_an_improvement_roll(game, rule, wins):
    t = game(ROLLED + f'dice = "1d6"\n{rule}', Climb=3, Swim=2)
    mark(t, "Climb")
    previews = {face: t.preview("develop", dice={"Mara": {"Climb": face}}) for face in range(1, 7)}
    assert [face for face, seen in previews.items() if "Mara's Climb rises to 4" in seen.notices] == wins


def test_the_gain_is_rolled_only_after_a_success_and_stops_at_the_cap(game):
    t = game(ROLLED + 'dice = "2d6+1"\nmust_be = "above"\ntarget = "level"\ngain = "1d4+1"', Climb=9, Swim=9)
    mark(t, "Climb")
    mark(t, "Swim")
    with t.refused("invalid", saying="2d6"):
        develop(t, Climb=13)
    receipt = develop(t, Climb=9, Swim=8)
    assert set(receipt.details["dice"]["Mara"]) == {"Climb", "Climb gain", "Swim"}
    t.amend(receipt, dice={"Mara": {"Climb gain": 4}})
    assert [(t.level("Mara", each), t.marks("Mara", each)) for each in ("Climb", "Swim")] == [(12, 0), (9, 0)]
    assert t.why("Mara", "Climb")[-1].text == "Rolled 10 and then 5 for Climb 9: it rises to 12"


@pytest.mark.parametrize(("rule", "level", "balance"), [("points = 3", 5, 3), ("gain_otherwise = 1", 6, 0)])
def test_what_a_failed_improvement_roll_gives(game, rule, level, balance):
    t = game(ROLLED + f'dice = "1d6"\nmust_be = "above"\ntarget = "level"\ngain = 4\n{rule}', balance=0, Climb=5)
    mark(t, "Climb")
    develop(t, Climb=5)
    assert (t.level("Mara", "Climb"), t.balance("Mara")) == (level, balance)


def test_at_the_cap_nothing_is_rolled_and_the_mark_gives_its_points(game):
    t = game(ROLLED + 'gain = "1d4"\npoints = 3', balance=0, Climb=12)
    mark(t, "Climb")
    assert (develop(t).details["dice"], t.marks("Mara", "Climb"), t.balance("Mara")) == ({}, 0, 3)


def test_a_player_buys_a_mark_at_the_price_of_the_next_step(game):
    t = game(ROLLED + 'gain = "1d4"\nprice = { per_new_level = 2 }\n[kinds.stat]\ntraits = ["Wits"]', 9, Climb=2)
    offer = t.option("Mara", "Climb")
    bought = t.as_player("Sam").do(offer.action, **offer.fields)
    assert (offer.price, t.balance("Mara"), t.sheet("Mara").spent, t.marks("Mara", "Climb")) == (6, 3, 6, 1)
    with t.refused("duplicate", "cannot-afford"):
        t.do("buy-mark", character="Mara", trait="Climb")
    with t.refused("forbidden"):
        t.do("buy-mark", character="Mara", trait="Wits")
    with t.refused("forbidden", saying="buy a mark"):
        t.buy("Mara", "Climb")
    t.grant("Mara", "Swim", 12)
    with t.refused("at-cap", "cannot-afford"):
        t.do("buy-mark", character="Mara", trait="Swim")
    t.strike(bought)
    assert (t.balance("Mara"), t.marks("Mara", "Climb")) == (9, 0)


def test_removing_a_trait_takes_its_tallies_along(game):
    t = game(MARKED + 'become = "level"\ntallies = { pass = 2 }', Climb=1)
    mark(t, "Climb", tally="pass")
    t.do("remove", character="Mara", trait="Climb", reason="Forgotten")
    assert t.trait("Mara", "Climb") is None


AGAINST_LEVEL = 'dice = "1d12"\nmust_be = "above"\ntarget = "level"\n'


def test_where_no_mark_is_needed_every_trait_on_the_sheet_is_rolled_for(game):
    t = game(ROLLED + AGAINST_LEVEL + "enough = 0", Climb=4)
    assert develop(t, Climb=5).details["dice"] == {"Mara": {"Climb": 5}}
    assert (t.level("Mara", "Climb"), t.trait("Mara", "Swim")) == (5, None)
    innate = game(ROLLED.replace("cap = 12", "everyone = true") + AGAINST_LEVEL + "enough = 0")
    assert sorted(develop(innate).details["dice"]["Jun"]) == ["Climb", "Swim"]


@pytest.mark.parametrize(("level", "die", "after"), [(6, 6, 4), (1, 1, 0), (12, 3, 10), (12, 12, 12), (6, 7, 7)])
def test_a_failed_roll_may_cost_levels_also_at_the_cap(game, level, die, after):
    t = game(ROLLED + AGAINST_LEVEL + "always = 12\ngain_otherwise = -2", Climb=level)
    mark(t, "Climb")
    notices = develop(t, Climb=die).notices
    assert t.level("Mara", "Climb") == after
    assert notices == ([] if after == level else [f"Mara's Climb {'rises' if after > level else 'falls'} to {after}"])
