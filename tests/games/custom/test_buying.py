"""Kinds, prices and what a purchase needs."""

import pytest

from tests.games.custom.files import SKILLS, mark, prices


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("price = 4", [4, 4, 4]),
        ('price = "1/2"', [0.5, 0.5, 0.5]),
        ("price = [3, 6, 10]\ncap = 3", [3, 6, 10]),
        ("price = [3, 6, 10]\nlowest = -1\ncap = 2", [3, 6, 10]),
        ("price = [3, 6, 10, 15]\nstart = 1\ncap = 4", [6, 10, 15]),
        ("price = { base = 1, per_new_level = 2 }", [3, 5, 7]),
        ("price = { per_present_level = 4, first = 10 }", [10, 4, 8]),
        ("price = { base = -3, per_new_level = 2 }", [0, 1, 3]),
        ("price = { bands = { 10 = 9, 3 = 7, 1 = 5 } }\nstart = 1", [5, 7, 7]),
        ('price = { per_new_level = 5 }\nlevels = ["Poor", "Fair", "Good", "Great"]', [5, 10, 15]),
    ],
)
def test_each_way_to_write_a_price(game, kind, expected):
    assert prices(game(SKILLS + kind), "Climb", 3) == expected


def test_levels_are_numbered_named_or_absent(game):
    t = game(
        SKILLS + 'price = 1\ncap = 1\n[kinds.die]\ntraits = ["Grit"]\nlevels = ["d4", "d6"]\nprice = 1\n'
        '[kinds.feat]\nlevels = "none"\nprice = 1'
    )
    for trait, level in (("Climb", 1), ("Grit", "d6")):
        t.buy("Mara", trait)
        assert t.level("Mara", trait) == level
        with t.refused("at-cap"):
            t.buy("Mara", trait)
    with t.refused("unknown"):
        t.buy("Mara", "Tough")
    t.buy("Mara", "Tough", kind="feat")
    assert (t.trait("Mara", "Tough").kind, t.level("Mara", "Tough")) == ("feat", None)
    with t.refused("duplicate"):
        t.buy("Mara", "Tough")


def test_traits_start_where_the_file_says_and_everyones_are_shown(game):
    t = game("[kinds.stat]\ntraits = { Wits = 3, Grit = 2 }\neveryone = true\nstart = 1\nprice = 1", Grit=4)
    assert {name: row.level for name, row in t.sheet("Mara").traits.items()} == {"Wits": 3, "Grit": 4}
    t.buy("Mara", "Luck", kind="stat")
    assert t.level("Mara", "Luck") == 2
    with t.refused("forbidden"):
        t.do("remove", character="Mara", trait="Wits", reason="A curse")


def test_one_trait_has_its_own_cap_price_and_needs(game):
    t = game(SKILLS + "price = 2\n[traits.swim]\ncap = 1\nprice = 9\nneeds = { traits = { Climb = 2 } }")
    with t.refused("requirement", saying="Swim 1 needs Climb 2 (Mara has 0)"):
        t.buy("Mara", "Swim")
    assert prices(t, "Climb", 2) + prices(t, "Swim", 1) == [2, 2, 9]
    with t.refused("at-cap"):
        t.buy("Mara", "Swim")


def test_a_kind_without_a_price_is_only_granted(game):
    t = game(SKILLS)
    with t.refused("forbidden"):
        t.buy("Mara", "Climb")
    t.grant("Mara", "Climb", 3)
    assert (t.level("Mara", "Climb"), t.options("Mara")) == (3, [])


@pytest.mark.parametrize(
    ("kind", "price", "status"),
    [
        ("price = 3", None, "recorded"),
        ("price = 3\njudged = true", None, "pending"),
        ("price_varies = true", 3, "pending"),
    ],
)
def test_which_of_a_players_purchases_wait(game, kind, price, status):
    assert game(SKILLS + kind).as_player("Sam").buy("Mara", "Climb", price=price).status == status


def test_a_need_counts_only_for_its_levels_and_traits(game):
    t = game(SKILLS + 'price = 1\nneeds = { from_level = 2, up_to_level = 2, only = ["Climb"], teacher = true }')
    prices(t, "Swim", 3)
    t.buy("Mara", "Climb")
    with t.refused("requirement", saying="Climb 2 needs a lesson"):
        t.buy("Mara", "Climb")
    with t.refused("forbidden"):
        t.do("lesson", character="Mara", trait="Swim")
    t.do("lesson", character="Mara", trait="Climb")
    prices(t, "Climb", 2)
    assert t.level("Mara", "Climb") == 3


def test_every_missing_need_is_named(game):
    t = game(
        SKILLS + 'price = 1\nneeds = { level = 2, title = "old hand", marks = 1, rest = true }\n'
        '[level]\nevery = 10\n[title]\nat = { "Old Hand" = 20 }',
        balance=5,
    )
    assert [reason.message for reason in t.option("Mara", "Climb").reasons] == [
        "Climb 1 needs level 2 (Mara is level 1).",
        "Climb 1 needs the title Old Hand (20 XP earned; Mara has 5).",
        "Climb 1 needs a mark on Climb.",
        "Climb 1 needs a rest, and Mara is not resting. The GM can record a rest.",
    ]
    t.award("Mara", 15)
    mark(t, "Climb")
    t.do("rest")
    assert t.option("Mara", "Climb").reasons == []


