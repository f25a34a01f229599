"""Where a grid's tables begin and end. A row of words among the figures may be the headings of another."""

from itertools import zip_longest

from hardwon.core.names import fold
from hardwon.formats.spreadsheets import dates, words
from hardwon.formats.spreadsheets.amounts import Amounts
from hardwon.formats.spreadsheets.cells import Formula, Grid, Row
from hardwon.formats.spreadsheets.hints import AMOUNTS, ColumnRole, Hints, among
from hardwon.formats.spreadsheets.table import Column, Known, Table

_TOP = 50  # the rows among which the first headings are looked for, and the cells of each


class Splitter:
    def __init__(self, hints: Hints, known: Known) -> None:
        self._hints, self._known, self._numbers = hints, known, Amounts(known.currency)

    def tables(self, grid: Grid) -> list[Table]:
        """The tables from top to bottom, with no roles yet."""
        hints, rows = self._hints, [row for row in grid.rows if not among(self._hints.skip, row.number)]
        number = self._first_header(rows[:_TOP]) if hints.header is None else hints.header
        previous = next((row for row in rows if row.number == number), Row(number, ()))
        tables = [Table(grid, [row for row in rows if row.number < number], previous, hints, self._known)]
        for row in (row for row in rows if row.number > number):
            table, title = tables[-1], _lone(previous)
            is_apart = bool(title) or row.number > previous.number + 1
            if not table.rows and hints.header is None and self._divides(row, table.header):
                cells = [lower or upper for lower, upper in zip_longest(row.cells, table.header.cells, fillvalue="")]
                table.above, table.header = [*table.above, table.header], Row(row.number, cells)
            elif not (number and (table.rows or is_apart) and self._are_headings(row, table.header, is_apart)):
                table.rows.append(row)
            elif _filled(row) == _filled(table.header) and not self._begins_another(title, table):
                table.left_out[row.number] = "repeated headings"
            else:
                tables.append(Table(grid, [table.rows.pop()] if title and table.rows else [], row, hints, self._known))
            previous = row
        for table in tables:
            if len(tables) > 1 and table.above:
                table.title = words.unmarked(_lone(table.above[-1])) or table.title
            self._set_aside_other_records(table)
            self._find_columns(table)
        return tables if rows else []

    def _headings(self, row: Row) -> list[words.Heading]:
        return [words.read_heading(cell, self._known.currency) for cell in row.cells[:_TOP] if cell]

    def _roles(self, row: Row) -> set[ColumnRole | None]:
        return {heading.role for heading in self._headings(row) if not heading.rest} - {None, "ignore"}

    def _has_figures(self, row: Row) -> bool:
        return any(self._numbers.is_number(cell) or dates.read_date(cell) for cell in row.cells[:_TOP] if cell)

    def _first_header(self, top: list[Row]) -> int:
        """The row that looks most like headings, or 0. A title has fewer cells, and fewer of our words."""
        best, best_score, widest_figures = Row(0, ()), 0, 0
        for row in top:
            cells, first = _filled(row)[:_TOP], next(iter(self._headings(row)), None)
            # Figures are headings only as sessions: beside "Character", or as dates beside an empty corner.
            beside_names = first and first.role == "character" and not first.rest
            are_sessions = beside_names or (not row.cells[0] and all(map(dates.read_date, cells[:2])))
            if self._has_figures(row) and not are_sessions:
                widest_figures = max(widest_figures, len(cells))
                if len(roles := self._roles(best)) > 1 and not roles.isdisjoint(AMOUNTS):
                    break  # a whole table has begun, so any better headings below are another's
            # Plain words under as many figures are a bad row, and the rows above it must not be taken for a title.
            elif len(cells) > 1 and (score := 3 * len(self._roles(row)) + len(cells)) > max(best_score, widest_figures):
                best, best_score = row, score
        return best.number

    def _are_headings(self, row: Row, header: Row, is_apart: bool) -> bool:
        """Headings repeat some of those above, or are set apart from the rows and have our words."""
        shared = len({*map(str.lower, row.cells)}.intersection(map(str.lower, header.cells)) - {""})
        if not (shared or is_apart) or _lone(row) or self._has_figures(row):
            return shared > 1 and _filled(row) == _filled(header)
        return shared > 1 or len(self._roles(row)) + (bool(shared) and is_apart) > 1

    def _begins_another(self, title: str, table: Table) -> bool:
        """Whether a lone cell over repeated headings says that the rows below are spent, or are someone else's."""
        roles = self._roles(table.header)
        may_be_a_name = bool(title and table.above) and not title[-1].isdigit() and not roles & {"character", "player"}
        return table.says_only(title, words.SPENDING) or (may_be_a_name and not roles.isdisjoint(AMOUNTS))

    def _divides(self, row: Row, header: Row) -> bool:
        """Whether it only says "Earned" and "Spent" under an "XP" or a name that was merged across them."""
        said = self._headings(row)
        are_headings = len(said) > 1 and all(each.role in (*AMOUNTS, "total") and not each.rest for each in said)
        return are_headings and any(cell and not header.at(index) for index, cell in enumerate(row.cells))

    def _set_aside_other_records(self, table: Table) -> None:
        """A program may export two types of record in turns, with a second row of headings for the second type."""
        second = table.rows[0] if table.rows and fold(table.header.at(0)) == "type" else Row(0, ())
        if (kind := second.at(0)) and len(self._roles(second)) > 1 and not self._has_figures(second):
            table.left_out |= {row.number: f"of the type {kind}" for row in table.rows if row.at(0).endswith(kind)}
            table.rows = [row for row in table.rows if row.number not in table.left_out]

    def _find_columns(self, table: Table) -> None:
        held: dict[int, dict[str, None]] = {index: {} for index, cell in enumerate(table.header.cells) if cell}
        for index, cell in (each for row in table.rows for each in enumerate(row.cells) if each[1]):
            held.setdefault(index, {})[cell] = None
        for index in sorted(held):
            heading, cells = table.header.at(index), [c for c in held[index] if c.lower() not in words.NOTHING]
            numbers = {isinstance(cell, Formula) or self._numbers.is_number(cell) for cell in cells}
            says = words.read_heading(heading, self._known.currency)
            table.columns.append(Column(index, words.unmarked(heading), says, cells, True in numbers, False in numbers))


def _filled(row: Row) -> list[str]:
    return [fold(cell) for cell in row.cells if cell]


def _lone(row: Row) -> str:
    """The text of a row that has just one cell."""
    return next(filter(None, row.cells)) if len(row.cells) - row.cells.count("") == 1 else ""
