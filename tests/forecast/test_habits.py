"""What a forecast learns from the log, what it keeps from players, and its limits."""

import pytest

from hardwon import games
from hardwon.forecast.odds import ASSUMED_TEST
from hardwon.forecast.runner import Runner, new_pool
from hardwon.ledger import samples
from hardwon.ledger.campaign import Campaign
from hardwon.ledger.forecasts import predictions
from hardwon.ledger.forecasts.pace import pace
from tests.table import Table

HERE = Runner()


@pytest.fixture
def mara(new_table):
    t = new_table("wanderstar")
    t.veteran("Mara", 0, {"Piloting": "Expert", "Wanted": {"kind": "bane"}}, player="Sam")
    return t


def means(t, character="Mara", sessions=3, **asked):
    return [each.mean for each in t.forecast(character, sessions, runs=20, seed=1, **asked).earned]


def session(t, *outcomes, trait="Piloting", **fields):
    t.start()
    rolled = [t.roll("Mara", trait, outcome, **fields) for outcome in outcomes]
    t.end()
    return rolled


def test_without_a_past_it_states_its_defaults(mara):
    assert mara.forecast("Mara", runs=1).assumed == [
        "Mara attends every session. The log has none of its own to learn from, so defaults stand in.",
        "Piloting: 2 rolls a session, 83% success (exact odds).",
        f"The odds assume 2D6 plus the rank against 8. {ASSUMED_TEST}",
        "No awards.",
        "Nothing is bought meanwhile.",
    ]


def test_awards_and_banes_recur_but_not_what_came_before_the_first_session(mara):
    mara.award("Mara", 100)
    mara.start()
    mara.do("invoke-bane", character="Mara", trait="Wanted")
    mara.award("Mara", 2)
    mara.end()
    mara.award("Mara", "1/2")
    assert means(mara) == [4.5, 9, 13.5]
    mara.do("remove-bane", character="Mara", trait="Wanted")
    assert means(mara) == [3.5, 7, 10.5]


def test_the_log_outweighs_the_odds_from_ten_rolls_on(mara):
    rolled = session(mara, *["success"] * 5, *["failure"] * 5)
    assert "Piloting: 10 rolls a session, 50% success (from 10 in the log)." in mara.forecast("Mara", runs=1).assumed
    mara.strike(rolled[0])
    mara.amend(rolled[1], practice=True)
    assert "Piloting: 8 rolls a session, 83% success (exact odds)." in mara.forecast("Mara", runs=1).assumed


def test_a_table_that_records_only_failures_is_taken_at_its_word(mara):
    session(mara, *["failure"] * 5)
    session(mara, *["failure"] * 5, trait="Recon")
    assert "Piloting: 2.5 rolls a session, 0% success (from 5 in the log)." in mara.forecast("Mara", runs=1).assumed


def test_two_failures_in_a_game_without_odds_do_not_rule_out_success(new_table):
    t = new_table("forbidden-lands")
    t.veteran("Mara", 5)
    session(t, "failure", "failure", trait="Lore")
    plan = t.plan("Mara", "Lore", runs=50, seed=1)
    assert "Lore: 2 rolls a session, 25% success (a guess from the 2 in the log)." in plan.assumed
    assert plan.sessions.p10 == 1


def test_a_newcomer_borrows_the_awards_of_the_others(new_table):
    t = new_table("dnd-5e")
    t.add("Perrin")
    t.start()
    t.award("Perrin", 300)
    t.end()
    t.add("Dorn")
    assert means(t, "Dorn") == [300, 600, 900]


def test_a_bonus_recurs_as_its_share(new_table):
    t = new_table("void-pirates")
    for name in ("Rex", "Ina", "Oz"):
        t.veteran(name)
    t.play()
    t.do("bonus", amount=10, reason="The freighter")
    assert means(t, "Rex")[-1] == 10


def test_a_running_course_moves_on_with_the_usual_downtime(new_table):
    t = new_table("gurps-learning")
    t.veteran("Aldo")
    t.play()
    t.do("downtime", weeks=1)
    t.do("train", character="Aldo", trait="Riding")
    assert means(t, "Aldo") == [1, 3, 4]


def test_an_open_session_counts_as_the_first_for_those_in_it(mara):
    mara.veteran("Jun")
    mara.start(present=["Mara"], number=7)
    mara.do("invoke-bane", character="Mara", trait="Wanted")
    spreads = (mara.forecast(name, 2, runs=5, rolls={}).earned for name in ("Mara", "Jun"))
    assert [[(each.session, each.mean) for each in own] for own in spreads] == [[(7, 2), (8, 3)], [(8, 1), (9, 2)]]


def test_house_rules_are_tried_beside_those_in_force(mara):
    plain = mara.forecast("Mara", runs=20, seed=3)
    tried = mara.forecast("Mara", runs=20, seed=3, rules={"session_xp": 3})
    assert tried.without == plain
    assert tried.earned[-1].mean == pytest.approx(plain.earned[-1].mean + 40)
    assert mara.rules()["session_xp"] == 1


