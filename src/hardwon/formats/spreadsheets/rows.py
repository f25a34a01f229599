"""From one sheet's rows to moves of points."""

from collections.abc import Iterator

from hardwon.core import limits
from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.formats.spreadsheets import dates, namesakes, totals, words
from hardwon.formats.spreadsheets.amounts import Amounts
from hardwon.formats.spreadsheets.asides import Asides
from hardwon.formats.spreadsheets.cells import Row, letters
from hardwon.formats.spreadsheets.headings import read_heading
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Known
from hardwon.formats.spreadsheets.labels import direction, is_spending
from hardwon.formats.spreadsheets.layout import Column
from hardwon.formats.spreadsheets.moves import MOST_MOVES, Log, Move
from hardwon.formats.spreadsheets.owners import Owners

_SET_ORDER = "Set “Order” to oldest-first or newest-first"


class RowReader:
    """Fills in a log: its moves, or the problems that stand in their way."""

    def __init__(self, log: Log, hints: Hints, known: Known) -> None:
        self._log, self._hints, self._known = log, hints, known
        self._layout = layout = log.layout
        self._columns = layout.having(*AMOUNTS)
        self._reasons = {each: layout.beside(each, "session") + layout.beside(each, "reason") for each in self._columns}
        self._dates = {each: next(iter(layout.beside(each, "date")), None) for each in self._columns}
        self._player, self._type = layout.first("player"), layout.first("type")
        self._status = next((c for c in layout.columns if fold(c.heading) == "status" and not c.is_told), None)
        self._amounts = Amounts(known.currency, hints.decimal)
        self._amounts.learn(cell for column in layout.having(*AMOUNTS, "total") for cell in column.cells)
        self._signs = {column: self._signs_in(column) for column in self._columns}
        self._says_nothing_of_spending = not (
            self._type or layout.first("spent") or any(False in signs for signs in self._signs.values())
        )
        self._asides = Asides(log, known, self._amounts)
        self._owners = Owners(layout, self._asides.rows, hints, known)

    def read(self, room: int) -> None:
        """`room` is how many moves the file may still have."""
        log, total_rows = self._log, []
        to_import = {row.number for row in self._asides.rows}
        for row in self._layout.rows:
            if label := self._asides.totals.get(row.number):
                total_rows.append(totals.TotalRow(row, label, len(log.moves)))
            elif row.number in to_import:
                self._owners.visit(row)
                log.moves += self._moves(row)
                if len(log.moves) > room:
                    log.refuse(f"Row {row.number} goes over the limit of {MOST_MOVES:,} amounts in a file.")
                    break
        if log.problems:
            return
        if self._owners.filled and not self._hints.fill_down:
            log.warn("A row without a name was given to the character above it.")
        if total_rows:
            wrong_rows = list(totals.check_rows(log, total_rows, self._amounts))
            log.warnings += (warning for _, warning in wrong_rows)
            namesakes.check_rows(log, total_rows, {number for number, _ in wrong_rows}, self._amounts)
        self._put_in_order()
        wrong_columns = set()
        for column in self._layout.having("total"):
            if warning := totals.check_column(log, column, self._amounts):
                log.warnings.append(warning)
                wrong_columns.add(column.index)
        namesakes.check_columns(log, wrong_columns, self._amounts, self._known.currency)

    def _signs_in(self, column: Column) -> set[bool]:
        """Whether its numbers are above 0, below 0, or both."""
        return {points > 0 for cell in column.cells if (points := self._amounts.peek(cell))}

    def _moves(self, row: Row) -> Iterator[Move]:
        self._check_width(row)
        for column in self._columns:
            at_fault = column
            try:
                if (points := self._amounts.read(row.at(column.index))) is None:
                    continue
                points = self._signed(points, column)
                if self._status and row.at(self._status.index).lower() in words.VOID:
                    at_fault, letter = self._status, letters(self._status.index)
                    raise ValueError(
                        f"may not count. Set “Skip” to {row.number}, or column {letter} to ignore to count it"
                    )
                if self._type:
                    at_fault = self._type
                    points = self._directed(points, column, row.at(self._type.index))
                at_fault = self._owners.column or column
                characters = self._owners.meant_by(column.whose) if column.whose else self._owners.of(row)
            except ValueError as error:
                self._log.problems.append(self._log.about(row, at_fault, f"{error}{self._way_out(row, column)}"))
                continue
            if self._says_nothing_of_spending and column.role == "amount" and self._is_labelled_spent(row, column):
                points = -points
            reason, date = self._reason(row, column), self._label(row, self._dates[column], limits.NAME)
            player = self._label(row, self._player, limits.NAME) if len(characters) == 1 else ""
            for character in characters:
                yield Move(character, points, reason, date, player, row, column)

    def _way_out(self, row: Row, column: Column) -> str:
        if not column.has_numbers:
            return f". If it holds no points, set column {letters(column.index)} to ignore"
        cell = row.at(column.index)
        says = read_heading(cell[:200], self._known.currency)
        if cell == column.heading or (says.role and not says.rest):
            skip = f"“Skip” to {row.number}-{self._layout.rows[-1].number} to leave it out"
            return f". If another table starts here, set {skip}, or “Header” to {row.number} to read it"
        return ""

    def _is_labelled_spent(self, row: Row, amount: Column) -> bool:
        """The label "Spent" makes a charge. "Spent the night in jail" may not, so it only draws a warning."""
        for column in self._reasons[amount]:
            if is_spending(cell := row.at(column.index), self._known.currency):
                return True
            if cell.partition(" ")[0].lower() in words.SPENDING:
                self._log.warnings.append(self._log.about(row, column, "was taken as an award. A charge needs a minus"))
        return False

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
        if points < 0 and not self._hints.spent_minus and len(self._signs[column]) > 1:
            raise ValueError("could be a charge or a refund. Set “Spent minus” to charge or refund")
        return -points if points > 0 or self._hints.spent_minus == "refund" else points

    def _directed(self, points: Points, column: Column, word: str) -> Points:
        sign = direction(word)
        if not sign and word and False not in self._signs[column]:
            raise ValueError("says neither earned nor spent. Change it to one of them")
        return -points if sign < 0 < points else points

    def _reason(self, row: Row, amount: Column) -> str:
        parts = [amount.label]
        for column in self._reasons[amount]:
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
            if len({run.order for run in runs}) > 1:
                move = next(move for move in log.moves if len(set(dates.read_date(move.date) or ())) > 1)
                remark = "has its day or its month first, and the order of the rows depends on which"
                log.problems.append(
                    log.about(move.row, self._dates[move.column] or move.column, f"{remark}. {_SET_ORDER}")
                )
            elif runs:
                log.order = runs[0].order
                if not runs[0].is_steady:
                    taken = f"so the rows were taken as {log.order.replace('-', ' ')}"
                    log.warn(f"The dates run both ways, {taken}. “Order” overrides that.")
        if log.order == "newest-first":
            log.moves.sort(key=lambda move: -move.row.number)  # within a row, points are still earned before spent
