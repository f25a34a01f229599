"""The rows among a log's own that move no points: totals, and figures such as a level."""

from collections import Counter, defaultdict
from itertools import pairwise

from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.formats.spreadsheets.amounts import Amounts
from hardwon.formats.spreadsheets.cells import Formula, Row, quoted
from hardwon.formats.spreadsheets.hints import AMOUNTS, Known
from hardwon.formats.spreadsheets.labels import (
    TotalLabel,
    heads_charges,
    is_carried,
    is_earning,
    is_spending,
    is_statistic,
    total_label,
)
from hardwon.formats.spreadsheets.moves import Log


class Asides:
    """Sorts a sheet's rows into `totals`, by their numbers, and the `rows` that are left to import."""

    def __init__(self, log: Log, known: Known, amounts: Amounts) -> None:
        self._log, self._known, self._amounts = log, known, amounts
        self._column = log.layout.first("character")
        self._figures = log.layout.having(*AMOUNTS)
        self._labels = [column for column in log.layout.columns if column.role not in (*AMOUNTS, "total")]
        self._names = known.names | {fold(cell) for cell in (self._column.cells if self._column else ())}
        self._is_signed = any(amounts.has_minus(column.cells) for column in self._figures)
        self.totals: dict[int, TotalLabel] = {}
        rows = [row for row in log.layout.rows if not (self._is_unused(row) or self._is_statistic(row))]
        self._find_labelled_totals(rows)
        self._find_bare_totals([row for row in rows if self._has_figures(row)])
        self.rows = [row for row in rows if row.number not in self.totals]
        self._check_sections()
        self._check_carried()

    def _check_sections(self) -> None:
        """Under a lone "Spent" or "Costs", amounts without a minus may be charges, prices or the next awards."""
        layout, currency = self._log.layout, self._known.currency
        if layout.first("type"):
            return
        for row, below in pairwise(self.rows):
            if self._has_figures(row) or len(said := self._said(row)) != 1 or not heads_charges(said[0], currency):
                continue
            is_unused = self._is_signed and is_spending(said[0], currency)  # a row of purchases, with none in it
            figures = (self._amounts.peek(below.at(column.index)) or 0 for column in layout.having("amount", "awarded"))
            if not is_unused and max(figures, default=0) > 0:
                advice = (
                    f"Give charges a minus, or set “Skip” to {row.number}-{layout.rows[-1].number} to leave them out"
                )
                otherwise = f"If they are awards, set it to {row.number}"
                self._log.refuse(
                    f"Row {row.number} says {quoted(said[0])} over amounts without a minus. {advice}. {otherwise}."
                )

    def _check_carried(self) -> None:
        """An opening balance comes before a character's other rows, or after them where the newest is first."""
        if not (carried := {cell for column in self._labels for cell in column.cells if is_carried(cell)}):
            return
        own: dict[str, list[Row]] = defaultdict(list)
        for row in filter(self._has_figures, self.rows):
            own[fold(self._named(row))].append(row)
        for row in (row for rows in own.values() for row in rows[1:-1] if carried.intersection(self._said(row))):
            advice = 'Label it with "Total", or with another reason'
            self._log.refuse(f"Row {row.number} could be an award or a total that is carried forward. {advice}.")

    def _said(self, row: Row) -> list[str]:
        return [cell for column in self._labels if (cell := row.at(column.index))]

    def _named(self, row: Row) -> str:
        return row.at(self._column.index) if self._column else ""

    def _has_figures(self, row: Row) -> bool:
        return any(row.at(column.index) for column in self._figures)

    def _is_unused(self, row: Row) -> bool:
        """A row that waits to be filled in, while its formulas give 0."""
        if self._named(row) or (not self._column and self._said(row)):
            return False
        cells = [row.at(column.index) for column in self._figures]
        return any(cells) and all(not cell or self._amounts.peek(cell) == 0 for cell in cells)

    def _is_statistic(self, row: Row) -> bool:
        """A row such as "Level" or "XP to next level", under the characters' columns."""
        if self._column or len(said := self._said(row)) != 1 or not is_statistic(said[0], self._known.currency):
            return False
        self._log.warn(f"Row {row.number} was left out: {quoted(said[0])} is neither an award nor a charge.")
        return True

    def _find_labelled_totals(self, rows: list[Row]) -> None:
        seen: set[str] = set()
        listed: set[str] = set()  # a lone "Totals" may head a list, with a row for each character so far
        for row in rows:
            name = fold(self._named(row))
            if label := self._label(row):
                self.totals[row.number] = label
                listed = set() if label.rest or self._has_figures(row) else seen - {""}
            elif name in listed and len(self._said(row)) == 1:
                self.totals[row.number] = TotalLabel(name)
                listed.remove(name)
            else:
                seen.add(name)
                listed.clear()

    def _label(self, row: Row) -> TotalLabel | None:
        """The row's label, if it is a total. Its `rest` is then the character that it names, if it names one."""
        named, currency = self._named(row), self._known.currency
        for cell in (said := self._said(row)):
            if (label := total_label(cell, currency)) and fold(cell) not in self._known.names:
                if fold(label.rest) in self._names:
                    return label
                if named in ("", cell):
                    if label.is_certain:
                        return label._replace(rest="")
                elif not label.rest:
                    return label._replace(rest=named)
        # Where charges have a minus, a row of "Spent" without one only sums them up.
        if self._is_signed and len(said) == 1 and is_spending(said[0], currency):
            return None if self._amounts.has_minus(row.cells) else TotalLabel(of="spent")
        return None

    def _find_bare_totals(self, rows: list[Row]) -> None:
        """Rows without a label are subtotals if most of them add up. A last one speaks for itself."""
        adds_up = self._bare_rows(rows)
        mostly = 2 * sum(adds_up.values()) > len(adds_up)
        for number in adds_up:
            if mostly or (adds_up[number] and number == rows[-1].number):
                self.totals[number] = TotalLabel()
                self._log.warn(f"Row {number} was left out, as the sum of the rows above it.")
        if not (mostly or self._column) and len(rows) > 2 and [*adds_up] == [rows[-1].number]:
            advice = 'Label it with a reason, or with "Total"'
            self._log.refuse(f"Row {rows[-1].number} could be an award or a total that doesn't add up. {advice}.")

    def _bare_rows(self, rows: list[Row]) -> dict[int, bool]:
        """Whether each row that says nothing, or only "Earned", sums those since the last total, or all above it."""
        adds_up: dict[int, bool] = {}
        sums: list[dict[int, Points]] = [defaultdict(int), defaultdict(int)]
        counts: Counter[int] = Counter()
        for row in rows if not all(map(self._says_more, rows)) else ():
            figures = {column.index: self._amounts.peek(row.at(column.index)) or 0 for column in self._figures}
            if row.number not in self.totals and not self._says_more(row):
                stated = [index for index in figures if not isinstance(row.at(index), Formula)]
                adds_up[row.number] = any(
                    counts[span] > 1 and all(figures[index] == sums[span][index] for index in stated) for span in (0, 1)
                )
            if row.number in self.totals or adds_up.get(row.number):
                sums[0], counts[0] = defaultdict(int), 0
            else:
                counts.update((0, 1))
                for index, figure in figures.items():
                    sums[0][index] += figure
                    sums[1][index] += figure
        return adds_up

    def _says_more(self, row: Row) -> bool:
        return any(not is_earning(cell, self._known.currency) for cell in self._said(row))
