"""What the person importing may say about a file, and the questions that ask for it."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from hardwon.core.fields import Count, Loosely, Model, Name

LabelRole = Literal["character", "player", "present", "currency", "type", "reason", "date", "session"]
ColumnRole = Literal["amount", "awarded", "spent", "account", LabelRole, "total", "ignore"]
AMOUNTS: tuple[ColumnRole, ...] = ("amount", "awarded", "spent")
DecimalMark = Literal["point", "comma"]
Order = Literal["oldest-first", "newest-first"]
ROW_HINTS = ("skip", "keep", "charges")
MOST_SHOWN = 20


def _row_numbers(given: str) -> str:
    if not re.fullmatch(r"\d{1,7}(-\d{1,7})?(,\d{1,7}(-\d{1,7})?){0,99}", spans := given.replace(" ", "")):
        raise ValueError("must be numbers of rows, as in 7,12-15")
    return spans


def among(rows: str | None, number: int) -> bool:
    """Whether a row is one of "7,12-15"."""
    spans = ([int(end) for end in span.split("-")] for span in rows.split(",")) if rows else None
    return spans is not None and any(min(span) <= number <= max(span) for span in spans)


def spans_of(numbers: Iterable[int]) -> str:
    """Rows or entries as a person reads them: "7, 12-15"."""
    runs = [[n for _, n in run] for _, run in groupby(enumerate(sorted(numbers)), lambda each: each[1] - each[0])]
    spans = [f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs[:MOST_SHOWN]]
    return ", ".join(spans) + " and more" * (len(runs) > MOST_SHOWN)


class Hints(Model):
    """Each overrides one thing that is otherwise worked out from the file, or asked."""

    column: dict[Name, Name] = {}
    """A column's letter or heading, and its role, as in spent, spent:Mara or account:Gold."""
    character: Name | None = None
    """Whose points these are, in a sheet that names nobody."""
    name: dict[Name, list[Name]] = {}
    """A name in the sheet, and the characters that it stands for. With none, its rows are left out."""
    word: dict[Name, Name] = {}
    """A type or a currency in the sheet, and the role of its amounts: amount, spent, account:Gold or ignore."""
    add_account: list[Name] = []
    """Accounts to add to the house rules."""
    sheet: list[Name] = []
    """The worksheets to read."""
    header: Count | None = None
    """The number of the row with the headings, or 0 if there is none."""
    skip: Annotated[str, AfterValidator(_row_numbers)] | None = None
    """Rows to leave out, as in 7,12-15."""
    keep: Annotated[str, AfterValidator(_row_numbers)] | None = None
    """Rows to import, though they look like totals or like another table."""
    charges: Annotated[str, AfterValidator(_row_numbers)] | None = None
    """Rows whose amounts were spent, though they have no minus."""
    order: Annotated[Order, Loosely] | None = None
    """Which way the rows run."""
    decimal: Annotated[DecimalMark, Loosely] | None = None
    """The decimal mark, which tells whether 1.234 is above a thousand."""
    separator: Annotated[str, Field(pattern=r'^([^"\r\n]|tabs?)$')] | None = None
    """The sign between the cells of a text file, or tab, or tabs for any run of tabs or spaces."""
    encoding: Name | None = None
    """The encoding of a text file, such as windows-1250."""
    fill_down: bool = False
    """A row without a name belongs to the character above it."""
    spent_minus: Annotated[Literal["charge", "refund"], Loosely] | None = None
    """What a number below 0 means in a column of points spent."""
    add_missing: bool = False
    """Add the characters and accounts that the first release missed in the rows that it imported."""


@dataclass(frozen=True)
class Answer:
    label: str
    hints: dict[str, Any]
    typed: str | None = None  # a hint that the person must type: "character", or "name:Party" for who is in that

    def added_to(self, hints: Mapping[str, Any], text: str = "NAME") -> dict[str, Any]:
        """Earlier hints with this answer, and any `text` that it needs. Maps, lists and rows grow."""
        merged, (hint, _, name) = dict(hints), (self.typed or "").partition(":")
        typed = {hint: {name: [each.strip() for each in text.split(",") if each.strip()]} if name else text}
        for key, new in (typed if hint else self.hints).items():
            if isinstance(old := hints.get(key), dict) and isinstance(new, dict):
                merged[key] = old | new
            elif isinstance(old, list | tuple) and isinstance(new, list):
                merged[key] = [*old, *new]
            else:
                merged[key] = f"{old},{new}" if old and key in ROW_HINTS else new
        return merged

    def __str__(self) -> str:
        """As a Python program gives it."""
        return f"{self.label}: {', '.join(f'{key}={value!r}' for key, value in self.added_to({}).items())}."


@dataclass(frozen=True)
class Question:
    text: str
    answers: tuple[Answer, ...] = ()  # with none, the file itself must be mended


class Doubt(Exception):
    """A question about one cell: the end of a sentence that begins with what it holds, then the answers."""


def answer(label: str, **hints: Any) -> Answer:
    return Answer(label, hints)


def skipping(rows: int | str) -> Answer:
    return answer(f"Leave out row{'s' * ('-' in str(rows))} {rows}", skip=str(rows))


def as_character(name: str) -> Answer:
    return answer(f"{name} is a character", name={name: [name]})
