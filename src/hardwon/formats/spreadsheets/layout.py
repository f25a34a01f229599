"""A sheet's row of headings, and the columns and rows under it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise, zip_longest

from hardwon.core.names import fold
from hardwon.formats.spreadsheets import words
from hardwon.formats.spreadsheets.amounts import NOTHING, Amounts
from hardwon.formats.spreadsheets.cells import Formula, Grid, Row, letters, quoted
from hardwon.formats.spreadsheets.dates import read_date
from hardwon.formats.spreadsheets.headings import Heading, read_heading
from hardwon.formats.spreadsheets.hints import AMOUNTS, Role
from hardwon.formats.spreadsheets.labels import is_spending

_TOP = 50  # the rows among which the headings are looked for, and the cells of each


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    says: Heading
    cells: list[str] = field(repr=False)  # the different things that it holds
    has_numbers: bool
    has_words: bool
    role: Role | None = None
    whose: str | None = None  # in a sheet with a column for each character
    label: str = ""  # what its amounts are for, in a sheet with a column for each session or kind of award
    is_told: bool = False  # a hint gave its role

    @property
    def name(self) -> str:
        return f"column {letters(self.index)}" + (f" ({quoted(self.heading)[1:-1]})" if self.heading else "")

    @property
    def is_plain(self) -> bool:
        """Whether it claims to hold all of the points, as "XP" does and "Bonus XP" doesn't."""
        return not self.label and not {"bonus", "base"}.intersection(words.of(self.heading))

    @property
    def is_ticked(self) -> bool:
        return bool(self.cells) and all(
            cell.lower() in words.TICKS or cell.lower() in words.CROSSES for cell in self.cells
        )

    def mostly(self, fits: Callable[[str], object]) -> bool:
        sample = self.cells[:20]
        return 2 * sum(bool(fits(cell)) for cell in sample) > len(sample)


@dataclass
class Layout:
    title: str | None
    over_header: Row
    header: Row
    columns: list[Column]
    rows: list[Row]
    blocks: dict[int, str]  # in a sheet of like tables, each under a name: the name over each row

    def having(self, *roles: Role | None) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def first(self, role: Role) -> Column | None:
        return next((column for column in self.columns if column.role == role), None)

    def beside(self, amount: Column, role: Role) -> list[Column]:
        """The columns of a role that go with a column of amounts. Where the two sorts alternate, each has its own."""
        amounts, labels = self.having(*AMOUNTS), self.having(role)
        sorts = [column.role == role for column in self.having(role, *AMOUNTS)]
        alternate = len(amounts) == len(labels) and all(one != other for one, other in pairwise(sorts))
        return [labels[amounts.index(amount)]] if alternate else labels


def find_layout(grid: Grid, header_row: int | None, currency: str) -> Layout:
    """The sheet's columns, with no roles yet."""
    amounts = Amounts(currency)
    number = _header_row(grid.rows[:_TOP], currency, amounts) if header_row is None else header_row
    over, header = (next((row for row in grid.rows if row.number == n), Row(n, ())) for n in (number - 1, number))
    headings = [fold(cell) for cell in header.cells if cell]
    below = next((row for row in grid.rows if row.number == number + 1), None)
    if number and below and header_row is None and _divides_headings(below, header, currency):
        number, over = below.number, header
        header = Row(number, [lower or upper for lower, upper in zip_longest(below.cells, over.cells, fillvalue="")])
    repeats = {row.number for row in grid.rows if _repeats(row, headings)}
    names = _names_over(grid.rows, repeats, currency)
    rows = [row for row in grid.rows if row.number > number and row.number not in repeats and row.number not in names]
    held: dict[int, dict[str, None]] = {index: {} for index, cell in enumerate(header.cells) if cell}
    for row in rows:
        for index, cell in enumerate(row.cells):
            if cell:
                held.setdefault(index, {})[cell] = None
    columns = [_column(index, header.at(index), [*held[index]], currency, amounts) for index in sorted(held)]
    return Layout(grid.title, over, header, columns, rows, _blocks(grid.rows, names))


def _divides_headings(row: Row, header: Row, currency: str) -> bool:
    """Whether it only says "Earned" and "Spent" under an "XP" or a name that was merged across them."""
    said = {index: read_heading(cell[:200], currency) for index, cell in enumerate(row.cells) if cell}
    are_headings = all(heading.role in (*AMOUNTS, "total") and not heading.rest for heading in said.values())
    return len(said) > 1 and are_headings and not all(map(header.at, said))


def _names_over(rows: list[Row], headers: set[int], currency: str) -> dict[int, str]:
    """Where the headings come several times, each time under a name: the rows with those names."""
    above = [one for one, other in pairwise(rows) if other.number in headers]
    lone = {row.number: cells[0] for row in above if len(cells := [cell for cell in row.cells if cell]) == 1}
    are_names = len(lone) == len(headers) and not any(
        name[-1].isdigit() or is_spending(name, currency) for name in lone.values()
    )
    names = {number: words.owner(name, currency) or name for number, name in lone.items()}
    return names if are_names and len(set(names.values())) > 1 else {}


def _blocks(rows: list[Row], names: dict[int, str]) -> dict[int, str]:
    name = ""
    return {row.number: (name := names.get(row.number, name)) for row in rows} if names else {}


def _header_row(top: list[Row], currency: str, amounts: Amounts) -> int:
    """The row that looks most like headings, or 0. A title has fewer cells, and fewer of our words."""
    best, best_score, widest_figures = 0, 0, 0
    for row in top:
        cells = [cell[:200] for cell in row.cells if cell][:_TOP]
        headings = [read_heading(cell, currency) for cell in cells]
        roles = {heading.role for heading in headings if not heading.rest} - {None, "ignore"}
        # Figures are headings only as sessions: beside "Character", or as dates beside an empty corner.
        beside_names = (headings[0].role == "character" and not headings[0].rest) or (
            not row.cells[0] and all(map(read_date, cells[:2]))
        )
        if not beside_names and any(amounts.is_number(cell) or read_date(cell) for cell in cells):
            widest_figures = max(widest_figures, len(cells))
        # Plain words under as many figures are a bad row, and the rows above it must not be taken for a title.
        elif len(cells) > 1 and (score := 3 * len(roles) + len(cells)) > max(best_score, widest_figures):
            best, best_score = row.number, score
    return best


def _repeats(row: Row, headings: list[str]) -> bool:
    filled = [cell for cell in row.cells if cell]
    return len(filled) == len(headings) and all(map(str.__eq__, map(fold, filled), headings))


def _column(index: int, heading: str, cells: list[str], currency: str, amounts: Amounts) -> Column:
    cells = [cell for cell in cells if cell.lower() not in NOTHING]
    numbers = {isinstance(cell, Formula) or amounts.is_number(cell) for cell in cells}
    return Column(index, heading, read_heading(heading, currency), cells, True in numbers, False in numbers)
