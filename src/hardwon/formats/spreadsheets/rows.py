"""From one sheet's rows to moves of points."""

from collections.abc import Iterator

from hardwon.core import limits
from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.formats.spreadsheets import dates, totals
from hardwon.formats.spreadsheets.amounts import Amounts
from hardwon.formats.spreadsheets.cells import Formula, Row, letters
from hardwon.formats.spreadsheets.headings import TotalLabel, direction
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Known
from hardwon.formats.spreadsheets.layout import Column
from hardwon.formats.spreadsheets.moves import Log, Move
from hardwon.formats.spreadsheets.owners import Owners

_ORDER_FLAGS = "--order oldest-first or --order newest-first"


class RowReader:
    """Fills in a log: its moves, or the problems that stand in their way."""

    def __init__(self, log: Log, hints: Hints, known: Known) -> None:
        self._log, self._hints, self._known = log, hints, known
        self._layout = layout = log.layout
        self._columns = layout.having(*AMOUNTS)
        self._reasons = layout.having("session") + layout.having("reason")
        self._date, self._player, self._type = layout.first("date"), layout.first("player"), layout.first("type")
        self._owners = Owners(layout, hints, known)
        self._amounts = Amounts(known.currency, hints.decimal)
        self._amounts.learn(cell for column in layout.having(*AMOUNTS, "total") for cell in column.cells)
        self._signs = {column.index: self._signs_in(column) for column in self._columns}
        self._totals: list[totals.TotalRow] = []

    def read(self) -> None:
        log = self._log
        for row in self._layout.rows:
            if label := self._owners.total(row) or self._bare_total(row):
                self._totals.append(totals.TotalRow(row, label, len(log.moves)))
            else:
                self._owners.visit(row)
                log.moves += self._moves(row)
        if log.problems:
            return
        if self._owners.filled and not self._hints.fill_down:
            log.warnings.append(f"{log.prefix}A row without a name was given to the character above it.")
        if self._totals:
            log.warnings += totals.check_rows(log, self._totals, self._amounts)
        self._put_in_order()
        for column in self._layout.having("total"):
            log.warnings += totals.check_column(log, column, self._amounts)

    def _signs_in(self, column: Column) -> set[bool]:
        """Whether its numbers are above 0, below 0, or both."""
        return {points > 0 for cell in column.cells if (points := self._amounts.peek(cell))}

    def _bare_total(self, row: Row) -> TotalLabel | None:
        """A last row with nothing but the sums of its columns."""
        rows = self._layout.rows
        if row is not rows[-1] or len(rows) < 3:
            return None
        if any(row.at(column.index) for column in self._layout.columns if column.role not in (*AMOUNTS, "total")):
            return None
        sums = totals.Sums(self._log.moves)
        for column in self._columns:
            cell, figure = row.at(column.index), abs(sums.of(None, column.index)["amount"])
            if not isinstance(cell, Formula) and abs(self._amounts.peek(cell) or 0) != figure:
                return None
        self._log.warnings.append(f"{self._log.prefix}Row {row.number} was left out: it is the sum of the rows above.")
        return TotalLabel()

    def _moves(self, row: Row) -> Iterator[Move]:
        self._check_width(row)
        for column in self._columns:
            at_fault = column
            try:
                if (points := self._amounts.read(row.at(column.index))) is None:
                    continue
                points = self._signed(points, column)
                if self._type:
                    at_fault = self._type
                    points = self._directed(points, column, row.at(self._type.index))
                at_fault = self._owners.column or column
                characters = self._owners.meant_by(column.whose) if column.whose else self._owners.of(row)
            except ValueError as error:
                advice = f". If it holds no points, give --column {letters(column.index)}=ignore"
                self._log.problems.append(self._log.about(row, at_fault, f"{error}{advice * (not column.has_numbers)}"))
                continue
            reason, date = self._reason(row, column), self._label(row, self._date, limits.NAME)
            player = self._label(row, self._player, limits.NAME) if len(characters) == 1 else ""
            for character in characters:
                yield Move(character, points, reason, date, player, row, column)

    def _check_width(self, row: Row) -> None:
        """In a text file, a separator inside a cell shifts the rest: "1,5" would be read as 1."""
        width = len(self._layout.header.cells)
        if self._layout.title is None and 0 < width < len(row.cells) and any(row.cells[width:]):
            extra = next(column for column in self._layout.columns if column.index >= width and row.at(column.index))
            if not extra.is_told:
                advice = "Put quotes around a cell that holds the separator, or give the column a heading"
                self._log.problems.append(self._log.about(row, extra, f"is past the last heading. {advice}"))

    def _signed(self, points: Points, column: Column) -> Points:
        if column.role != "spent":
            return points
        if points < 0 and not self._hints.spent_minus and len(self._signs[column.index]) > 1:
            raise ValueError("could be a charge or a refund. Give --spent-minus charge or --spent-minus refund")
        return -points if self._hints.spent_minus == "refund" else -abs(points)

    def _directed(self, points: Points, column: Column, word: str) -> Points:
        sign = direction(word)
        if not sign and word and False not in self._signs[column.index]:
            raise ValueError("says neither earned nor spent. Change it to one of them")
        return -abs(points) if sign < 0 else points

    def _reason(self, row: Row, amount: Column) -> str:
        parts = [amount.label]
        for column in self._reasons:
            cell = self._label(row, column, limits.TEXT)
            parts.append(f"Session {cell}" if column.role == "session" and cell.isdigit() else cell)
        return ": ".join(dict.fromkeys(part for part in parts if part))

    def _label(self, row: Row, column: Column | None, longest: int) -> str:
        cell = row.at(column.index) if column else ""
        if column and len(cell) > longest:
            self._log.problems.append(self._log.about(row, column, f"is over the limit of {longest:,} characters"))
        return cell

    def _put_in_order(self) -> None:
        log = self._log
        log.order = self._hints.order or log.order
        if not self._hints.order:
            runs = dates.runs_by_date([(fold(move.character), move.date) for move in log.moves])
            sessions = dates.run_of((fold(move.character), dates.session_number(move.reason)) for move in log.moves)
            if len({run.order for run in runs}) != 1 and any(sessions) and sessions.is_steady:
                runs = [sessions]
            if len({run.order for run in runs}) > 1 and self._date:
                row = next(move.row for move in log.moves if len(set(dates.read_date(move.date) or ())) > 1)
                remark = "has its day or its month first, and the order of the rows depends on which"
                log.problems.append(log.about(row, self._date, f"{remark}. Give {_ORDER_FLAGS}"))
            elif runs:
                log.order = runs[0].order
                if not runs[0].is_steady:
                    taken = f"so the rows were taken as {log.order.replace('-', ' ')}"
                    log.warnings.append(f"{log.prefix}The dates run both ways, {taken}. --order overrides that.")
        if log.order == "newest-first":
            log.moves.sort(key=lambda move: -move.row.number)  # within a row, points are still earned before spent
