"""From a goal to its purchases and its wait."""

import pytest

from hardwon.forecast import parameters
from hardwon.forecast.goal_parsing import GoalText


def steps(plan):
    return [(step.trait, step.to, step.price) for step in plan.steps]


def lacks(plan):
    return [sorted(reason.code for reason in step.reasons) for step in plan.steps]


@pytest.fixture
def kael(new_table):
    t = new_table("wrath-and-glory")
    t.veteran("Kael", 7, {"Toughness": 3})
    return t


@pytest.mark.parametrize(
    "goal",
    [
        {"Toughness": 5, "Stealth": 2},
        {"stealth": "2", "TOUGHNESS": {"level": 5}},
        "Toughness 5 and Stealth 2",
        " stealth to 2,  toughness=5.",
        "Toughness: 5; and Stealth2",
    ],
)
def test_a_goal_is_read_as_people_write_it(kael, goal):
    plan = kael.plan("Kael", goal, runs=5)
    assert steps(plan) == [("Toughness", 4, 10), ("Toughness", 5, 15), ("Stealth", 1, 2), ("Stealth", 2, 4)]
    assert (plan.goal, plan.cost, plan.short, plan.sessions.p50) == ("Toughness 5 and Stealth 2", 31, 24, 3)


def test_following_a_plan_costs_what_it_said_and_takes_as_long(kael):
    plan = kael.plan("Kael", "Demanding Patron and Wounds 9", runs=5)
    for _ in range(plan.sessions.p50):
        assert not kael.derived("Kael")["can_ascend"]
        kael.play()
    for step in plan.steps:
        kael.do(step.action, **step.fields)
    derived = kael.derived("Kael")
    assert (kael.sheet("Kael").spent, derived["tier"], derived["max_wounds"]) == (plan.cost, 2, 9)
    assert [step.trait for step in plan.steps] == [*["Persuasion"] * 3, "Demanding Patron", *["Toughness"] * 2]


@pytest.mark.parametrize(
    ("goal", "expected", "sessions"),
    [
        ("Tier 2", [("Back From The Brink", 2, 20)], 10),
        ({"Tier": 3}, [("Back From The Brink", 3, 30)], 10),
        ("Stay the course 4", [("Stay The Course", 4, 40)], 10),
        ("Wealth 3", [("Back From The Brink", 3, 30)], 10),
        ("Rank 2", [], 4),
        ("Champion", [], 8),
        ("Rank 3 (Champion)", [], 8),
        ("XP in this Tier 25", [], 3),
        ("balance 30", [], 3),
        ("Toughness", [("Toughness", 4, 10)], 1),
        ("Toughness 2", [], 0),
        ({"Hardy": {"kind": "talent", "price": 30}}, [("Hardy", None, 30)], 3),
        (GoalText("Hatred 2", "talent", "20"), [("Hatred 2", None, 20)], 2),
        (GoalText("Cooking 2", "skill"), [("Cooking", 1, 2), ("Cooking", 2, 4)], 0),
    ],
)
def test_wrath_and_glory_goals(kael, goal, expected, sessions):
    plan = kael.plan("Kael", goal, runs=5)
    assert (steps(plan), plan.sessions.p10, plan.sessions.p90) == (expected, sessions, sessions)


@pytest.mark.parametrize(
    ("goal", "code", "saying"),
    [
        ("Toughness 9", "at-cap", "no higher than 8"),
        ("Tier 6", "at-cap", "no higher than 5"),
        ("Resolve 20", "at-cap", "No purchase takes Kael's Resolve past 7."),
        ("Stay The Course 9", "invalid", "not among the purchases"),
        ("Tuffness 5", "unknown", "Did you mean Toughness"),
        ("Toughness high", "invalid", "whole number"),
        ({"Hardy": {"kind": "talent"}}, "invalid", "Give its price"),
        ({"Toughness": None}, "invalid", "Give the level"),
        ("", "invalid", "from 1 to 30"),
        ("Stealth," * 40, "invalid", "too long"),
        (["Toughness"], "invalid", "maps each trait"),
    ],
)
def test_a_goal_that_cannot_be_reached_says_why(kael, goal, code, saying):
    with kael.refused(code, saying=saying):
        kael.plan("Kael", goal)


