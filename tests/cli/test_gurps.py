import json
import shlex
from pathlib import Path

import pytest

from tests.games import gurps_sheets


def save(sheet):
    Path("Brannoc.gcs").write_text(json.dumps(sheet), encoding="utf-8")


def words(text):
    return [" ".join(line.split()) for line in text.splitlines()]


@pytest.fixture
def vale(sh):
    sh("new Vale --game gurps-learning")
    save(gurps_sheets.sheet())
    sh("import Brannoc.gcs")
    return sh


def test_a_statement_has_a_line_for_each_change_then_what_does_not_add_up(vale):
    sheet = gurps_sheets.sheet()
    sheet["skills"][-1] = gurps_sheets.skill("Tracking", "per/a", 12, 13)
    save(sheet)
    shown = words(vale("import Brannoc.gcs --dry-run"))
    assert [line for line in shown if line.startswith("Tracking")] == ["Tracking 4 → 12 points Bought: 8 general CP"]
    assert shown[-3:] == ["CP 5 → -3", "overdrawn (entry 3): Brannoc is 3 CP in debt.", "Nothing was recorded."]


def test_a_suggested_tie_comes_as_a_command_that_works(vale):
    vale("grant Brannoc Ally Treasure --kind advantage --points 5")
    sheet = gurps_sheets.sheet()
    sheet["traits"].append(gurps_sheets.trait("Ally, $ir Bors", 5))
    save(sheet)
    command = vale("import Brannoc.gcs --dry-run").rpartition("hardwon ")[2].splitlines()[0]
    assert shlex.split(command)[-1] == "Ally, $ir Bors=Ally"
    vale(command)
    assert vale.json("sheet Brannoc")["balance"] == 5


def test_a_quote_lists_each_way_and_takes_the_flags_of_training(vale):
    offered, _, closed = vale("quote Brannoc Tracking").partition("Closed")
    assert "Private" in offered
    assert "Guild" in closed
    assert "Guild" in vale("quote Brannoc Tracking --member --settlement city").partition("Closed")[0]
