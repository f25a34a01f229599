"""What an import records, and what a second one leaves alone."""

from datetime import datetime

import pytest

import hardwon
from hardwon import games

HEADER = "Date,Character,XP,Reason\n"
ROWS = ["3/1/2025,Inès,5,Played\n", "3/1/2025,Inès,5,Played\n", "3/18/2025,Inès,-4,Piloting\n"]
SHEET = HEADER + "".join(ROWS)


@pytest.mark.parametrize("game", games.names())
def test_any_game_takes_a_spreadsheet(new_table, save, game):
    table = new_table(game)
    table.import_spreadsheet(save(SHEET))
    sheet = table.sheet("Inès")
    assert (sheet.status, sheet.balance, sheet.earned, sheet.spent) == ("active", 6, 10, 4)


def test_rows_are_ordinary_entries_that_stay_corrected(table, bring):
    table.veteran("inès", 100)
    bring(SHEET)
    assert [entry.action for entry in table.log()] == ["create", "add", "award", "award", "charge"]
    table.do("strike", entry=3)
    table.do("amend", entry=5, fields={"amount": 1})
    assert bring(SHEET).new_entries == 0
    assert table.balance("Inès") == 104


def test_a_debt_is_a_finding(table, bring):
    report = bring("Character,XP\nMara,2\nMara,-5\n")
    assert [(finding.code, finding.entry) for finding in report.findings] == [("overdrawn", 4)]
    assert report.findings == table.findings()


def test_only_the_gm_imports(table, save):
    with table.refused("not-allowed"):
        table.as_player("Sam").import_spreadsheet(save(SHEET), preview=True)


@pytest.mark.parametrize("way", [list, reversed])
def test_a_grown_file_adds_only_its_new_rows(bring, told, way):
    bring(HEADER + "".join(way(ROWS)))
    report = bring(HEADER + "".join(way([*ROWS, ROWS[-1], "3/20/2025,Mara,5,Played\n"])))
    assert (report.new_entries, report.already_imported, report.warnings) == (3, 3, [])
    assert told()[3:] == ["Inès pays 4 XP: Piloting (3/18/2025)", "5 XP to Mara: Played (3/20/2025)"]


def test_a_file_saved_another_way_adds_nothing(table, save, bring):
    bring(SHEET)
    german = (
        "PC;Earned;Spent;Notes;Date\nINÈS;5,0;;played;01.03.25\nInès;5;;Played;1.3.2025\nInès;;4;Piloting;18.3.25\n"
    )
    days = [datetime(2025, 3, 1), datetime(2025, 3, 1), datetime(2025, 3, 18)]
    rows = [[day, "Inès", float(row.split(",")[2]), row.split(",")[3]] for day, row in zip(days, ROWS, strict=True)]
    for path in (save(SHEET, "utf-16"), save(german, "cp1252"), save({"Log": [HEADER.split(","), *rows]})):
        report = table.import_spreadsheet(path)
        assert (report.new_entries, report.already_imported) == (0, 3)


def test_the_same_award_on_another_day_is_new(table, bring):
    bring(SHEET)
    bring(HEADER + "4/5/2025,Inès,5,Played\n")
    assert table.balance("Inès") == 11


def test_a_renamed_character_keeps_its_rows_under_either_name(table, bring, points):
    bring(SHEET)
    table.do("rename", character="Inès", name="Voss")
    assert bring(SHEET.replace("Inès", "Voss")).new_entries == 0
    table.veteran("Inès")
    bring(SHEET + "3/20/2025,Inès,1,Played\n")
    assert points() == {"Voss": (11, 4), "Inès": (0, 0)}


def test_a_campaign_remembers_its_rows_in_another_ledger(table, save, bring, tmp_path):
    bring(SHEET)
    table.export(tmp_path / "moved.jsonl")
    with hardwon.open(tmp_path / "other.db") as other:
        assert other.import_campaign(tmp_path / "moved.jsonl").import_spreadsheet(save(SHEET)).new_entries == 0


def test_keys_stay_as_they_were_first_stored(table, bring, tmp_path):
    bring(SHEET)
    table.export(tmp_path / "moved.jsonl")
    assert '"key":"spreadsheet:4c0ec06c6999a146fd008c0a:1"' in (tmp_path / "moved.jsonl").read_text(encoding="utf-8")


def test_a_changed_row_points_to_its_old_entry(bring):
    bring(SHEET)
    (warning,) = bring(SHEET.replace("-4", "-3")).warnings
    assert warning.startswith("Earlier imports made entries that match no row of this file: 5.")


def test_only_new_rows_for_a_retired_character_are_refused(table, bring):
    bring(SHEET)
    table.do("retire", character="Inès")
    assert bring(SHEET + "3/20/2025,Mara,1,Played\n").new_entries == 2
    with table.refused("wrong-time", saying='Row 6, column C (XP): "1" is for Inès, who has retired'):
        bring(SHEET + "3/20/2025,Jun,1,Played\n3/20/2025,Inès,1,Played\n")