def test_a_mastery_brings_the_ranks_of_the_nearer_skill(new_table):
    t = new_table("wanderstar")
    t.veteran("Mara", 15, {"Biology": "Experienced", "Survival": "Trained"})
    plan = t.plan("Mara", "Steady Hands", runs=5, rolls={})
    assert steps(plan) == [("Biology", "Professional", 10), ("Biology", "Expert", 10), ("Steady Hands", None, 20)]
    assert (lacks(plan), plan.short, plan.sessions.p50) == ([[], ["cannot-afford"], ["cannot-afford"]], 25, 25)


def test_a_mastery_waits_for_a_first_session_and_a_free_rank_saves_a_purchase(new_table):
    t = new_table("wanderstar", mark_roll={"rank_up_at": 2})
    t.add("Mara", {"Piloting": "Expert"})
    t.veteran("Jun", 0, {"Piloting": "Experienced"})
    plan = t.plan("Mara", "Threads the Needle", runs=5)
    assert (lacks(plan), plan.short, plan.sessions.p50) == ([["wrong-time"]], 0, 1)
    assert t.plan("Jun", "Piloting Expert", runs=5, rolls={"Piloting": {"success": 0}}).sessions.p90 == 2


def test_a_bane_is_bought_off_and_a_new_skill_is_named_with_its_rank(new_table):
    t = new_table("wanderstar")
    t.veteran("Mara", 4, {"Wanted, Dead and Alive": {"kind": "bane"}})
    plan = t.plan("Mara", "wanted, dead and alive", runs=5, rolls={})
    assert (plan.goal, plan.sessions.p50) == ("Wanted, Dead and Alive bought off", 6)
    assert t.plan("Mara", GoalText("Card Tricks experienced", "skill"), runs=5).goal == "Card Tricks Experienced"


def test_gurps_counts_restricted_cp_and_buys_the_attribute_first(new_table):
    t = new_table("gurps-learning")
    t.veteran("Aldo", 1, {"Broadsword": 12})
    t.award("Aldo", 3, trait="Broadsword")
    plan = t.plan("Aldo", "Broadsword 14", runs=5, rolls={})
    assert (steps(plan), plan.short, plan.sessions.p50) == ([("Broadsword", 13, 4), ("Broadsword", 14, 4)], 4, 4)
    assert steps(t.plan("Aldo", "Broadsword 14 and DX 11", runs=5)) == [("DX", 11, 20), ("Broadsword", 14, 4)]
    for goal in ("Magery", {"Magery": 1}):
        with t.refused("forbidden", saying="Magery"):
            t.plan("Aldo", goal)
    with t.refused("invalid", saying="limit of 200 purchases"):
        t.plan("Aldo", "Broadsword 5000")


def test_a_spell_brings_its_path_along(new_table):
    t = new_table("gurps-learning")
    spell = {"kind": "spell", "level": 9, "path": "Fire"}
    t.veteran("Wen", 50, {"Fire": {"kind": "path", "level": 9}, "Ignite": spell})
    plan = t.plan("Wen", "Ignite 11", runs=5)
    assert steps(plan) == [("Fire", 10, 2), ("Ignite", 10, 2), ("Fire", 11, 4), ("Ignite", 11, 4)]
    assert plan.sessions.p90 == 0


def test_twilight_steps_need_a_mark_a_teacher_and_a_rest(new_table):
    t = new_table("twilight-2000")
    t.veteran("Vera", 50, {"Recon": "D"})
    plan = t.plan("Vera", "Recon B and Sniper", runs=200, seed=1, rolls={"Recon": {"success": 1}})
    assert (steps(plan), plan.short) == ([("Recon", "C", 10), ("Recon", "B", 15), ("Sniper", None, 10)], 0)
    assert lacks(plan) == [["requirement", "wrong-time"]] * 3
    assert (plan.sessions.p10, plan.sessions.p50) == (2, 2)
    assert "A teacher of Sniper gives one lesson after each session, with 61% success." in plan.assumed


