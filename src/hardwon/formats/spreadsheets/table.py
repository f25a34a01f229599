"""One table of a spreadsheet: its columns and rows, and what the reader has made of them."""

import re
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, NamedTuple

from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.formats.spreadsheets import words
from hardwon.formats.spreadsheets.amounts import Amounts
from hardwon.formats.spreadsheets.cells import Grid, Row, letters, quoted
from hardwon.formats.spreadsheets.hints import AMOUNTS, Answer, ColumnRole, Hints, Order, Question, among, answer

# The headings of Hardwon's own exported log. Columns may be added at the end, and these never change.
EXPORTED = ("Entry", "Date", "Character", "Awarded", "Spent", "Reason", "Action", "Log text", "By", "Status")
EXPORTED_ACCOUNT = "Account: "
NO_REASON = "From the spreadsheet"
NOWHERE = ""  # the account of a currency that is left out
_NUMBERING = re.compile(r"\d+[a-z]*|\b([a-h]|[iv]+|one|two|three|four|five|six|first|second|third|fourth|fifth)\b")


class Known(NamedTuple):
    currency: str  # the campaign's, and folded like its characters' names
    names: frozenset[str]
    accounts: Mapping[str, str]  # by `words.currency_in`, each with its own spelling


@dataclass(eq=False)
class Column:
    index: int
    heading: str
    says: words.Heading
    cells: list[str] = field(repr=False)  # the different things that it holds
    has_numbers: bool
    has_words: bool
    role: ColumnRole | None = None  # None: the reader found no use for it
    whose: str | None = None  # in a table with a column for each character
    account: str | None = None
    label: str = ""  # what its amounts are for, in a table with a column for each session or kind of award
    is_settled: bool = False  # its role is beyond question, as when a hint gave it

    @property
    def name(self) -> str:
        return f"column {letters(self.index)}" + (f" ({quoted(self.heading)[1:-1]})" if self.heading else "")

    @property
    def slot(self) -> str:
        """What the headings "Player 1" and "Player 2" share."""
        return _NUMBERING.sub("", fold(self.heading)).strip(" _#")

    @property
    def is_plain(self) -> bool:
        """Whether it claims to hold all of the points, as "XP" does and "Bonus XP" doesn't."""
        return not self.label and not words.of(self.heading) & {"bonus", "base"}

    @property
    def is_ticked(self) -> bool:
        return bool(self.cells) and all(cell.lower() in words.TICKS | words.CROSSES for cell in self.cells)

    def mostly(self, fits: Callable[[str], object]) -> bool:
        return 2 * sum(bool(fits(cell)) for cell in self.cells[:20]) > len(self.cells[:20])

    def about(self, row: Row, remark: str) -> str:
        """A sentence about one of its cells."""
        cell = quoted(row.at(self.index)) if row.at(self.index) else "the empty cell"
        return f"Row {row.number}, {self.name}: {cell} {remark}."

    def ignoring(self) -> Answer:
        return read_as(f"Leave out {self.name}", {self: "ignore"})


def read_as(label: str, roles: Mapping[Column, str], **more: Any) -> Answer:
    return answer(label, column={letters(column.index): role for column, role in roles.items()}, **more)


class Posting(NamedTuple):
    character: str
    amount: Points  # gained or, below 0, spent
    account: str | None  # None for the campaign's points
    text: str  # its reason, then its date in brackets
    date: str
    row: Row
    column: Column


class Table:
    def __init__(self, grid: Grid, above: list[Row], header: Row, hints: Hints, known: Known) -> None:
        self.grid, self.above, self.header, self.hints, self.known = grid, above, header, hints, known
        self.title = grid.title or ""  # among several tables, a lone cell over the headings
        self.numbers = Amounts(known.currency, hints.decimal)
        self.is_export = tuple(header.cells[: len(EXPORTED)]) == EXPORTED
        self.columns, self.rows, self.postings = list[Column](), list[Row](), list[Posting]()
        self.order: Order = "oldest-first"
        self.left_out: dict[int, str] = {}  # the number of a row, and why
        self.questions: list[Question] = []  # any of these stops the import
        self.warnings: list[Question] = []

    @property
    def amounts(self) -> list[Column]:
        """The columns of the campaign's points."""
        return [column for column in self.having(*AMOUNTS) if not column.account]

    def having(self, *roles: ColumnRole | None) -> list[Column]:
        return [column for column in self.columns if column.role in roles]

    def first(self, role: ColumnRole) -> Column | None:
        return next(iter(self.having(role)), None)

    def beside(self, amount: Column, role: ColumnRole) -> list[Column]:
        """The columns of a role that go with a column of amounts. Where the two sorts alternate, each has its own."""
        amounts, labels = self.having(*AMOUNTS), self.having(role)
        sorts = [column.role == role for column in self.having(role, *AMOUNTS)]
        alternate = len(amounts) == len(labels) and all(one != other for one, other in pairwise(sorts))
        return [labels[amounts.index(amount)]] if alternate else labels

    def runs(self) -> list[list[Column]]:
        """The columns, parted at each empty one. A later run may be a table of its own."""
        gaps = [place for place, pair in enumerate(pairwise(self.columns), 1) if pair[1].index > pair[0].index + 1]
        return [self.columns[start:end] for start, end in pairwise([0, *gaps, len(self.columns)])]

    def has_a_row_each(self) -> bool:
        """Whether no character has two rows, as in a table of standings."""
        names = {fold(row.at(column.index)) for column in self.having("character")[:1] for row in self.rows}
        return 0 < len(names) == len(self.rows)

    def keeps(self, row: Row) -> bool:
        """Whether a row is known to count, whatever it looks like."""
        return self.is_export or among(self.hints.keep, row.number) or among(self.hints.charges, row.number)

    def says_only(self, text: str, allowed: Set[str]) -> bool:
        """Whether a cell has some of these words and, but for a unit, no others."""
        return bool(said := words.of(text) - words.units(self.known.currency)) and said <= allowed

    def ask(self, text: str, *answers: Answer) -> None:
        self.questions.append(Question(text, answers))

    def warn(self, text: str, *answers: Answer) -> None:
        self.warnings.append(Question(text, answers))
