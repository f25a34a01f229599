"""The party's pace, and its chart."""

from xml.etree import ElementTree

import pytest

from hardwon.ledger.forecasts import charts, has_pace


@pytest.fixture
def warband(new_table):
    """Sessions 11 to 13. Nix misses two, and Kael came with 25 XP earned."""
    t = new_table("wrath-and-glory")
    t.add("Kael", opening={"balance": 0, "earned": 25}, player="Sam")
    t.add("Verity")
    t.add("Nix")
    for number, present in ((11, None), (None, ["Kael", "Verity"]), (None, ["Kael", "Verity"])):
        t.start(number=number, present=present)
        t.end()
    return t


def past(pace):
    return {each.character: [(at.session, at.earned) for at in each.past] for each in pace.characters}


def test_points_past_and_to_come(warband):
    warband.veteran("Late")
    pace = warband.pace(sessions=2, runs=5)
    assert past(pace) == {
        "Kael": [(10, 25), (11, 35), (12, 45), (13, 55)],
        "Verity": [(10, 0), (11, 10), (12, 20), (13, 30)],
        "Nix": [(10, 0), (11, 10), (12, 10), (13, 10)],
        "Late": [(13, 0)],
    }
    assert [(each.session, each.p50) for each in pace.characters[0].coming] == [(14, 65), (15, 75)]


def test_the_past_follows_corrections_and_holds_what_an_open_session_has_brought(warband):
    second_start = [each.entry for each in warband.log() if each.action == "start-session"][1]
    warband.award("Nix", 2, before=second_start)
    warband.strike(warband.award("Nix", 50))
    warband.start(present=["Nix"])
    warband.award("Nix", 1)
    pace = warband.pace(sessions=3, runs=5)
    assert past(pace)["Nix"] == [(10, 0), (11, 12), (12, 12), (13, 13)]
    assert {each.coming[-1].session for each in pace.characters} == {16}


def test_only_who_trails_the_others_is_behind(warband):
    warband.veteran("Late")
    behind = {each.character: each.behind for each in warband.pace(sessions=3, runs=60, seed=1).characters}
    expected = "20 XP behind the others now, and likely 40 behind by session 16."
    assert behind == {"Kael": None, "Verity": None, "Nix": expected, "Late": None}


def test_an_absent_character_goes_on_at_its_own_attendance(warband):
    nix = warband.pace(sessions=6, runs=200, seed=1).characters[2]
    assert (nix.attendance, nix.coming[-1].mean) == (pytest.approx(1 / 3), pytest.approx(10 + 20, abs=3))
    assert "attends 33% of the sessions" in nix.assumed[0]


def test_each_tables_points_count_with_its_own_session(new_table):
    t = new_table("wrath-and-glory")
    for name in ("Kael", "Nix"):
        t.veteran(name)
        t.start(table=f"{name}'s", present=[name])
    t.end(table="Kael's")
    t.end(table="Nix's", quality="great")
    assert past(t.pace(runs=2)) == {"Kael": [(0, 0), (1, 10), (2, 10)], "Nix": [(1, 0), (2, 12)]}


def test_it_is_offered_only_to_a_gm_in_a_game_with_points(new_table, warband):
    tables = warband, warband.as_player("Sam"), new_table("call-of-cthulhu")
    assert [has_pace(each._access) for each in tables] == [True, False, False]


def test_the_next_rank_and_tier_with_and_without_a_house_rule(warband):
    pace = warband.pace(runs=5, rules={"session_xp": {"standard": 5}})
    steps = [{step.goal: step.sessions.p50 for step in side.characters[0].milestones} for side in (pace, pace.without)]
    assert steps == [{"Rank 3 (Champion)": 5, "Tier 2": 9}, {"Rank 3 (Champion)": 3, "Tier 2": 5}]


@pytest.mark.parametrize(
    ("game", "goals"),
    [("void-pirates", ["Level 2", "Threat 1"]), ("dungeon-world", ["Level 2"]), ("wanderstar", [])],
)
def test_each_game_has_its_own_milestones(new_table, game, goals):
    t = new_table(game)
    t.veteran("Ada")
    assert [step.goal for step in t.pace(runs=2).characters[0].milestones] == goals


def test_it_is_for_the_gm(warband):
    with warband.refused("not-allowed"):
        warband.as_player("Sam").pace()


def test_the_chart_draws_every_character_on_one_scale_and_keeps_names_as_text(warband):
    warband.do("rename", character="Nix", name="<b>Nix</b> & co")
    svg = ElementTree.fromstring(charts.pace_chart(warband.pace(sessions=2, runs=5)).for_a_file())
    panels = svg.findall("{*}g")
    assert [panel.find("{*}text").text for panel in panels] == ["Kael", "Verity", "<b>Nix</b> & co"]
    kael, verity, nix = (float(panel.find("{*}circle").get("cy")) for panel in panels)
    assert (nix - verity) / (verity - kael) == pytest.approx((30 - 10) / (55 - 30), abs=0.01)


def test_a_party_with_nothing_to_show_still_has_a_chart(new_table):
    t = new_table("call-of-cthulhu")
    assert "Nobody is in play." in charts.pace_chart(t.pace()).for_a_file()
    t.add("Edith")
    assert "Edith has earned 0" in charts.pace_chart(t.pace(sessions=1, runs=1)).for_a_file()
