"""The log as a table for a spreadsheet. Each character's amounts add up to its balance, totals and accounts."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import BinaryIO

from hardwon.core.character import added_in
from hardwon.core.history import History
from hardwon.core.journal import Line
from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.formats.spreadsheets import writing
from hardwon.formats.spreadsheets.cells import Row, clean
from hardwon.formats.spreadsheets.table import EXPORTED, EXPORTED_ACCOUNT, Table
from hardwon.formats.spreadsheets.writing import Value
from hardwon.ledger.access import Access, Person
from hardwon.ledger.views import log

SUFFIXES = (".csv", ".tsv", ".xlsx")

_TOTALS = ("Change in earned", "Change in spent")
_WIDTHS = {"Entry": 7, "Date": 17, "Character": 18, "Reason": 40, "Action": 14, "Log text": 60}


def write_log(access: Access, file: BinaryIO, suffix: str) -> None:
    """Write the log in the format of one of `SUFFIXES`."""
    access.only_gm("export the log")
    with access.reading() as history:
        rows = list(_rows(history, access.person))
        headings = [*EXPORTED, *_TOTALS, *(EXPORTED_ACCOUNT + name for name in history.state.rules.accounts)]
    if suffix == ".xlsx":
        writing.write_xlsx(
            file, {heading: _WIDTHS.get(heading, max(10, len(heading) + 2)) for heading in headings}, rows
        )
    else:
        writing.write_csv(file, headings, rows, "\t" if suffix == ".tsv" else ",")


def own_entry(history: History, person: Person, row: Row) -> int:
    """The entry of a row that this very campaign exported, which importing it would count a second time. Else 0."""
    number, text = row.at(EXPORTED.index("Entry")), row.at(EXPORTED.index("Log text"))
    if not (re.fullmatch(r"\d{1,9}", number) and 1 <= int(number) <= len(history)):
        return 0
    entry = history.timeline.entry(int(number))
    return entry.number if clean(log.log_entry(history, entry, person).text) == text else 0


def states_totals(table: Table) -> bool:
    return table.is_export and table.header.at(len(EXPORTED)) == _TOTALS[0]


def stated_totals(table: Table, row: Row) -> tuple[Points, Points] | None:
    """What an exported row says that it did to earned and spent. An older export, or a row typed in, says nothing."""
    if not states_totals(table):
        return None
    earned, spent = (table.numbers.peek(row.at(len(EXPORTED) + place)) for place in (0, 1))
    return None if earned is None and spent is None else (earned or 0, spent or 0)


def _rows(history: History, person: Person) -> Iterator[list[Value]]:
    """A row for each change of a balance, a total or an account, and one for each entry that makes none."""
    words, accounts = history.wording(), [fold(name) for name in history.state.rules.accounts]
    lines: dict[int, list[Line]] = defaultdict(list)
    for line in history.journal.lines:
        if line.balance or (line.amount and (line.total or line.account in accounts)):
            lines[line.entry].append(line)
    for character in history.state.characters:  # even one without points must come back in
        if not lines[added := added_in(character)]:
            lines[added].append(Line(added, character, ""))
    for entry in history.timeline.entries:
        view = log.log_entry(history, entry, person)
        status = "struck" if view.struck else "pending" if view.pending else "amended" if view.amended else None
        first: list[Value] = [view.entry, view.at[:16].replace("T", " ")]
        last: list[Value] = [view.action, view.text, view.by, status]
        for line in lines[entry.number]:
            amount = line.amount if line.balance else None if line.account else 0
            moved = (None, -amount) if amount and amount < 0 else (amount, None)
            totals = (line.amount if line.total == "earned" else 0, -line.amount if line.total == "spent" else 0)
            held = (line.amount if line.account == account else None for account in accounts)
            yield [*first, words.who(line.character), *moved, line.text, *last, *totals, *held]
        if not lines[entry.number]:
            yield [*first, view.character, None, None, None, *last, None, None, *(None for _ in accounts)]
