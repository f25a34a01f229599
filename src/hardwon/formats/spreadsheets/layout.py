"""Which row holds a sheet's headings, and what each column is for."""

import re
from dataclasses import dataclass, field
from typing import get_args

from hardwon.core.names import fold, pick
from hardwon.formats.spreadsheets.amounts import NOTHING, Amounts
from hardwon.formats.spreadsheets.cells import Formula, Grid, Row, letters, quoted
from hardwon.formats.spreadsheets.dates import read_date
from hardwon.formats.spreadsheets.headings import direction, read_heading
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Known, Role

_TOP = 50  # rows that may stand above the headings
_SESSION = re.compile(r"(?:session|sess|s|game|week|episode|ep|sitzung)?\.? ?#?\d{1,4}\b.*", re.IGNORECASE)


@dataclass
class Column:
    index: int
    heading: str
    cells: list[str] = field(repr=False)  # the different things that it holds
    role: Role | None = None
    whose: str | None = None  # in a sheet with a column for each character
    label: str = ""  # what its amounts are for, in a sheet with a column for each session or kind of award
    is_told: bool = False
    has_numbers: bool = False

    @property
    def name(self) -> str:
        return f"column {letters(self.index)}" + (f" ({quoted(self.heading)[1:-1]})" if self.heading else "")

    def answers_to(self, name: str) -> bool:
        return fold(name) in (fold(self.heading), letters(self.index).lower())


@dataclass
class Layout:
    title: str | None
    header: Row
    columns: list[Column]
    rows: list[Row]  # those under the headings

    def having(self, *roles: Role | None) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def first(self, role: Role) -> Column | None:
        return next(iter(self.having(role)), None)


def find_layout(grid: Grid, hints: Hints, known: Known) -> Layout:
    amounts = Amounts(known.currency)
    header = _header(grid, hints, known, amounts)
    repeated = [fold(cell) for cell in header.cells if cell]
    rows = [row for row in grid.rows if row.number > header.number and not _repeats(row, repeated)]
    layout = Layout(grid.title, header, _columns(header, rows), rows)
    for column in layout.columns:
        column.has_numbers = any(isinstance(cell, Formula) or amounts.is_number(cell) for cell in column.cells)
        _apply_hint(column, hints)
    _find_names(layout, known)
    for column in layout.having(None) if header.number or not hints.column else ():
        (_beside_names if layout.first("character") else _without_names)(column, known)
    if layout.first("character"):
        _find_unheaded_amounts(layout)
    else:
        _take_names_from_above(layout, grid)
    _settle_the_rest(layout, known)
    return layout


def _header(grid: Grid, hints: Hints, known: Known, amounts: Amounts) -> Row:
    """The row that looks most like headings. Titles have fewer cells and fewer of our words."""
    if hints.header is not None:
        return next((row for row in grid.rows if row.number == hints.header), Row(hints.header, ()))
    best, top_score = Row(0, ()), 0
    for row in grid.rows[:_TOP]:
        cells = [cell for cell in row.cells if cell][:_TOP]
        headings = [read_heading(cell[:200], known.currency) for cell in cells]
        roles = {heading.role for heading in headings if heading.role and not heading.rest}
        figures = sum(amounts.is_number(cell) or bool(read_date(cell)) for cell in cells)
        if len(cells) < 2 or (
            figures and (row.cells[0] != cells[0] or headings[0].role != "character" or headings[0].rest)
        ):
            continue
        if (score := 3 * len(roles) + len(cells)) > top_score:
            best, top_score = row, score
    # A row of words in the midst of the figures is a bad row of a sheet without headings.
    above = [row for row in grid.rows[:_TOP] if row.number < best.number and sum(map(bool, row.cells)) >= top_score]
    return Row(0, ()) if any(amounts.is_number(cell) for row in above for cell in row.cells) else best


def _repeats(row: Row, headings: list[str]) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) == len(headings) and all(
        fold(cell) == heading for cell, heading in zip(filled, headings, strict=True)
    )


def _columns(header: Row, rows: list[Row]) -> list[Column]:
    held: dict[int, dict[str, None]] = {index: {} for index, cell in enumerate(header.cells) if cell}
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell:
                held.setdefault(index, {})[cell] = None
    return [
        Column(index, header.at(index), [cell for cell in cells if cell.lower() not in NOTHING])
        for index, cells in sorted(held.items())
    ]


def _apply_hint(column: Column, hints: Hints) -> None:
    for name, told in hints.column.items():
        if column.answers_to(name):
            role, _, whose = told.partition(":")
            column.role = pick(role, get_args(Role), "a column's role")  # type: ignore[assignment]
            column.whose, column.is_told = whose.strip() or None, True