def test_habits_that_never_get_there_are_named(new_table):
    t = new_table("twilight-2000")
    t.veteran("Vera", 50)
    plan = t.plan("Vera", "Recon D", runs=2, rolls={})
    assert plan.sessions.p10 is None
    assert "within 500 sessions" in plan.reasons[0].message
    assert "succeed at Recon" in plan.reasons[1].message


def test_void_pirates_levels_and_threat_come_from_purchases(new_table):
    t = new_table("void-pirates")
    t.veteran("Rex", "5/2", {"Melee": 5, "Gunnery": 4})
    asked = {"runs": 5, "rolls": {"Melee": {"per_session": 3, "success": 1}}}
    threat = t.plan("Rex", "Threat 1", **asked)
    # 12 sessions make 38½ XP, and the last half is forgiven.
    assert (steps(threat), threat.sessions.p50) == ([("Gunnery", 5, 18), ("Melee", 6, 21)], 12)
    assert threat.steps[-1].warnings
    assert t.plan("Rex", "Level 2", **asked).cost == 18 + 21 + 21 + 24 + 24 + 27 + 27


def test_void_pirates_spend_backstory_first_and_the_rest_at_the_prices_of_play(new_table):
    t = new_table("void-pirates")
    t.add("Rex")
    plan = t.plan("Rex", "STR 12", runs=5, rolls={"Melee": {"per_session": 10, "success": 1}})
    assert (steps(plan), plan.short, plan.sessions.p50) == ([("STR", 11, 12), ("STR", 12, 30)], 30, 3)


def test_a_house_rule_on_prices_is_planned_both_ways(kael):
    plan = kael.plan("Kael", "Tier 2", runs=5, rules={"ascension": {"xp": 50}})
    assert (plan.sessions.p50, plan.without.sessions.p50) == (5, 10)
    assert kael.plan("Kael", "Tier 6", runs=5, rules={"ascension": {"highest_tier": 6}}).without is None


def test_a_distant_goal_gets_fewer_runs_unless_they_are_asked_for(kael, monkeypatch):
    monkeypatch.setattr(parameters, "QUICK_ACTIONS", 3_000)
    assert kael.plan("Kael", "Tier 2", runs=None).runs == 100
    assert kael.plan("Kael", "Tier 2", runs=150).runs == 150


GAME = """
format = 1
name = "Guild"
session_end.attendance = 1
kinds.craft = { traits = ["Smithing"], rolled = true, marks = { price = 2, become = "level", when = "session-end" } }
kinds.track = { traits = ["Renown"], levels = "none", marks = { most = 3, price = 1 } }
kinds.secret = { traits = ["Steel"], price = 1, needs = { traits = { Smithing = 2 } } }
"""


def test_in_a_game_file_a_prerequisite_grows_from_bought_marks(new_table, tmp_path):
    (tmp_path / "guild.toml").write_text(GAME, encoding="utf-8")
    t = new_table(str(tmp_path / "guild.toml"))
    t.veteran("Ada")
    plan = t.plan("Ada", "Steel 2", runs=5, rolls={})
    assert (steps(plan), lacks(plan)[0]) == ([("Steel", 1, 1), ("Steel", 2, 1)], ["cannot-afford", "requirement"])
    assert plan.needs == ["Smithing 2 can't be bought, and has to come in play."]
    assert plan.sessions.p50 == 6
    assert [step.action for step in t.plan("Ada", "Renown", runs=5).steps] == ["buy-mark"]


def test_a_level_in_a_game_file_comes_from_awards(new_table):
    t = new_table("dnd-5e")
    t.add("Perrin")
    t.play()
    t.award("Perrin", 400)
    plan = t.plan("Perrin", "level 4", runs=5)
    assert (plan.needs, plan.sessions.p50) == (["Level 4: Perrin has 400 of 2700 XP earned."], 6)
