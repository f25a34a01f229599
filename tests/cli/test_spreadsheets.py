"""`hardwon import` for a spreadsheet: flags for a script, and questions at a terminal."""

import shlex
from pathlib import Path

import pytest

from hardwon.cli import confirming

PURSE = "Character,Amount,Type\nMara,6,XP\nMara,900,Old coins\n"


@pytest.fixture
def log(crew):
    return lambda text: Path("log.csv").write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    "text",
    [
        PURSE,
        "Character,XP\nMara,6\nJun,lots\nJun,1\n",
        "Character,XP\nMara,4\n,2\nJun,1\nJun,1\n",
        'Characters,XP\n"Mara, Oz",6\n',
        "Character\tXP\tWhy\nMara\t\t6\ta\nAnnelise\t1\tb\n",
    ],
)
def test_a_script_is_given_flags_that_work(crew, log, text):
    log(text)
    first_answer = crew("import log.csv", status=1).splitlines()[1]
    crew(["import", "log.csv", *shlex.split(first_answer.partition(": ")[2])])
    assert crew.json("sheet Mara")["earned"] == 6


@pytest.mark.parametrize(("agrees", "accounts"), [("y", {"Old Coins": 900}), ("n", {})])
def test_a_terminal_is_asked_and_sees_the_outcome_first(crew, log, monkeypatch, agrees, accounts):
    monkeypatch.setattr(confirming, "at_a_terminal", lambda: True)
    log(PURSE)
    shown = crew("import log.csv", typing=f"9\n1\n{agrees}\n")
    assert shown.index("Where do amounts marked Old coins go?") < shown.index("0 → 900") < shown.index("Record them?")
    assert crew.json("sheet Mara")["accounts"] == accounts


def test_an_answer_may_need_a_name(crew, log, monkeypatch):
    monkeypatch.setattr(confirming, "at_a_terminal", lambda: True)
    log("Character,XP\nParty,6\n")
    crew("import log.csv", typing="1\nMara, Jun\n\n")
    assert [crew.json(f"sheet {name}")["earned"] for name in ("Mara", "Jun")] == [6, 6]


def test_json_has_the_report_or_the_refusal(crew, log):
    log(PURSE)
    assert crew.refusal("import log.csv --json") == ["invalid"]
    report = crew.json('import log.csv --word "Old coins=ignore" --skip 7 --skip 8 --dry-run')
    assert (report["recorded"], report["sheets"][0]["left_out"]) == (False, {"nothing to import": "3"})
