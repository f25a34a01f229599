"""The log as a table for a spreadsheet. Each character's amounts add up to its balance."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import BinaryIO

from hardwon.core.history import History
from hardwon.core.journal import Line
from hardwon.formats.spreadsheets import writing
from hardwon.formats.spreadsheets.cells import Row, clean
from hardwon.formats.spreadsheets.writing import Value
from hardwon.ledger.access import Access, Person
from hardwon.ledger.views import log

SUFFIXES = (".csv", ".tsv", ".xlsx")

_WIDTHS = {
    "Entry": 7,
    "Date": 17,
    "Character": 18,
    "Awarded": 10,
    "Spent": 10,
    "Reason": 40,
    "Action": 14,
    "Log text": 60,
    "By": 12,
    "Status": 10,
}


def write_log(access: Access, file: BinaryIO, suffix: str) -> None:
    """Write the log in the format of one of `SUFFIXES`."""
    access.only_gm("export the log")
    with access.reading() as history:
        rows = list(_rows(history, access.person))
    if suffix == ".xlsx":
        writing.write_xlsx(file, _WIDTHS, rows)
    else:
        writing.write_csv(file, _WIDTHS, rows, "\t" if suffix == ".tsv" else ",")


def is_own_row(history: History, person: Person, header: Row, row: Row) -> bool:
    """Whether this very campaign wrote the row, which importing it would count a second time."""
    if list(header.cells[: len(_WIDTHS)]) != list(_WIDTHS):
        return False
    said = dict(zip(_WIDTHS, row.cells, strict=False))
    if not (re.fullmatch(r"\d{1,9}", said["Entry"]) and 1 <= int(said["Entry"]) <= len(history)):
        return False
    entry = history.timeline.entry(int(said["Entry"]))
    return clean(log.log_entry(history, entry, person).text) == said.get("Log text")


def _rows(history: History, person: Person) -> Iterator[list[Value]]:
    """A row for each move of a balance, and one for each entry that moves none."""
    words = history.wording()
    lines: dict[int, list[Line]] = defaultdict(list)
    for line in history.journal.lines:
        if line.balance:
            lines[line.entry].append(line)
    for entry in history.timeline.entries:
        view = log.log_entry(history, entry, person)
        status = "struck" if view.struck else "pending" if view.pending else "amended" if view.amended else None
        first: list[Value] = [view.entry, view.at[:16].replace("T", " ")]
        last: list[Value] = [view.action, view.text, view.by, status]
        for line in lines[entry.number]:
            amounts = (None, -line.amount) if line.amount < 0 else (line.amount, None)
            yield [*first, words.who(line.character), *amounts, line.text, *last]
        if not lines[entry.number]:
            yield [*first, view.character, None, None, None, *last]
