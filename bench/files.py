"""Users' files: a GCS sheet brought back, and a long spreadsheet."""

import json
import tempfile
from functools import partial
from itertools import count
from pathlib import Path

import hardwon
from bench.timing import race, report
from tests.games import gurps_sheets

SKILLS, PORTRAIT_BYTES, ROWS = 150, 200_000, 50_000


def reconcile(ledger, path):
    """Milliseconds to record a large sheet in which one skill has risen."""
    sheet = gurps_sheets.sheet()
    sheet["total_points"], sheet["profile"]["portrait"] = 1_000, "A" * PORTRAIT_BYTES
    sheet["skills"] += [gurps_sheets.skill(f"Lore {number}", "iq/a", 2, 10) for number in range(SKILLS)]
    campaign, numbers = ledger.create("GCS", game="gurps-learning"), count()

    def bring_back():
        gurps_sheets.spend(sheet, f"Lore {next(numbers)}", 4, 11)
        path.write_text(json.dumps(sheet), encoding="utf-8")
        campaign.import_sheet(path)

    return race(21, sheet=bring_back)["sheet"]


def spreadsheet(ledger, path):
    """Milliseconds to import a long log, and to find that a second import adds nothing."""
    rows = (f"2026-{1 + row * 12 // ROWS:02}-01,Hero {row % 6},{1 + row % 5},Deed {row}\n" for row in range(ROWS))
    path.write_text("Date,Character,XP,Reason\n" + "".join(rows), encoding="utf-8")
    campaign = ledger.create("Spreadsheet", game="wanderstar")
    return [race(1, rows=partial(campaign.import_spreadsheet, path))["rows"] for _ in range(2)]


def importing():
    """Importing files, against the time allowed."""
    with tempfile.TemporaryDirectory() as folder, hardwon.open(Path(folder, "files.db")) as ledger:
        taken = reconcile(ledger, Path(folder, "sheet.gcs"))
        report(f"a GCS sheet of {SKILLS} skills, to 100 ms", f"{taken:.0f} ms", taken / 100, most=1)
        taken, again = spreadsheet(ledger, Path(folder, "log.csv"))
        report(f"a CSV file of {ROWS:,} rows, to 10 s", f"{taken / 1000:.1f} s", taken / 10_000, most=1)
        report("the same file again, to 10 s", f"{again / 1000:.1f} s", again / 10_000, most=1)
