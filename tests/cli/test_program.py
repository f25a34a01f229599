import os
import subprocess
import sys
from pathlib import Path

import pytest
from click.shell_completion import ShellComplete

from hardwon import games
from hardwon.cli.program import program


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


def test_one_of_several_campaigns_must_be_named(crew):
    assert "--campaign" in crew("new Kalisz --game twilight-2000")
    assert "Deep Six and Kalisz" in crew("party", status=1)
    crew("add Vera --moral-code Mercy --campaign Kalisz")
    crew.env["HARDWON_CAMPAIGN"] = "kalisz"
    assert crew.json("party")["characters"] == ["Vera"]


def test_a_file_that_is_no_ledger(sh):
    Path("notes.txt").write_text("Remember the dice.\n" * 20)
    assert "not a Hardwon ledger" in sh("--db notes.txt party", status=1)
    assert "start-session" in sh("--db notes.txt --help")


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


def test_options_come_affordable_first_with_reasons_for_the_rest(crew):
    ready, _, barred = crew("options Jun").partition("Not yet")
    assert "Recon" in ready
    assert "Field Miracle" in barred
    assert "End the session first" in barred
    assert {each["kind"] for each in crew.json("options Jun --now")} == {"skill"}


def test_the_log_is_whole_unless_asked(crew):
    for number in range(30):
        crew(f"award 1 deed-{number}")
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


@pytest.mark.parametrize("game", games.names())
def test_a_demo_repeats_with_its_seed_and_leaves_the_ledger_alone(sh, game):
    shown = sh(f"demo {game} --seed 7")
    assert "session's end" in shown
    assert shown == sh(f"demo {game} --seed 7")
    assert sh.json("campaigns") == []


@pytest.mark.parametrize("game", games.names())
def test_every_view_of_every_game_names_its_subject(sh, game):
    from hardwon.ledger import demo
    from hardwon.ledger.shelf import Shelf

    shelf = Shelf(sh.env["HARDWON_DB"])
    demo.play(shelf, game)
    shelf.database.close()
    for name in sh.json("party")["characters"]:
        assert all(name in sh([view, name]) for view in ("sheet", "options", "why", "log"))
        assert name in sh("party")
    Path("same.toml").write_text(sh("rules"), encoding="utf-8")
    assert "nothing changes" in sh("set-rules same.toml")


def test_a_terminal_without_unicode(crew):
    crew("rename Mara Zoë")
    out, errors = process(crew, "-m", "hardwon", "sheet", "Zoë", PYTHONIOENCODING="cp1251").communicate()
    assert (out[:3], errors) == (b"Zo?", b"")
    assert b"####" in out


def test_a_closed_pipe_is_no_error_to_report(crew):
    with process(crew, "-m", "hardwon", "log") as running:
        running.stdout.close()
        assert running.stderr.read() == b""


def test_a_sheet_loads_nothing_that_it_does_not_need(crew):
    _, imports = process(crew, "-X", "importtime", "-m", "hardwon", "sheet", "Mara").communicate()
    loaded = {line.rpartition("|")[2].strip() for line in imports.decode().splitlines()}
    assert "sqlalchemy" in loaded
    assert not loaded & {"alembic", "fastapi", "icepool", "jinja2", "openpyxl", "rich.console"}
