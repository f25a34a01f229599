import csv
from pathlib import Path

import openpyxl
import pytest

from hardwon import games

RELEASED = Path(__file__).parents[1] / "released" / "format-1"
TRICKS = ["=1+1", "+1", "-1 to all", "@SUM(A1)"]


def totals(campaign):
    return [(each.name, each.balance, each.earned, each.spent, each.accounts) for each in campaign.sheets()]


@pytest.fixture
def played(table):
    table.veteran("=Inès", 20)
    table.add("Mara")
    for reason in [*TRICKS, "#N/A", 'A bell\x07, a "quote"\nand a line']:
        table.do("award", amount="9/8", reason=reason)
    table.do("charge", character="=Inès", amount="10/3", reason="A favour")
    table.strike(table.award("Mara", 50))
    table.play()
    return table


def test_csv_is_for_excel_and_holds_no_formula(played, tmp_path):
    played.export(tmp_path / "log.csv")
    data = (tmp_path / "log.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfEntry,Date,Character,Awarded,Spent,Reason,Action,Log text,By,Status,")
    with (tmp_path / "log.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert not [cell for row in rows for cell in row.values() if cell.startswith(("=", "+", "-", "@"))]
    assert {f"'{trick}" for trick in TRICKS} <= {row["Reason"] for row in rows}
    assert {int(row["Entry"]) for row in rows} == {entry.entry for entry in played.log()}
    assert [(row["Awarded"], row["Log text"]) for row in rows if row["Status"] == "struck"] == [
        ("", "50 XP to Mara: Well played")
    ]


def test_xlsx_keeps_text_as_text_and_amounts_as_numbers(played, tmp_path):
    played.export(tmp_path / "log.XLSX")
    with (tmp_path / "log.XLSX").open("rb") as file:
        cells = [cell for row in openpyxl.load_workbook(file).active.rows for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert {*TRICKS, "#N/A", 1.125, 'A bell , a "quote"\nand a line'} <= {cell.value for cell in cells}


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx"])
def test_the_log_imports_into_a_new_campaign_with_the_same_balances(played, new_table, tmp_path, suffix):
    played.export(tmp_path / f"log.{suffix}")
    fresh = new_table("wanderstar")
    assert fresh.import_spreadsheet(tmp_path / f"log.{suffix}").warnings == []
    assert totals(fresh) == totals(played)


@pytest.mark.parametrize("game", games.names())
def test_each_released_campaign_comes_back_with_its_totals(ledger, tmp_path, game):
    sample, fresh = ledger.import_campaign(RELEASED / f"{game}.jsonl"), ledger.create("Fresh", game=game)
    sample.export(tmp_path / "log.csv")
    fresh.import_spreadsheet(tmp_path / "log.csv")
    assert totals(fresh) == totals(sample)


def test_accounts_and_a_veterans_totals_come_back(new_table, tmp_path):
    old, fresh = new_table("wrath-and-glory", accounts=["Thrones", "Favours"]), new_table("wrath-and-glory")
    old.do("add", character="Total", opening={"balance": 5, "earned": 45, "spent": 140, "accounts": {"Thrones": 9}})
    old.do("add", character="Sly & Co", opening={"balance": 0})
    old.do("charge", character="Total", amount=2.5, reason="Balance", account="Thrones")
    old.export(tmp_path / "log.csv")
    for _ in range(2):
        fresh.import_spreadsheet(tmp_path / "log.csv")
    assert totals(fresh) == totals(old)


def test_an_export_of_the_first_release_gives_its_balances(table, bring):
    bring(
        "Entry,Date,Character,Awarded,Spent,Reason,Action,Log text,By,Status\n"
        "2,2025-03-01 20:00,Mara,100,,Starting XP,add,Mara joins,GM,\n"
        "2,2025-03-01 20:00,Mara,,96,Toughness 4,add,Mara joins,GM,\n"
        "3,2025-03-01 21:00,Mara,10,,Session 1,award,10 XP to Mara,GM,\n"
    )
    assert totals(table) == [("Mara", 14, 10, 96, {})]


def test_a_campaigns_own_log_adds_only_the_rows_typed_under_it(played, bring, tmp_path):
    bring("Character,XP\nMara,2\n")
    balance = played.balance("Mara")
    played.export(tmp_path / "log.csv")
    with (tmp_path / "log.csv").open("a", encoding="utf-8") as file:
        file.write(",,Mara,3,,Forgotten\n")
    report = played.import_spreadsheet(tmp_path / "log.csv")
    assert (report.new_entries, report.warnings, played.balance("Mara")) == (1, [], balance + 3)


def test_only_the_gm_exports(table, tmp_path):
    with table.refused("not-allowed"):
        table.as_player("Sam").export(tmp_path / "log.csv")
    assert not list(tmp_path.glob("log*"))
