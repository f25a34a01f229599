"""What rolls and the session's end give, and the levels and titles that follow."""

import pytest

from hardwon.core.action import actions_of
from tests.games.custom.files import SKILLS, rolls

QUESTIONS = """
[session_end]
attendance = 1
questions = { oath = "Did you keep your oath?", risk = { ask = "Did you take a risk?", points = 2 } }
group_questions = { won = { ask = "Did you win?", points = 10 } }
"""


def test_a_game_has_its_own_outcomes_and_every_table_that_fits_pays(game):
    t = game(
        'outcomes = ["Strong hit", "Weak hit", "Miss"]\n' + SKILLS + "[rolls]\nmiss = { points = 2 }\n"
        'trouble = { outcomes = ["weak-hit", "miss"], points = 0.5 }',
        balance=0,
    )
    t.start()
    balances = [
        t.roll("Mara", "Climb", outcome) and t.balance("Mara") for outcome in ("strong_hit", "weak hit", "MISS")
    ]
    assert balances == [0, 0.5, 3]
    t.roll("Mara", "Climb", "miss", practice=True)
    assert t.balance("Mara") == 3
    with t.refused("invalid", saying="Strong hit, Weak hit or Miss"):
        t.roll("Mara", "Climb", "failure")


@pytest.mark.parametrize(
    ("limit", "paid"),
    [
        ("", ["Climb", "Swim", "Wits"]),
        ('except = ["climb"]', ["Swim", "Wits"]),
        ('only = ["Swim"]', ["Swim"]),
        ('kinds = ["stat"]', ["Wits"]),
        ("from_level = 1", ["Climb"]),
        ("up_to_level = 1", ["Swim", "Wits"]),
    ],
)
def test_exceptions_by_trait(game, limit, paid):
    t = game(SKILLS + f'[kinds.stat]\ntraits = ["Wits"]\nrolled = true\n[rolls.failure]\npoints = 1\n{limit}', Climb=2)
    t.start()
    assert [trait for trait in ("Climb", "Swim", "Wits") if t.roll("Mara", trait, "failure").changes] == paid


def test_limits_count_for_each_character_and_session(game):
    t = game(SKILLS + "[rolls.failure]\npoints = 1\nper_session = 3\nper_trait = 2", balance=0)
    for session in (1, 2):
        t.start()
        rolls(t, "Climb", *["failure"] * 3)
        assert t.balance("Mara") == 3 * session - 1
        rolls(t, "Swim", "failure", "failure")
        t.roll("Jun", "Climb", "failure")
        t.end()
    assert (t.balance("Mara"), t.balance("Jun")) == (6, 2)


def test_a_mark_that_is_there_already_does_not_use_up_the_limit(game):
    t = game(SKILLS + "[rolls.success]\nmark = true\nper_session = 2")
    t.start()
    rolls(t, "Climb", "success", "success")
    rolls(t, "Swim", "success")
    assert (t.marks("Mara", "Climb"), t.marks("Mara", "Swim")) == (1, 1)


def test_attendance_and_questions_pay_those_present_once(game):
    t = game(QUESTIONS, balance=0)
    t.veteran("Away")
    t.start(present=["Mara", "Jun"])
    with t.refused("invalid", saying="oath or risk"):
        t.end(answers={"Mara": ["won"]})
    with t.refused("wrong-time"):
        t.end(answers={"Away": ["oath"]})
    t.end(answers={"Mara": ["oath", "Risk", "risk"]}, events=["won"])
    assert [t.balance(name) for name in ("Mara", "Jun", "Away")] == [14, 11, 0]
    assert "Did you take a risk?" in [line.text for line in t.why("Mara")]


@pytest.mark.parametrize(("yeses", "points"), [([], 1), (["oath"], 4), (["oath", "risk"], 6)])
def test_points_by_the_number_of_yeses(game, yeses, points):
    t = game(QUESTIONS + "points_by_yeses = [3, 5]", balance=0)
    t.play(answers={"Mara": yeses}, events=["won"] if len(yeses) == 2 else [])
    assert t.balance("Mara") == points


def test_the_guided_end_and_the_actions_are_those_that_the_file_uses(game):
    def offered(t):
        with t._access.reading() as history:
            actions = actions_of(history.state.game)
            extras = {"mark", "buy-mark", "develop", "rest", "lesson"} & set(actions)
            return [prompt.field for prompt in actions["end-session"].prompts(history.state)], extras

    assert offered(game(SKILLS)) == ([], set())
    everything = (
        SKILLS + "price = 1\nneeds = { rest = true, teacher = true }\n"
        'marks = { become = "roll", when = "development", gain = "1d4", price = 1 }' + QUESTIONS
    )
    assert offered(game(everything)) == (
        ["answers", "events", "develop", "dice", "rest"],
        {"mark", "buy-mark", "develop", "rest", "lesson"},
    )


def test_a_level_by_points_spent_and_a_title_by_points_earned(game):
    t = game(
        'currency = "Karma"\n[level]\ncounts = "spent"\nevery = 5\nstart = 0\ncap = 2\n'
        "[title]\nat = { Hero = 30, Known = 10 }",
        balance=0,
    )
    assert t.derived("Mara") == {"level": 0, "title": None}
    assert "Mara reaches the title Known" in t.award("Mara", 29).notices
    assert t.do("charge", character="Mara", amount=9, reason="A bribe").notices == ["Mara reaches level 1"]
    assert [(bar.label, bar.have, bar.need) for bar in t.sheet("Mara").progress] == [
        ("Karma toward level 2", 9, 10),
        ("Karma toward Hero", 29, 30),
    ]
    t.do("charge", character="Mara", amount=20, reason="A ship")
    assert t.derived("Mara") == {"level": 2, "title": "Known"}


def test_a_veteran_has_earned_what_it_has_unless_told_otherwise(game):
    t = game("creation_points = 5\n[level]\nat = [0, 10, 20]", balance=15)
    t.add("Oz", opening={"balance": 3, "earned": 20})
    assert [t.derived(name)["level"] for name in ("Mara", "Oz")] == [2, 3]


def test_a_meter_starts_afresh_in_each_session(game):
    t = game("meters = { luck = 3 }")
    t.start()
    t.do("adjust", character="Mara", meter="luck", by=-2)
    assert t.derived("Mara")["luck"] == 1
    t.end()
    t.start()
    assert t.derived("Mara")["luck"] == 3
