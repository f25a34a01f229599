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
    earned, spent = (6, 0) if game in ("dnd-5e", "call-of-cthulhu") else (10, 4)  # those sell nothing
    assert (sheet.status, sheet.balance, sheet.earned, sheet.spent) == ("active", 6, earned, spent)


@pytest.mark.parametrize(
    ("reason", "earned"),
    [("Starting XP", 10), ("Character creation", 10), ("Opening balance", 10), ("Opening the gate", 110)],
)
def test_starting_points_are_not_earned_and_the_report_says_so(new_table, save, reason, earned):
    table = new_table("wrath-and-glory")
    report = table.import_spreadsheet(save(f"PC,XP,Reason\nMara,100,{reason}\nMara,-96,a\nMara,10,{reason}\n"))
    assert (table.balance("Mara"), table.sheet("Mara").earned) == (14, earned)
    assert any("don't count as earned" in warning for warning in report.warnings) == (earned == 10)


def test_a_minus_under_earned_and_a_refund_correct_their_own_totals(bring, points):
    bring("PC,Earned,Spent\nMara,10,5\nMara,-2,\nMara,,-1\n", spent_minus="refund")
    assert points() == {"Mara": (8, 4)}


def test_the_report_has_each_figure_before_and_after(new_table, save):
    table = new_table("dnd-5e", accounts=["Gold"])
    table.veteran("Mara")
    (mara,) = table.import_spreadsheet(save("PC,XP,GP\nMara,1000,55.5\nMara,-200,-20\n"), preview=True).characters
    assert mara.before == {"Balance": 0, "Earned": 0, "Level": 1, "Gold": 0}
    assert mara.after == {"Balance": 800, "Earned": 800, "Level": 2, "Gold": 35.5}


@pytest.mark.parametrize(
    ("sheet", "hints"),
    [
        ("PC,XP,Gold\nMara,3,50\nMara,,-20\n", {}),
        ("PC,XP,Gold gained,Gold spent,Gold total\nMara,3,50,,50\nMara,,,20,30\n", {}),
        ("PC,Amount,Currency\nMara,3,XP\nMara,50,gold\nMara,-20,gp\n", {}),
        ("PC,Amount,Type\nMara,3,Session\nMara,50,Gold reward\nMara,20,Gold spent\n", {}),
        ("PC,Amount\nMara,3 XP\nMara,50 gp\nMara,-20 gold\n", {}),
        ("Event,Mara XP,Mara gold\na,3,50\nb,,-20\n", {}),
        ("What,Mara\nXP,3\nGold,30\n", {}),
        ("PC,XP,Purse\nMara,3,30\n", {"column": {"Purse": "account:gold"}}),
        ("PC,Amount,In\nMara,3,XP\nMara,30,Gold\n", {"column": {"C": "currency"}}),
    ],
)
def test_columns_and_words_find_their_account(new_table, save, sheet, hints):
    table = new_table("wanderstar", accounts=["Gold"])
    assert table.import_spreadsheet(save(sheet), **hints).warnings == []
    assert (table.balance("Mara"), table.sheet("Mara").earned, table.sheet("Mara").accounts) == (3, 3, {"Gold": 30})


def test_an_account_that_the_rules_lack_is_refused(table, bring):
    with table.refused("unknown", saying='no account called "Gold"'):
        bring("PC,XP,Purse\nMara,3,30\n", column={"C": "account:Gold"})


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


@pytest.mark.parametrize("days", [("2026-03-04", "2026-04-03"), ("3/4/2026", "4/3/2026"), ("4.3.26", "3.4.26")])
def test_a_second_file_is_new_and_draws_no_warning(table, bring, days):
    reports = [bring(f"{HEADER}{day},Mara,3,Played\n") for day in days]
    assert (table.balance("Mara"), reports[1].warnings) == (6, [])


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
