"""Files that LibreOffice really saves, and our exports opened in it."""

import os
import shutil
import subprocess
from datetime import datetime

import openpyxl
import pytest

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("soffice"), reason="needs LibreOffice")]

# A locale, and its CSV options: the separator, the quote and the character set, by LibreOffice's numbers.
LOCALES = {"en_US": "44,34,76", "de_DE": "59,34,1", "fr_FR": "9,34,65535", "pl_PL": "44,34,76"}
ROWS = [
    ["Our campaign"],
    [],
    ["Date", "Character", "XP", "Reason"],
    [datetime(2025, 3, 18), "Inès", -2.5, 'A "rank"; Piloting'],
    [datetime(2025, 3, 8), "Inès", "=C6*2", "The heist,\npart two"],
    [datetime(2025, 3, 1), "Inès", 1200, "The wreck"],
    ["Total", None, "=SUM(C4:C6)"],
]


@pytest.fixture(scope="module")
def convert(tmp_path_factory):
    def convert(path, to, locale="en_US"):
        home, folder = tmp_path_factory.getbasetemp() / f"office-{locale}", tmp_path_factory.mktemp("saved")
        command = ["soffice", f"-env:UserInstallation={home.as_uri()}", "--headless", "--convert-to", to]
        command += ["--infilter=CSV:44,34,76"] * (path.suffix == ".csv")  # what its import dialog would offer
        environment = {**os.environ, "LC_ALL": f"{locale}.UTF-8", "LANG": f"{locale}.UTF-8"}
        subprocess.run([*command, "--outdir", folder, path], env=environment, check=True, capture_output=True)
        return next(folder.iterdir())

    return convert


def test_one_log_saved_in_each_locale_is_the_same_rows(table, save, convert):
    path = save({"Log": ROWS})
    workbook = openpyxl.load_workbook(path)
    for day, _, amount, _ in workbook.active["A4:D7"]:
        day.number_format, amount.number_format = "mm-dd-yy", "#,##0.00"  # which each locale shows in its own way
    workbook.save(path)
    saved = [convert(path, "xlsx")]
    for locale, options in LOCALES.items():
        saved.append(convert(path, f"csv:Text - txt - csv (StarCalc):{options},1,,0,false,true", locale))
    assert b"1.200,00" in saved[2].read_bytes() and b"18.03." in saved[2].read_bytes()
    reports = [table.import_spreadsheet(each) for each in saved]
    assert [(each.new_entries, each.sheets[0].order) for each in reports] == [(4, "newest-first")] + [
        (0, "newest-first")
    ] * 4
    assert [warning for each in reports for warning in each.warnings if "Unicode" not in warning] == []
    assert [line.amount for line in table.why("Inès") if line.amount] == [1200, 2400, -2.5]


def test_our_exports_open_with_their_text_as_text_and_come_back_whole(new_table, convert, tmp_path):
    old = new_table("wanderstar", accounts=["Gold"])
    old.do("add", character="=Inès", opening={"balance": 5, "earned": 45, "spent": 40, "accounts": {"Gold": 2.5}})
    old.do("award", amount="9/8", reason="=1+1")
    for export in (tmp_path / "log.csv", tmp_path / "log.xlsx"):
        old.export(export)
        path = convert(export, "xlsx")
        cells = [cell for row in openpyxl.load_workbook(path).active.rows for cell in row]
        assert "f" not in {cell.data_type for cell in cells}
        assert {1.125, 2.5, "Account: Gold"} <= {cell.value for cell in cells}
        fresh = new_table("wanderstar")
        fresh.import_spreadsheet(path)
        sheet = fresh.sheet("=Inès")
        assert (sheet.balance, sheet.earned, sheet.spent, sheet.accounts) == (6.125, 46.125, 40, {"Gold": 2.5})
