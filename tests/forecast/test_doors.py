"""The same answers at the command line, over HTTP and on the pages."""

import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event
from xml.etree import ElementTree

import pytest

from hardwon.web import simulations
from tests.web.pages.reader import arrive


@pytest.fixture
def t(new_table):
    table = new_table("wrath-and-glory")
    table.veteran("Kael", 7, {"Toughness": 3}, player="Sam")
    return table


def test_the_commands_give_what_python_gives(sh, new_table):
    t = new_table("wanderstar")
    t.veteran("Mara", 0, {"Piloting": "Expert"})
    rolls = {"Piloting": {"per_session": 1.5, "success": 0.25}}
    for line, answer in {
        "forecast Mara --roll Piloting=1.5@25%": t.forecast("Mara", runs=9, seed=1, rolls=rolls),
        "plan Mara Threads the Needle --roll none": t.plan("Mara", "Threads the Needle", 9, 1, rolls={}),
        "plan Mara Recon=Trained Network=Trained": t.plan("Mara", "Recon, Network", 9, 1),
        "plan Mara Lucky --kind boon": t.plan("Mara", {"Lucky": {"kind": "boon"}}, 9, 1),
        "pace --set session_xp=2": t.pace(runs=9, seed=1, rules={"session_xp": 2}),
    }.items():
        assert sh.json(f"{line} --runs 9 --seed 1") == answer.model_dump(mode="json"), line


def test_the_commands_show_both_sides_and_draw_a_chart(sh, t):
    trying = "--runs 5 --set session_xp.standard=4"
    assert re.search(r"Time +6 sessions +3 sessions", sh(f'plan Kael "Toughness 5 and Stealth 2" {trying}'))
    assert re.search(r"20 +80 +80.0 +200 +200.0", sh(f"forecast Kael {trying}"))
    assert "Rank 2 (Veteran): 4 sessions" in sh("pace --runs 5 --svg pace.svg")
    assert "Kael has earned 0 XP, and 100 by session 10." in ElementTree.parse("pace.svg").find("{*}title").text
    assert "no higher than 8" in sh("plan Kael Toughness 9", status=1)


def test_a_rule_that_is_set_replaces_that_of_the_file(sh, t):
    Path("house.toml").write_text("session_xp.standard = 4\nranks.xp = [0, 10, 20]")
    tried = sh.json("pace --runs 5 --seed 1 --rules house.toml --set session_xp.standard=5 --set ranks.xp=0,30,60")
    rules = {"session_xp": {"standard": 5}, "ranks": {"xp": [0, 30, 60]}}
    assert tried == t.pace(runs=5, seed=1, rules=rules).model_dump(mode="json")


@pytest.mark.parametrize("line", ["forecast Kael", "pace"])
def test_a_chart_is_never_drawn_over_the_ledger(sh, t, ledger_path, line):
    assert "is the ledger itself" in sh(f"{line} --runs 5 --svg {ledger_path.as_posix()}", status=1)
    assert sh.json("sheet Kael")["balance"] == 7


def test_the_guides_commands_run_in_order(sh):
    guide = (Path(__file__).parents[2] / "docs/forecasts.md").read_text(encoding="utf-8")
    lines = re.findall(r"^hardwon (.*)$", guide, re.MULTILINE)
    assert lines
    for line in lines:
        sh(line + " --runs 5" * line.startswith(("plan", "forecast", "pace")))


def test_the_api_gives_what_python_gives_with_the_callers_rights(server, t):
    gm, sam = server.api(t, "Gale", gm=True), server.api(t, "Sam")
    asked = {"character": "Kael", "runs": 5, "seed": 1, "rolls": {"Stealth": {"per_session": "1/3", "success": 0.5}}}
    assert sam.post("forecast", json=asked).json() == t.forecast(**asked).model_dump(mode="json")
    asked["goal"] = {"Toughness": 5}
    assert sam.post("plan", json=asked).json() == t.plan(**asked).model_dump(mode="json")
    assert gm.post("pace", json={"runs": 5, "seed": 1}).json() == t.pace(runs=5, seed=1).model_dump(mode="json")
    assert sam.post("pace", json={}).status_code == 403
    assert gm.post("pace?as_player=Sam", json={}).status_code == 403
    assert sam.post("plan", json={**asked, "runs": 10_001}).json()["reasons"][0]["code"] == "invalid"


def test_the_table_plays_on_while_a_forecast_runs(server, t, monkeypatch):
    begun, played, count = Event(), Event(), simulations.Runner.count

    def held_up(*arguments):
        begun.set()
        played.wait(20)
        return count(*arguments)

    monkeypatch.setattr(simulations.Runner, "count", held_up)
    gm, sam = server.api(t, "Gale", gm=True), server.api(t, "Sam")
    with ThreadPoolExecutor() as beside:
        forecast = beside.submit(sam.post, "forecast", json={"character": "Kael", "runs": 5, "sessions": 1})
        assert begun.wait(20)
        assert gm.post("actions", json={"do": "set-rules", "rules": {"session_xp": {"standard": 1}}}).is_success
        assert not forecast.done()
        played.set()
        assert forecast.result().json()["earned"][0]["mean"] == 10


def test_a_purchase_out_of_reach_links_to_its_plan(server, t):
    sam = arrive(server.client(), server.link(t, "Sam"))
    kael = f"/c/{t.id}/characters/Kael"
    plan = sam.open(f"{kael}/buy").follow("Plan for Toughness").text
    assert "Toughness 4 Time 1 session Cost 10 XP Short 3 XP" in plan
    assert "Sessions: 100% standard." in plan
    assert "20 200" in sam.open(f"{kael}/forecast").text
    assert 'no trait or number called "<i>Luck"' in sam.open(f"{kael}/plan?goal=<i>Luck").text
    assert sam.open(f"/c/{t.id}/pace").status == 403


def test_the_gm_tries_a_house_rule_and_then_adopts_it(server, t):
    gale, entries = arrive(server.client(), server.link(t, "Gale", gm=True)), len(t.log())
    review = gale.open(f"/c/{t.id}/rules").press("Review", as_toml="session_xp.standard = 20")
    pace = review.press("Forecast with and without")
    assert "XP by session 10 200 100 Rank 2 (Veteran) 2 sessions 4 sessions" in pace.text
    plan = pace.press("Plan for a goal").press("Plan", goal="Tier 2")
    assert "Time 5 sessions 10 sessions" in plan.text
    assert plan.press("Change").values("session_xp.standard") == ["20"]
    assert len(t.log()) == entries
    plan.press("Adopt")
    assert t.rules()["session_xp"]["standard"] == 20
