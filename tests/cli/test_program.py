import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

import hardwon
from hardwon import games
from hardwon.cli import catalog
from hardwon.cli.program import program
from hardwon.ledger import samples
from hardwon.ledger.open_ledger import OpenLedger


def process(sh, *args, **env):
    env = {**os.environ, "HARDWON_DB": sh.env["HARDWON_DB"], **env}
    return subprocess.Popen([sys.executable, *args], env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE)


@pytest.mark.parametrize(
    "line",
    [
        "--help",
        "help",
        "help roll",
        "roll -h",
        "lesson --help",
        "quote -h",
        "games",
        "campaigns",
        "rules --game wanderstar",
    ],
)
def test_some_commands_need_no_ledger_and_make_none(sh, line):
    assert sh(f"--db new/ledger.db {line}")
    assert not Path("new").exists()


@pytest.mark.parametrize("line", ["party", "roll Mara Piloting --tn 8", "export out.jsonl"])
def test_the_others_say_how_to_begin(sh, line):
    assert "hardwon new" in sh(f"{line} --db new/ledger.db", status=1)
    assert not Path("new").exists()


def test_help_follows_the_campaigns_game(crew):
    crew("new Kalisz --game twilight-2000")
    assert "invoke-bane" in crew('--campaign "deep six" --help')
    assert "set-morale" in crew("--help --campaign=Kalisz")
    assert "--moral-code" in crew("add --help --campaign Kalisz")
    ending = crew("end-session --help --campaign Kalisz")
    assert "victory" in ending
    assert "--before" not in ending


def test_one_of_several_campaigns_must_be_named(crew):
    assert "--campaign" in crew("new Kalisz --game twilight-2000")
    assert "Deep Six and Kalisz" in crew("party", status=1)
    crew("add Vera --moral-code Mercy --campaign Kalisz")
    crew.env["HARDWON_CAMPAIGN"] = "kalisz"
    assert crew.json("party")["characters"] == ["Vera"]


def test_a_name_in_a_command_to_paste_stays_a_name(crew):
    assert """--campaign '$(date) "II"' to""" in crew(["new", '$(date) "II"', "--game", "wanderstar"])


def test_a_file_that_is_no_ledger(sh):
    Path("notes.txt").write_text("Remember the dice.\n" * 20)
    assert "not a Hardwon ledger" in sh("--db notes.txt party", status=1)
    assert "start-session" in sh("--db notes.txt --help")


@pytest.mark.parametrize(
    ("line", "status", "codes"),
    [
        ("--json sheet Nobody", 1, ["unknown"]),
        ("start-session --json", 1, ["wrong-time"]),
        ("roll Mara --json", 2, ["invalid"]),
        ("shet --json", 2, ["invalid"]),
        ("party --json --db missing.db", 1, ["unknown"]),
    ],
)
def test_a_refusal_is_json_too(crew, line, status, codes):
    assert crew.refusal(line, status) == codes


def test_every_command_with_a_result_takes_json():
    plain = [
        name for name in catalog.fixed_names() if "as_json" not in {each.name for each in catalog.fixed(name).params}
    ]
    assert set(plain) <= {"completion", "serve"}


def test_tokens_for_a_script(crew):
    assert crew.json("token Sam")["token"].isalnum()
    holders = crew.json("token --list")
    assert [holder["name"] for holder in holders] == ["Sam"]
    assert crew.json("token sam --revoke") == holders


def test_an_export_comes_back_whatever_it_is_called(crew):
    crew("export backup")
    assert "already" in crew("import backup", status=1)
    assert "--dry-run" in crew("import backup --db other.db --dry-run", status=2)
    crew("import backup --db other.db")
    assert crew.json("log --db other.db") == crew.json("log")


def test_an_export_never_replaces_the_ledger(crew):
    assert "ledger itself" in crew(["export", crew.env["HARDWON_DB"]], status=1)
    assert len(crew.json("log")) == 4


def test_text_is_shown_as_typed_and_never_steers_the_terminal(crew):
    shown = [crew(["award", "1", "[bold]{0}%s \x1b]0;title\x07\x9b2J\r\u202e"]), crew("log"), crew("why Mara")]
    for text in shown:
        assert r"[bold]{0}%s \x1b]0;title\x07\x9b2J\r\u202e" in text
    assert "\x07" not in crew(["sheet", "Mara", "\x07"], status=2) + crew(["\x07"], status=2)


def test_house_rules_steer_neither_help_nor_a_printed_file(unit):
    unit(["set-rules", "--set", "questions.\u202eodd=Why\u202e"])
    assert "\u202e" not in unit("end-session --help") + unit("rules")
    assert tomllib.loads(unit("rules")) == unit.json("rules")


def test_options_come_affordable_first_with_reasons_for_the_rest(crew):
    ready, _, barred = crew("options Jun").partition("Not yet")
    assert "Recon" in ready
    assert "Field Miracle" in barred
    assert "wait until this one has ended" in barred
    assert {each["kind"] for each in crew.json("options Jun --now")} == {"skill"}


