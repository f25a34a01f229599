"""A campaign of a game file over time: corrections, house rules, and life without the file."""

import pytest

import hardwon
from hardwon import games
from hardwon.formats import toml
from tests.games.custom.files import HEAD, OTHERS, SKILLS, develop, mark, prices, rolls

TICKS = (
    "[rolls.success]\nmark = true\n" + SKILLS + '[kinds.skill.marks]\nbecome = "roll"\n'
    'dice = "1d100"\nmust_be = "above"\ntarget = "level"\ngain = "1d10"\n'
)


def test_a_campaign_and_its_export_no_longer_need_the_file(ledger, ledger_path, tmp_path):
    file = tmp_path / "mine.TOML"
    file.write_text(HEAD + SKILLS + "price = 3", encoding="utf-8")
    ledger.create("Mine", str(file)).do("add", character="Mara", opening={"balance": 10})
    file.unlink()
    with hardwon.open(ledger_path) as reopened, hardwon.open(tmp_path / "other.db") as other:
        reopened.campaign("Mine").export(tmp_path / "mine.jsonl")
        for campaign in (reopened.campaign("Mine"), other.import_campaign(tmp_path / "mine.jsonl")):
            assert campaign.do("buy", character="Mara", trait="Climb").details["price"] == 3


@pytest.mark.parametrize("name", ["Wanderstar", "Dungeon World", "custom", "../剣"])
def test_a_file_may_take_any_name(new_table, tmp_path, name):
    (file := tmp_path / "mine.toml").write_text(f'format = 1\nname = "{name}"\n[level]\nevery = 2', encoding="utf-8")
    t = new_table(file)
    t.veteran("Mara", 4)
    assert t.derived("Mara") == {"level": 3}


@pytest.mark.parametrize("file", [*games.shipped_files().values(), *OTHERS.values()], ids=lambda file: file.stem)
def test_the_printed_rules_are_the_same_game(file):
    rules = games.defined(toml.read(file)).document
    assert games.defined(toml.parse(toml.write(rules), "rules")).document == rules


def test_a_struck_roll_frees_its_place_under_the_limit(game):
    t = game(SKILLS + "[rolls.success]\nmark = true\nper_session = 1")
    t.start()
    first = t.roll("Mara", "Climb", "success")
    t.roll("Mara", "Swim", "success")
    t.strike(first)
    assert (t.marks("Mara", "Climb"), t.marks("Mara", "Swim")) == (0, 1)


def test_a_purchase_outlives_its_mark_and_its_points(game):
    t = game(SKILLS + "price = 1\nneeds = { marks = 1 }\n[rolls.success]\nmark = true\npoints = 1", balance=0)
    t.start()
    roll = t.roll("Mara", "Climb", "success")
    t.buy("Mara", "Climb")
    t.amend(roll, outcome="failure")
    assert (t.level("Mara", "Climb"), t.balance("Mara"), t.finding_codes()) == (1, -1, ["overdrawn", "unmet"])


def test_a_struck_success_takes_its_improvement_back(game):
    t = game(TICKS, Climb=40)
    t.start()
    roll = t.roll("Mara", "Climb", "success")
    t.end(dice={"Mara": {"Climb": 41, "Climb gain": 7}})
    t.strike(roll)
    assert (t.level("Mara", "Climb"), t.findings()) == (40, [])
    t.restore(roll)
    assert t.level("Mara", "Climb") == 47


@pytest.mark.parametrize("when", ["session-end", "development"])
def test_a_roll_that_falls_due_later_waits_for_the_next_end(game, when):
    t = game(TICKS + f'when = "{when}"', Climb=40)
    t.start()
    roll = t.roll("Mara", "Climb", "failure")
    t.end()
    if when == "development":
        develop(t)
    t.amend(roll, outcome="success")
    assert (t.finding_codes(), t.marks("Mara", "Climb")) == (["waiting"], 1)
    t.play(dice={"Mara": {"Climb": 90, "Climb gain": 2}})
    assert (t.findings(), t.level("Mara", "Climb"), t.marks("Mara", "Climb")) == ([], 42, 0)


def test_a_roll_that_turns_out_to_succeed_waits_only_for_its_gain(game):
    t = game(TICKS)
    level = t.grant("Mara", "Climb", 60)
    mark(t, "Climb")
    t.play(dice={"Mara": {"Climb": 50}})
    t.amend(level, level=40)
    t.start()
    assert t.preview("end-session").details["dice_needed"] == {"Mara": ["Climb gain"]}
    t.end(dice={"Mara": {"Climb gain": 3}})
    assert (t.findings(), t.level("Mara", "Climb")) == ([], 43)


def test_amended_answers_pay_again(game):
    t = game('[session_end.questions]\noath = "Did you keep your oath?"', balance=0)
    end = t.play(answers={"Mara": ["oath"]})
    t.amend(end, answers={"Mara": None, "Jun": ["oath"]})
    assert (t.balance("Mara"), t.balance("Jun")) == (0, 1)


def test_house_rules_hold_from_their_entry_on(game):
    t = game(SKILLS + "price = { base = 1, per_new_level = 2 }\n[rolls.failure]\npoints = 1", balance=20)
    t.start()
    rolls(t, "Climb", "failure")
    t.buy("Mara", "Climb")
    change = t.do("set-rules", rules={"kinds": {"Skill": {"price": {"base": 5}}}, "rolls": {"failure": {"points": 2}}})
    rolls(t, "Climb", "failure")
    assert (prices(t, "Climb", 1), t.balance("Mara")) == ([9], 11)
    t.strike(change)
    assert t.balance("Mara") == 10


def test_a_house_rule_brings_its_actions_and_old_entries_outlive_them(game):
    t = game(SKILLS + "price = 1")
    with t.refused("unknown"):
        t.do("rest")
    t.do("set-rules", rules={"kinds": {"skill": {"needs": {"rest": True}}}})
    t.do("rest")
    t.buy("Mara", "Climb")
    t.do("set-rules", rules={"kinds": {"skill": {"needs": None}}})
    assert (t.level("Mara", "Climb"), t.findings()) == (1, [])


@pytest.mark.parametrize(
    ("rules", "saying"),
    [
        ({"kinds": {"skill": {"prise": 2}}}, "kinds.skill.prise is not a key here. Did you mean price?"),
        ({"rolls": {"failure": {"except": ["Fly"]}}}, 'rolls.failure.except names "Fly"'),
        ({"name": "Other"}, "name can't be changed"),
        ({"kinds": {"skill": None}}, "Mara has Climb"),
        ({"kinds": {"skill": {"levels": ["Poor", "Fair"]}}}, "don't go that high"),
    ],
)
def test_a_house_rule_is_checked_like_the_file(game, rules, saying):
    t = game(SKILLS, Climb=3)
    with t.refused("invalid", saying=saying):
        t.do("set-rules", rules=rules)


def test_a_forecast_and_a_plan_play_by_the_file(game):
    t = game(SKILLS + "price = { per_new_level = 3 }\n[session_end]\nattendance = 2", balance=0)
    assert [each.mean for each in t.forecast("Mara", sessions=3, runs=5, seed=1).earned] == [2, 4, 6]
    plan = t.plan("Mara", {"Climb": 2}, runs=5, seed=1)
    assert (plan.cost, plan.sessions.p50) == (9, 5)
