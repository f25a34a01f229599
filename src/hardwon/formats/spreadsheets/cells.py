"""A spreadsheet as rows of text, whatever file it came from."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hardwon.core.refusal import Refused, refusal

MOST_CELLS = 2_000_000
MOST_COLUMNS = 16_384  # a worksheet's own limit
FORMULA_SIGNS = ("=", "+", "-", "@")

_NOISE = re.compile("[\x00-\x1f\x7f-\x9f\u200b\ufeff]")


class Number(str):
    """A cell that a workbook holds as a number, so that its point is a decimal point."""


class Formula(str):
    """A formula that was saved without its result."""


class Merged(str):
    """A cell that another is merged over, with that one's text."""


class Row(NamedTuple):
    number: int
    cells: Sequence[str]

    def at(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""


@dataclass(frozen=True)
class Grid:
    """The rows that hold something."""

    rows: list[Row]
    title: str | None = None  # of a worksheet
    hidden: bool = False


def letters(column: int) -> str:
    """A column as spreadsheets name it: 0 is A and 26 is AA."""
    return (letters(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def quoted(cell: str) -> str:
    return f'"{cell}"' if len(cell) <= 60 else f'"{cell[:57]}..."'


def clean(text: str) -> str:
    """One line without padding, and without the apostrophe that keeps text from being a formula."""
    text = " ".join((text if text.isprintable() else _NOISE.sub(" ", text)).split())
    return text[1:] if text[:1] == "'" and text[1:2] in FORMULA_SIGNS else text


def too_big(name: str) -> Refused:
    limit = f"{MOST_CELLS:,} cells or {MOST_COLUMNS:,} columns"
    return refusal("invalid", f"{name} is over the limit of {limit}. Copy the log alone into a new file.")