def test_an_answer_names_the_seed_that_repeats_it(mara):
    first = mara.forecast("Mara", runs=30)
    assert mara.forecast("Mara", runs=30, seed=first.seed) == first
    assert means(mara, sessions=20) != [each.mean for each in mara.forecast("Mara", runs=20, seed=2).earned]


def test_a_players_answers_are_the_same_whatever_the_hidden_marks(new_table):
    seen = {}
    for marks in (0, 2):
        t = new_table("gurps-learning")
        t.veteran("Aldo", 0, {"Riding": {"level": 10, "marks": marks}}, player="Sam")
        asked = {"runs": 50, "seed": 1, "rolls": {"Riding": {"per_session": 1, "success": 0}}}
        for who, view in (("gm", t), ("Sam", t.as_player("Sam"))):
            seen[who, marks] = view.plan("Aldo", "Riding 11", **asked), view.forecast("Aldo", 3, **asked)
    assert seen["Sam", 0] == seen["Sam", 2]
    assert [seen["gm", marks][0].sessions.p50 for marks in (0, 2)] == [2, 1]
    assert "Hidden marks count as none." in seen["Sam", 2][0].assumed


def test_a_player_learns_nothing_of_blind_rolls(new_table):
    seen = {}
    for outcome in ("success", "failure"):
        t = new_table("gurps-learning")
        t.veteran("Mara", 0, {"Riding": 10}, player="Sam")
        session(t, *[outcome] * 10, trait="Riding", blind=True)
        seen[outcome] = [view.forecast("Mara", runs=20, seed=1) for view in (t.as_player("Sam"), t)]
    assert seen["success"][0] == seen["failure"][0]
    assert seen["success"][1] != seen["failure"][1]


@pytest.fixture(scope="module")
def two_processes():
    with new_pool(2) as pool:
        yield Runner(pool, 2)


@pytest.mark.parametrize("game", [*sorted({*games.names()} - {*games.shipped_files()}), "forbidden-lands"])
def test_any_number_of_processes_gives_one_answer_and_writes_nothing(ledger, two_processes, game):
    access = samples.play(ledger._ledger, game).access
    t = Table(Campaign(access))
    before, name = (t.snapshot(), t.log()), t.party().characters[0]
    goal = max(t.options(name), key=lambda option: option.price).trait
    for question, asked in (
        (predictions.forecast, {"character": name, "sessions": 2, "runs": 160}),
        (predictions.plan, {"character": name, "goal": goal, "runs": 3}),
        (pace, {"sessions": 2, "runs": 3, "rules": {"approval": "all"}}),
    ):
        assert question(access, {**asked, "seed": 5}, two_processes) == question(access, {**asked, "seed": 5}, HERE)
    assert (t.snapshot(), t.log()) == before


def test_processes_can_be_asked_for_in_python(mara):
    assert mara.forecast("Mara", 2, 120, seed=1, processes=2) == mara.forecast("Mara", 2, 120, seed=1)


def test_progress_only_rises_and_comes_to_its_end(mara):
    told = []
    asked = {"character": "Mara", "sessions": 1, "runs": 100, "rules": {"session_xp": 2}}
    predictions.forecast(mara._access, asked, Runner(progress=told.append))
    assert told == [0.25, 0.5, 0.75, 1]


@pytest.mark.parametrize(
    ("asked", "code", "saying"),
    [
        ({"runs": 10_001}, "invalid", "runs"),
        ({"runs": 0}, "invalid", "runs"),
        ({"sessions": 501}, "invalid", "sessions"),
        ({"sessions": 500, "runs": 10_000}, "invalid", "Ask for at most 5,000 runs."),
        ({"seed": "lucky"}, "invalid", "seed"),
        ({"processes": 0}, "invalid", "processes"),
        ({"rolls": {"Piloting": {"per_session": 101}}}, "invalid", "per_session"),
        ({"rolls": {"Piloting": {"success": 50}}}, "invalid", "success"),
        ({"rolls": {"Piloting": {}, "piloting": {}}}, "invalid", "twice"),
        ({"rolls": {"Wanted": {}}}, "invalid", "not rolled"),
        ({"rolls": {"Pilotin": {}}}, "unknown", "Did you mean Piloting?"),
        ({"rules": {"session_exp": 2}}, "invalid", "Did you mean session_xp?"),
    ],
)
def test_what_is_wrong_or_past_a_limit_is_refused(mara, asked, code, saying):
    with mara.refused(code, saying=saying):
        mara.forecast("Mara", **asked)


def test_the_retired_have_no_future(mara):
    mara.do("retire", character="Mara")
    with mara.refused("wrong-time"):
        mara.forecast("Mara")
