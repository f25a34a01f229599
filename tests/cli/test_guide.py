import os
import subprocess
import sys

import pytest

from hardwon.cli import confirming


@pytest.fixture
def at_a_terminal(monkeypatch):
    monkeypatch.setattr(confirming, "at_a_terminal", lambda: True)


def test_it_asks_for_each_die_until_the_total_is_possible(crew, at_a_terminal):
    crew("roll Mara Piloting failure")
    crew("roll Jun Engineering failure")
    shown = crew("end-session", typing="13\ntwelve\n12\n\nThe drive\ny\n")
    assert shown.count("2d6 shows 2 to 12") == 2
    rolled = shown.partition("Hardwon rolls ")[2].split()[0]
    assert shown.index("rises to Expert") < shown.index("Record it?")
    assert f"Rolled {rolled} " in crew("why Jun")
    assert crew.json("party")["derived"]["recovery"] == "The drive"


def test_flags_are_not_asked_again(crew, at_a_terminal):
    crew("roll Mara Piloting failure")
    assert "2d6" not in crew("end-session --die mara:piloting=12 --recovery Jun", typing="\n")
    assert crew.json("sheet Mara")["traits"]["Piloting"]["level"] == "Expert"


@pytest.mark.parametrize(("typing", "status"), [("\nn\n", 0), ("", 1)])
def test_no_or_an_interruption_leaves_the_session_open(crew, at_a_terminal, typing, status):
    assert "session 1 is still open" in crew("end-session", typing=typing, status=status)
    assert crew.json("party")["in_session"]


def test_questions_by_number_or_name_and_a_die_that_brings_another(unit, at_a_terminal):
    unit("roll Vera CUF success")
    shown = unit("end-session", typing="9\n1 3, danger\n\n1\n2\nvictory\nPiotr\ny\n\n")
    assert "numbers from 1 to 5" in shown
    assert "Vera, EMP (d8)" in shown
    vera = unit.json("sheet Vera")
    assert (vera["balance"], vera["traits"]["CUF"]["level"], unit.json("sheet Piotr")["balance"]) == (4, "C", 1)


def test_a_die_given_ahead_of_its_turn_is_kept(unit, at_a_terminal):
    unit("roll Vera CUF success")
    assert "1 for CUF, 2 for EMP" in unit("end-session --die vera:emp=2", typing="\n\n1\n\n\n\n\n")


def test_without_a_terminal_it_asks_nothing(crew):
    crew("roll Mara Piloting failure")
    assert "Record it?" not in crew("end-session")
    assert not crew.json("party")["in_session"]


@pytest.mark.skipif(not hasattr(os, "openpty"), reason="needs a pseudo-terminal")
def test_a_real_terminal_is_asked(crew):
    ours, theirs = os.openpty()
    os.write(ours, b"The hull\n\n")
    env = {**os.environ, "HARDWON_DB": crew.env["HARDWON_DB"]}
    subprocess.run(
        [sys.executable, "-m", "hardwon", "end-session"], stdin=theirs, stdout=theirs, env=env, check=True, timeout=60
    )
    os.close(theirs)
    os.close(ours)
    assert crew.json("party")["derived"]["recovery"] == "The hull"


def test_players_answers_and_dice_are_not_asked_again(unit, at_a_terminal):
    unit("assign Vera Sam")
    unit("roll Vera CUF success")
    assert 'yes to "Overcame a dangerous event"' in unit("answer Vera --as-player Sam", typing="danger\n1\n2\n")
    shown = unit("end-session", typing="\n\n\n\n\n\n")
    assert "(d6)" not in shown
    assert "1 for CUF, 2 for EMP" in shown
    assert (unit.json("sheet Vera")["balance"], unit.json("sheet Piotr")["balance"]) == (2, 1)


def test_one_of_several_tables_ends_with_its_rewards(sh, at_a_terminal):
    sh("new Marches --game dnd-5e")
    sh("set-rules --set accounts=Gold")
    for name in ("Mara", "Jun", "Oz"):
        sh(f"add {name}")
    sh("start-session --table North --present Mara,Jun")
    sh("start-session --table South --present Oz")
    assert "North or South" in sh("end-session", status=1)
    shown = sh("end-session --table north", typing="5 Silver\n300; 45 gold shared; 10 Gold to Oz\n\n")
    assert "The accounts are Gold" in shown
    sheets = [sh.json(f"sheet {name}") for name in ("Mara", "Jun", "Oz")]
    assert [(each["balance"], each["accounts"]["Gold"]) for each in sheets] == [(300, 22.5), (300, 22.5), (0, 10)]
    assert [each["open"] for each in sh.json("sessions")] == [False, True]


def test_what_changes_during_the_review_is_shown_before_it_is_recorded(crew, at_a_terminal, ledger, monkeypatch):
    crew("roll Mara Piloting failure")
    answers = iter([lambda: ledger.campaign("Deep Six").do("invoke-bane", character="Mara", trait="Wanted"), bool])
    monkeypatch.setattr(confirming.click, "confirm", lambda *_, **__: next(answers)())
    first, _, second = crew("end-session --die Mara:Piloting=2", typing="\n").partition("look again")
    assert first != second != ""
    assert crew.json("party")["in_session"]


def test_a_roll_that_is_struck_during_the_review_loses_only_its_die(crew, at_a_terminal, ledger, monkeypatch):
    entry = crew.json("roll Mara Piloting failure")["entry"]
    crew("roll Jun Engineering failure")
    answers = iter([lambda: ledger.campaign("Deep Six").do("strike", entry=entry), lambda: True])
    monkeypatch.setattr(confirming.click, "confirm", lambda *_, **__: next(answers)())
    again = crew("end-session --die jun:engineering=3", typing="12\nThe drive\n").partition("look again")[2]
    assert ("3 for Engineering" in again, "Piloting" in again) == (True, False)
    assert crew.json("party")["derived"]["recovery"] == "The drive"