def _find_names(layout: Layout, known: Known) -> None:
    """Find the column of names: "Character", or else "Name", "Player", or one that holds the campaign's names."""
    if layout.first("character"):
        return
    ranked = []
    for column in layout.having(None):
        heading = read_heading(column.heading, known.currency)
        if heading.role in ("character", "player") and not (heading.rest and column.has_numbers):
            ranked.append((bool(heading.rest), heading.role == "player", heading.is_bare_name, column.index, column))
        elif heading.role is None and known.names.intersection(map(fold, column.cells)):
            ranked.append((True, True, True, column.index, column))
    if ranked:
        min(ranked)[-1].role = "character"


def _beside_names(column: Column, known: Known) -> None:
    heading = read_heading(column.heading, known.currency)
    if heading.role in AMOUNTS and heading.rest:
        if heading.counts_points:  # "Combat XP" counts, and "Gold spent" doesn't
            column.role, column.label = heading.role, column.heading
    elif heading.role == "character":
        column.role = "ignore"
    elif not (heading.rest and column.has_numbers):
        column.role = heading.role


def _without_names(column: Column, known: Known) -> None:
    """In a sheet without a column of names, any other heading over numbers is a character's."""
    heading = read_heading(column.heading, known.currency)
    if fold(column.heading) in known.names:
        column.role, column.whose = "amount", column.heading
    elif heading.role in (*AMOUNTS, "total"):
        column.role, column.whose = heading.role, heading.rest or None
    elif heading.role and not (heading.rest and column.has_numbers):
        column.role = heading.role
    elif column.has_numbers and column.heading:
        column.role, column.whose = "amount", column.heading


def _find_unheaded_amounts(layout: Layout) -> None:
    """Beside the names: a column for each session, a lone column of numbers, or one total for each character."""
    if layout.having("amount", "awarded"):
        return
    unknown = [column for column in layout.having(None) if column.has_numbers and column.heading]
    sessions = [column for column in unknown if _SESSION.fullmatch(column.heading) or read_date(column.heading)]
    for column in sessions:
        column.role, column.label = "amount", "Session " * column.heading.isdigit() + column.heading
    if not sessions and len(unknown) == 1:
        unknown[0].role = "amount"
    elif not sessions and (total := layout.first("total")) and not total.is_told:
        names = [fold(row.at(layout.having("character")[0].index)) for row in layout.rows]
        if len(set(names)) == len(names):
            for column in layout.having("total"):
                if sign := direction(column.heading):
                    column.role = "awarded" if sign > 0 else "spent"
            if not layout.first("awarded") and total.role == "total":
                total.role = "awarded"


def _take_names_from_above(layout: Layout, grid: Grid) -> None:
    """Two rows of headings: each name stands over its own "Earned" and "Spent"."""
    above = next((row for row in grid.rows[:_TOP] if row.number == layout.header.number - 1), Row(0, ()))
    columns = [column for column in layout.having(*AMOUNTS, "total") if not column.whose]
    if sum(bool(above.at(column.index)) for column in columns) > 1:
        name = None
        for column in columns:
            column.whose = name = above.at(column.index) or name


def _settle_the_rest(layout: Layout, known: Known) -> None:
    has_names = bool(layout.first("character"))
    for column in layout.columns:
        if column.is_told:
            if column.role in AMOUNTS and not has_names and not column.whose:
                column.whose = read_heading(column.heading, known.currency).rest or None
        elif column.role is None and not column.has_numbers and column.cells:
            is_dated = sum(bool(read_date(cell)) for cell in column.cells[:_TOP]) * 2 > len(column.cells[:_TOP])
            if is_dated and not layout.first("date"):
                column.role = "date"
            elif not layout.first("reason") and (column.heading or column.index < len(layout.header.cells)):
                column.role = "reason"
        elif column.role == "type" and (layout.first("spent") or not any(direction(cell) < 0 for cell in column.cells)):
            column.role = "ignore" if layout.first("reason") else "reason"
        elif column.role in AMOUNTS and column.cells and not column.has_numbers and _has_rival(layout, column):
            column.role = "reason"  # "Purchase" beside "Cost"
        elif column.role == "amount" and not column.label and _is_net(layout, column):
            column.role = "total"


def _has_rival(layout: Layout, column: Column) -> bool:
    """Whether another column has the numbers, and this one's heading could as well be over words."""
    wordy = re.search("purchase|bought|reward|award$|spending|/", fold(column.heading))
    return bool(wordy) and not column.whose and any(other.has_numbers for other in layout.having(*AMOUNTS))


def _is_net(layout: Layout, column: Column) -> bool:
    """Beside "Awarded" and "Spent", a plain "XP" is what they come to."""
    roles = {
        other.role
        for other in layout.columns
        if other.whose == column.whose and "bonus" not in fold(other.heading) and not other.label
    }
    return {"awarded", "spent"} <= roles