def test_options_that_differ_only_in_name_are_told_once_after_the_nearest(unit):
    unit("roll Vera Recon success")
    shown = unit("options Vera")
    assert shown.count("successful lesson in") == 1
    assert shown.index("Recon B costs 15") < shown.index("must first")
    assert all(option["trait"] in shown for option in unit.json("options Vera"))
    assert [option["trait"] for option in unit.json("options Vera snip")] == ["Sniper"]


def test_a_warning_on_many_options_is_a_footnote(sh):
    sh("new Comet --game void-pirates")
    sh("add Rex --set Melee=4 --set Gunnery=3 --set Recon=3 --balance 9")
    (warning,) = sh.json("options Rex Athletics")[0]["warnings"]
    assert sh("options Rex").count(warning) == 1


def test_why_heads_with_the_figure_that_it_explains(unit):
    assert unit("why vera hit-capacity").startswith("Vera  Hit capacity 4\n")
    assert unit("why vera recon").startswith("Vera  Recon C\n")


def test_the_log_is_whole_unless_asked(crew):
    with hardwon.open(crew.env["HARDWON_DB"]) as ledger:
        for number in range(30):
            ledger.campaign("Deep Six").do("award", amount=1, reason=f"Deed {number}")
    assert len(crew("log").splitlines()) == 34
    assert [entry["entry"] for entry in crew.json("log --last 2")] == [33, 34]


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("inv", ["invoke-bane"]),
        ("roll m", ["Mara"]),
        ("roll Mara clo", ["Close Quarters"]),
        ("roll Mara Recon f", ["failure"]),
        ("invoke-bane Mara wa", ["Wanted"]),
        ("adjust Mara ", ["momentum"]),
        ("award 1 x --characters J", ["Jun"]),
        ("why Jun eng", ["Engineering"]),
        ("--campaign d", ["Deep Six"]),
        ("--db missing.db sheet ", []),
    ],
)
def test_completion(crew, monkeypatch, typed, offered):
    monkeypatch.setenv("HARDWON_DB", crew.env["HARDWON_DB"])
    *words, last = typed.split(" ")
    assert [item.value for item in ShellComplete(program, {}, "hardwon", "").get_completions(words, last)] == offered


def test_the_demo_plays_every_game_and_leaves_the_ledger_alone(crew):
    before = Path(crew.env["HARDWON_DB"]).read_bytes()
    assert crew("demo").count("A correction") == len(games.names())
    assert Path(crew.env["HARDWON_DB"]).read_bytes() == before
    assert [each["name"] for each in crew.json("campaigns")] == ["Deep Six"]


def test_a_demo_repeats_with_its_seed(sh):
    assert sh.json("demo wanderstar --seed 7") == sh.json("demo wanderstar --seed 7") != sh.json("demo wanderstar")


@pytest.mark.parametrize("game", games.names())
def test_every_view_of_every_game_names_its_subject(sh, game):
    ledger = OpenLedger(sh.env["HARDWON_DB"])
    samples.play(ledger, game)
    ledger.database.close()
    name = sh.json("party")["characters"][-1]
    assert all(name in sh([view, name]) for view in ("sheet", "options", "why", "log"))
    assert name in sh("party")
    Path("same.toml").write_text(sh("rules"), encoding="utf-8")
    assert "nothing changes" in sh("set-rules same.toml")


def test_a_terminal_without_unicode(crew):
    crew("rename Mara Zoë")
    crew("award 1/3 Crumbs")
    out, errors = process(crew, "-m", "hardwon", "sheet", "Zoë", PYTHONIOENCODING="cp1251").communicate()
    assert (out[:3], errors) == (b"Zo?", b"")
    assert b"####" in out
    assert b"45 1/3 XP" in out


def test_a_closed_pipe_is_no_error_to_report(crew):
    with process(crew, "-m", "hardwon", "log") as running:
        running.stdout.close()
        assert running.stderr.read() == b""


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_a_full_disk_is_named(crew):
    with Path("/dev/full").open("wb") as full:
        done = subprocess.run(
            [sys.executable, "-m", "hardwon", "--db", crew.env["HARDWON_DB"], "log"],
            stdout=full,
            stderr=subprocess.PIPE,
        )
    assert done.returncode == 1
    assert done.stderr.startswith(b"The output can't be written")


def test_a_sheet_loads_nothing_that_it_does_not_need(crew):
    _, imports = process(crew, "-X", "importtime", "-m", "hardwon", "sheet", "Mara").communicate()
    loaded = {line.rpartition("|")[2].strip() for line in imports.decode().splitlines()}
    assert "sqlalchemy" in loaded
    assert not loaded & {"alembic", "fastapi", "icepool", "jinja2", "openpyxl", "sqlalchemy.dialects.postgresql"}


def test_only_a_command_that_takes_a_game_file_asks_for_one(sh):
    assert ".toml file" in sh("new Road --game lantern", status=1)
    assert ".toml file" not in sh("rules --game lantern.toml", status=1) + sh("demo lantern.toml", status=1)


def test_the_campaign_to_rename_or_delete_is_named_as_for_any_command(crew):
    assert crew.json("rename-campaign Dark")["name"] == "Dark"
    assert crew.json("--campaign dark rename-campaign Darker")["name"] == "Darker"
    assert "Name the campaign" in crew("delete-campaign", status=2)
    assert crew.json("--campaign Darker delete-campaign")["name"] == "Darker"
    assert crew.json("campaigns") == []