def test_a_trait_stays_within_another(game):
    t = game(SKILLS + 'price = 1\n[traits.Swim]\nneeds = { not_above = "Climb" }', Climb=2)
    prices(t, "Swim", 2)
    with t.refused("requirement", saying="Swim 3 needs Climb 3 (Mara has 2)"):
        t.buy("Mara", "Swim")


def test_a_purchase_uses_up_as_many_marks_as_its_step_takes(game):
    t = game(SKILLS + 'price = 0\nmarks = { most = 9 }\nneeds = { marks = { per_new_level = 2 }, on = "Swim" }')
    mark(t, "Swim", count=5)
    t.buy("Mara", "Climb")
    with t.refused("requirement", saying="Climb 2 needs 4 marks on Swim (Mara has 3)"):
        t.buy("Mara", "Climb")


def test_where_either_will_do_the_lesson_goes_before_the_mark(game):
    t = game(SKILLS + "price = 1\nneeds = { marks = 1, teacher = true, any = true }")
    mark(t, "Climb")
    t.do("lesson", character="Mara", trait="Climb")
    t.buy("Mara", "Climb")
    assert t.marks("Mara", "Climb") == 1
    t.buy("Mara", "Climb")
    with t.refused("requirement", saying="a mark on Climb or a lesson from a teacher"):
        t.buy("Mara", "Climb")


def test_a_refusal_says_how_to_come_by_a_mark_or_a_lesson(game):
    needs = "price = 1\nneeds = { marks = 1, teacher = true, any = true }\n"
    t = game(SKILLS + needs + "[rolls.success]\nmark = true\nup_to_level = 0", Swim=1)
    with t.refused("requirement", saying="A roll that ends in success gives a mark. The GM can record a lesson"):
        t.buy("Mara", "Climb")
    with t.refused("requirement", saying="from a teacher. The GM can record a lesson"):
        t.buy("Mara", "Swim")


def test_a_teacher_must_be_better_and_a_failed_lesson_teaches_nothing(game):
    t = game(SKILLS + "price = 1\nneeds = { teacher = true }", Climb=1)
    for teacher in ({"teacher": "Jun"}, {"teacher_level": 1}):
        with t.refused("requirement", saying="a teacher needs Climb 2"):
            t.do("lesson", character="Mara", trait="Climb", **teacher)
    t.do("lesson", character="Jun", trait="Climb", teacher="Mara", outcome="failure")
    with t.refused("requirement"):
        t.buy("Jun", "Climb")
    t.do("lesson", character="Jun", trait="Climb", teacher="Mara")
    with t.refused("duplicate"):
        t.do("lesson", character="Jun", trait="Climb")
    assert t.buy("Jun", "Climb").status == "recorded"


def test_a_rest_lasts_until_a_real_roll_or_the_next_session(game):
    t = game(SKILLS + "price = 1\nneeds = { rest = true }")
    t.play(rest=True)
    t.buy("Mara", "Climb")
    t.start()
    with t.refused("wrong-time"):
        t.buy("Mara", "Climb")
    t.do("rest")
    t.roll("Mara", "Swim", "success", practice=True)
    t.roll("Jun", "Swim", "success")
    assert [t.derived(name)["resting"] for name in ("Mara", "Jun")] == [True, False]


def test_spending_waits_for_the_gm_and_for_the_sessions_end(game):
    t = game('spending_starts = "closed"\n' + SKILLS + "price = 1\nneeds = { between_sessions = true }")
    with t.refused("wrong-time", saying="Spending is closed"):
        t.buy("Mara", "Climb")
    t.do("spending", open=True)
    t.start()
    with t.refused("wrong-time", saying="the session to be over"):
        t.buy("Mara", "Climb")
    t.end()
    assert t.buy("Mara", "Climb").status == "recorded"


def test_building_with_points_needs_no_play(game):
    needy = SKILLS + "price = 4\nneeds = { marks = 1, teacher = true, rest = true }"
    t = game("creation_points = 10\n" + needy)
    t.add("Oz")
    t.buy("Oz", "Climb")
    assert (t.balance("Oz"), t.sheet("Oz").earned, t.balance("Mara")) == (6, 0, 100)
    t = game(needy)
    t.add("Oz")
    t.award("Oz", 4)
    with t.refused("requirement", "wrong-time"):
        t.buy("Oz", "Climb")


def test_the_first_special_price_that_is_met_is_paid_and_uses_up_its_lesson(game):
    t = game(
        SKILLS + "price = 9\nspecial_prices = [{ teacher = true, price = 1 }, { traits = { Swim = 1 }, price = 5 }]"
    )
    assert prices(t, "Climb", 1) + prices(t, "Swim", 1) == [9, 9]
    t.do("lesson", character="Mara", trait="Climb")
    assert t.option("Mara", "Climb").price == 1
    assert prices(t, "Climb", 2) == [1, 5]
