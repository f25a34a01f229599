"""What is read from a spreadsheet."""

from dataclasses import dataclass, field
from typing import NamedTuple

from hardwon.core.points import Points
from hardwon.formats.spreadsheets.cells import Row, quoted
from hardwon.formats.spreadsheets.hints import Order
from hardwon.formats.spreadsheets.layout import Column, Layout

MOST_MOVES = 500_000
MOST_REMARKS = 20


class Move(NamedTuple):
    """Points that one character gained or, below 0, spent."""

    character: str
    amount: Points
    reason: str
    date: str
    player: str
    row: Row
    column: Column


@dataclass
class Log:
    """One sheet's moves, oldest first."""

    layout: Layout
    prefix: str = ""  # names the worksheet, where there are several
    moves: list[Move] = field(default_factory=list)
    order: Order = "oldest-first"
    problems: list[str] = field(default_factory=list)  # any of these stops the import
    warnings: list[str] = field(default_factory=list)

    def refuse(self, sentence: str) -> None:
        self.problems.append(self.prefix + sentence)

    def warn(self, sentence: str) -> None:
        self.warnings.append(self.prefix + sentence)

    def about(self, row: Row, column: Column, remark: object) -> str:
        """A sentence about a cell."""
        cell = quoted(row.at(column.index)) if row.at(column.index) else "the empty cell"
        return f"{self.prefix}Row {row.number}, {column.name}: {cell} {remark}."


def shortened(remarks: list[str]) -> list[str]:
    remarks = list(dict.fromkeys(remarks))
    more = len(remarks) - MOST_REMARKS
    return remarks[:MOST_REMARKS] + [f"And {more:,} more."] * (more > 0)
