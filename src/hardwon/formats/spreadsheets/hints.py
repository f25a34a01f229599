"""What the person importing may say about a file, and what the campaign already knows."""

import re
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from hardwon.core.fields import Count, Loosely, Model, Name

Role = Literal[
    "character",
    "amount",
    "awarded",
    "spent",
    "reason",
    "date",
    "session",
    "type",
    "total",
    "player",
    "present",
    "ignore",
]
AMOUNTS: tuple[Role, ...] = ("amount", "awarded", "spent")
DecimalMark = Literal["point", "comma"]
Order = Literal["oldest-first", "newest-first"]
SpentMinus = Literal["charge", "refund"]


def _row_numbers(given: str) -> str:
    if not re.fullmatch(r"\d{1,7}(-\d{1,7})?(,\d{1,7}(-\d{1,7})?){0,99}", spans := given.replace(" ", "")):
        raise ValueError("must be numbers of rows, as in 7,12-15")
    return spans


class Hints(Model):
    """Each overrides one thing that is otherwise worked out from the file."""

    column: dict[Name, Name] = {}
    """A column's letter or heading, and its role. An amount can name whose it is, as in spent:Mara."""
    character: Name | None = None
    """Whose points these are, in a sheet that names nobody."""
    name: dict[Name, list[Name]] = {}
    """A name in the sheet, and the characters that it stands for. With none, its rows are left out."""
    sheet: list[Name] = []
    """The worksheets to read."""
    header: Count | None = None
    """The number of the row with the headings, or 0 if there is none."""
    skip: Annotated[str, AfterValidator(_row_numbers)] | None = None
    """Rows to leave out, as in 7,12-15."""
    order: Annotated[Order, Loosely] | None = None
    """Which way the rows run."""
    decimal: Annotated[DecimalMark, Loosely] | None = None
    """The decimal mark, which tells whether 1.234 is above a thousand."""
    separator: Annotated[str, Field(pattern=r'^([^"\r\n]|tab)$')] | None = None
    """The sign between the cells of a text file, or the word tab."""
    fill_down: bool = False
    """A row without a name belongs to the character above it."""
    spent_minus: Annotated[SpentMinus, Loosely] | None = None
    """What a number below 0 means in a column of points spent."""

    def skips(self, row: int) -> bool:
        spans = ([int(end) for end in span.split("-")] for span in self.skip.split(",")) if self.skip else ()
        return any(min(span) <= row <= max(span) for span in spans)


@dataclass(frozen=True)
class Known:
    """The campaign's own words, folded."""

    currency: str = "xp"
    names: frozenset[str] = frozenset()
