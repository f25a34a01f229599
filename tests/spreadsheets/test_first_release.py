"""Rows that the first release imported. It made first_release.jsonl by importing each of these files into D&D."""

from pathlib import Path

import pytest

SAME = "Date,Character,XP,Reason\n3/1/2025,Ash,5,Played\n3/1/2025,Ash,5,Played\n3/18/2025,Ash,7,Played\n"
MISREAD = {
    "Bex": ("Character,XP,Reason\nBex,1000,Session 1\nBex,-200,Counted twice\n", 800),
    "Cal": ("Character,XP,Reason\nCal,300,Starting XP\nCal,50,Session 1\n", 50),
    "Dov": ("Name,XP Total,Hero Points\nDov,520,2\n", 520),
    "Eli": ("Character,XP,Reason\nEli,30,The mill\n[[Eli]],40,The ford\n", 70),
    "Fay": ("Character,Amount,Type,Reason\nFay,6,XP,The docks\nFay,900,Gold,The docks\n", 6),
    "Łucja": ("Character,XP\nŁucja,3\n", 3),
}
MONTHS = "Character,XP,Deed\nGus,10,Fled 9 marines\nGus,5,Met 5 decoys\n"
SLOTS = "Date,Player 1,Player 2,XP,Gold\n2025-04-01,Hal,Ida,300,20\n"


@pytest.fixture
def old(ledger):
    campaign = ledger.import_campaign(Path(__file__).with_name("first_release.jsonl"))
    campaign.do("set-rules", rules={"accounts": ["Gold"]})
    return campaign


def test_its_rows_are_known_however_they_are_saved(old, save):
    for text in (SAME, SAME.replace("3/1/2025", "01.03.25").replace("3/18/2025", "18.3.25")):
        report = old.import_spreadsheet(save(text))
        assert (report.new_entries, report.already_imported, report.warnings) == (0, 3, [])
    assert old.import_spreadsheet(save(MONTHS)).new_entries == 0
    assert old.import_spreadsheet(save(SAME + "1/3/2026,Ash,5,Played\n")).new_entries == 1


@pytest.mark.parametrize("name", MISREAD)
def test_a_row_that_now_reads_differently_is_named_and_waits_for_its_entry_to_be_struck(old, save, name):
    text, earned = MISREAD[name]
    path = save(text, "cp1250")
    report = old.import_spreadsheet(path, encoding="cp1250")
    assert report.new_entries == 0
    assert "now reads differently" in report.warnings[-1]
    old.do("strike", entry=int(report.warnings[-1].partition("strike entry ")[2].split()[0]))
    assert [old.import_spreadsheet(path, encoding="cp1250").new_entries > 0 for _ in range(2)] == [True, False]
    assert old.sheet(name).earned == earned


def test_what_it_missed_in_a_row_is_added_only_on_request(old, save):
    report = old.import_spreadsheet(save(SLOTS))
    assert report.new_entries == 0
    old.import_spreadsheet(save(SLOTS), **report.choices[0].answers[0].hints)
    assert [(old.sheet(name).balance, old.sheet(name).accounts) for name in ("Hal", "Ida")] == [(300, {"Gold": 20})] * 2
    assert old.import_spreadsheet(save(SLOTS)).warnings == []
