"""Knowing a spreadsheet's row again, by the entry that an earlier import made of it."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from hardwon.core.actions import awards, point_corrections
from hardwon.core.history import History
from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.formats.spreadsheets import dates, words
from hardwon.formats.spreadsheets.hints import answer, spans_of
from hardwon.formats.spreadsheets.table import NO_REASON, Posting, Table

KEY = "spreadsheet:"  # then #, the import's first entry and a count. The first release had a hash and a count


@dataclass(eq=False, slots=True)
class RowEffect:
    """What a row does to one character's points or account, or what an entry did."""

    character: str  # an id, or the folded name of one who is new
    account: str | None
    amount: Points
    text: str
    totals: tuple[Points, Points] | None = None  # what it adds to earned and spent, unless it is an award or a charge
    entry: int = 0  # of a row, 0 unless it is already imported


RowEffects = list[RowEffect]
Rows = dict[RowEffect, Posting]
Keys = Iterator[tuple[RowEffect, object]]


class ImportedRows:
    def __init__(self, history: History, keys: dict[str, int]) -> None:
        self._history = history
        self._imports = {number: key.partition("#")[2].partition(":")[0] for key, number in keys.items()}
        self._old = {number for number, name in self._imports.items() if not name}  # made by the first release
        self.unmatched = {number: self._as_imported(number) for number in sorted(self._imports)}

    def _as_imported(self, number: int) -> RowEffect:
        entry = self._history.timeline.entry(number)
        if isinstance(fact := (*entry.earlier, entry.fact)[0], point_corrections.PointsCorrected):
            return RowEffect(fact.character, None, fact.balance, fact.reason, entry=number)
        assert isinstance(fact, awards.Awarded | awards.Charged)
        amount = fact.amount if isinstance(fact, awards.Awarded) else -fact.amount
        return RowEffect(str(fact.about()), fact.account, amount, fact.reason, entry=number)

    def match(self, table: Table, rows: Rows) -> None:
        """Pair rows with entries of the same amount, reason and date: first as it is spelt, and then as a day."""
        for keys in (_as_spelt, _by_day):
            self._pair([*self.unmatched.values()], rows, keys, as_read=True)
        old = [entry for entry in self._standing() if entry.entry in self._old]
        if misread := self._pair(old, rows, partial(self._loose_keys, table, rows), as_read=False):
            numbers, entries = spans_of({rows[row].row.number for row in misread}), spans_of(r.entry for r in misread)
            advice = f"To use the new reading, strike entry {entries} and import the file again"
            table.warn(f"Row {numbers}: already imported, but now reads differently. {advice}.")
        if self._old and not table.hints.add_missing:
            self._hold_back_the_missed(table, rows)

    def _pair(self, entries: RowEffects, rows: Rows, keys: Callable[[RowEffects], Keys], as_read: bool) -> RowEffects:
        new, waiting = [row for row in rows if not row.entry] if entries else [], defaultdict[object, list[int]](list)
        for entry, key in keys(entries[::-1] if new else []):
            waiting[key].append(entry.entry)
        for row, key in keys(new):
            while not row.entry and waiting.get(key):
                number = waiting[key].pop()  # the first release knew only awards and charges
                if not (as_read and row.totals and number in self._old) and number in self.unmatched:
                    row.entry = self.unmatched.pop(number).entry
        return [row for row in new if row.entry]

    def _loose_keys(self, table: Table, rows: Rows, changes: RowEffects) -> Keys:
        """What two readings of a row share, though they differ in a name's spelling or in the columns that they use."""
        noise = [NO_REASON, *table.header.cells, *(cell for each in table.having("currency") for cell in each.cells)]
        skipped, characters, unused = {"", *map(_letters, noise)}, self._history.state.characters, table.having(None)
        for change in changes:
            name = words.unmarked(getattr(characters.get(change.character), "name", change.character))
            labels = {dates.read_date(part) or _letters(part) for part in re.split(r": |[()]", change.text)}
            others = (table.numbers.peek(rows[change].row.at(each.index)) for each in unused if change in rows)
            for size in filter(None, (change.amount, *others)):
                yield change, (_letters(name) or name, frozenset(labels - skipped), abs(size))

    def _hold_back_the_missed(self, table: Table, rows: Rows) -> None:
        """The first release may have imported a row for only one of its characters, and without its accounts."""
        old = [(each, row.entry) for row, each in rows.items() if row.entry in self._old]
        entries, missed = {(each.row.number, part): entry for each, entry in old for part in (each.column, None)}, set()
        for row, each in rows.items():
            if not row.entry and (entry := entries.get((each.row.number, None if row.account else each.column))):
                row.entry = entry
                missed.add(each.row.number)
        if missed:
            text = f"Row {spans_of(missed)}: already imported, but now read with more characters or accounts."
            table.warn(text, answer("Add what is missing", add_missing=True))

    def _standing(self) -> RowEffects:
        return [each for number, each in self.unmatched.items() if not self._history.timeline.entry(number).struck]

    def left_behind(self, rows: RowEffects) -> list[int]:
        """The entries whose rows seem to have been changed or deleted, unlike those of another file."""
        gone, all_of = Counter(self._imports[number] for number in self.unmatched), Counter(self._imports.values())
        here = {number for number, name in self._imports.items() if 2 * gone[name] < all_of[name]}
        # The same date or session again, or a bare figure again, is the same row with another amount.
        new = (row for row in rows if gone and not row.entry and (row.text == NO_REASON or re.search(r"\d", row.text)))
        again = {(row.character, row.account, row.text) for row in new}
        return [e.entry for e in self._standing() if e.entry in here or (e.character, e.account, e.text) in again]


def _as_spelt(changes: RowEffects) -> Keys:
    return ((each, (each.character, each.account, each.amount, each.text)) for each in changes)


def _by_day(changes: RowEffects) -> Keys:
    """A date such as 3/4/2026 gives a key for each way of reading it."""
    dated = {each: found for each in changes if (found := re.fullmatch(r"(.*) \(([^()]*)\)", each.text))}
    readings = dates.read_dates(found[2] for found in dated.values())
    for change in changes:
        reason, date = dated[change].groups() if change in dated else (change.text, "")
        days = [f"{way} {own[date].date()}" for way, own in enumerate(readings) if date in own]
        for day in days or [fold(date)]:
            yield change, (change.character, fold(change.account or ""), change.amount, fold(reason), day)


def _letters(text: str) -> str:
    """What stays of a text whatever its encoding."""
    return re.sub(r"[^a-z\d]", "", text.encode("ascii", "ignore").decode().lower())
