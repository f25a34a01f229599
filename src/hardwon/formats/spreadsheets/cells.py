"""Grids of text, and a CSV or TSV file as one."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hardwon.core.refusal import Refused, refusal
from hardwon.formats import files

MOST_CELLS = 2_000_000
MOST_COLUMNS = 16_384  # a worksheet's own limit
FORMULA_SIGNS = ("=", "+", "-", "@")

_SAMPLE = 4_000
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


def from_text(data: bytes, name: str, separator: str | None) -> Grid:
    text = files.decode(data, name)
    if "\x00" in text:
        raise refusal("invalid", f"{name} is not a spreadsheet. Save it as .xlsx, or as CSV in UTF-8.")
    if not text.strip():
        return Grid([])
    delimiter, quotes = _dialect(text, name, "\t" if separator == "tab" else separator)
    if text.count(delimiter) + max(text.count("\n"), text.count("\r")) > MOST_CELLS:
        raise too_big(name)
    records = csv.reader(
        io.StringIO(text, newline=""),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quotes else csv.QUOTE_NONE,
        skipinitialspace=True,
        strict=True,
    )
    return Grid(_rows(records, name))


def _dialect(text: str, name: str, separator: str | None) -> tuple[str, bool]:
    """The separator, and whether quotes enclose cells."""
    from clevercsv import Detector

    sample = text.lstrip("\r\n")[:_SAMPLE]
    dialect = Detector().detect(sample, delimiters=separator or ",;\t|:")
    if not (delimiter := separator or (dialect and dialect.delimiter)):
        raise refusal(
            "invalid", f"The columns of {name} can't be told apart. Set “Separator” to the sign between them."
        )
    # Only tab-separated files are saved with bare quotes. Elsewhere a stray one is a mistake to report.
    return delimiter, not (delimiter == "\t" and dialect and not dialect.quotechar and '"' in sample)


def _rows(records: Iterable[list[str]], name: str) -> list[Row]:
    rows, number = [], 0
    try:
        for number, record in enumerate(records, start=1):
            if len(record) > MOST_COLUMNS:
                raise too_big(name)
            if any(cells := [clean(cell) for cell in record]):
                rows.append(Row(number, cells))
    except csv.Error as error:
        advice = "Look for a quotation mark that is never closed."
        raise refusal("invalid", f"Row {number + 1} of {name} can't be read ({error}). {advice}") from None
    return rows
