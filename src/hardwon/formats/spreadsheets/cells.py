"""Grids of text, and a CSV or TSV file, a Markdown table or pasted cells as one."""

import codecs
import csv
import io
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from hardwon.core.refusal import Refused, refusal
from hardwon.formats import files
from hardwon.formats.spreadsheets.hints import Question, answer

MOST_CELLS = 2_000_000
MOST_COLUMNS = 16_384  # a worksheet's own limit
FORMULA_SIGNS = ("=", "+", "-", "@")

_SAMPLE = 50_000
_ENCODINGS = ("windows-1252", "windows-1250", "windows-1251", "windows-1253", "windows-1254", "mac-roman", "utf-8")
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)[ |:]*(--|:-|-:)[ |:-]*(?=\r?$)", re.MULTILINE)
_OUTER_BARS = re.compile(r"^ *\||\| *(?=\r?$)", re.MULTILINE)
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


class Grid(NamedTuple):
    rows: list[Row]  # those that hold something
    title: str | None = None  # of a worksheet
    hidden: bool = False
    separator: str = ""  # of a text file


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


def from_text(data: bytes, name: str, encoding: str, separator: str | None) -> Grid:
    text = files.decode(data, name, encoding)
    if "\x00" in text:
        raise refusal("invalid", f"{name} is not a spreadsheet. Save it as .xlsx, or as CSV in UTF-8.")
    if separator in (None, "|") and _MARKDOWN_RULE.search(text[:_SAMPLE]):
        text, separator = _OUTER_BARS.sub("", _MARKDOWN_RULE.sub("", text)).replace("\\|", "¦"), "|"
    elif separator == "tabs":
        text = re.sub("[\t ]{2,}", "\t", text)
    signs = "\t" if separator in ("tab", "tabs") else separator or "\t;|,:"
    sign = max(signs, key=lambda sign: _even_rows(text.lstrip("\r\n")[:_SAMPLE], sign))
    if text.count(sign) + max(text.count("\n"), text.count("\r")) > MOST_CELLS:
        raise too_big(name)
    # Only tab-separated text is saved with bare quotes. Elsewhere a stray one is a mistake to report.
    for quote in ('"', None) if sign == "\t" else '"':
        rows, number = [], 0
        with suppress(csv.Error):
            for number, record in enumerate(_records(text, sign, quotechar=quote, strict=True), start=1):
                if len(record) > MOST_COLUMNS:
                    raise too_big(name)
                if any(cells := [clean(cell) for cell in record]):
                    rows.append(Row(number, cells))
            return Grid(rows, separator=sign)
    raise refusal("invalid", f"Row {number + 1} of {name} can't be read. Look for a quotation mark that isn't closed.")


def _records(text: str, sign: str, **quoting: Any) -> Iterator[list[str]]:
    return csv.reader(io.StringIO(text, newline=""), delimiter=sign, skipinitialspace=sign != " ", **quoting)


def _even_rows(sample: str, sign: str) -> float:
    """How well a sign splits the sample. `csv.Sniffer` can't be used: titles and short rows defeat it."""
    widths = Counter(len(record) for record in _records(sample, sign) if len(record) > 1)
    return (widths.total() + max(widths.values(), default=0)) / (4 if sign == ":" else 1)  # times have colons too


def encoding_warnings(data: bytes, encoding: str) -> list[Question]:
    """Only its writer can tell whether a file that isn't Unicode was read right, so show a word in each encoding."""
    if codecs.lookup(encoding).name.startswith("utf") or data.isascii():
        return []
    word = next(word for word in re.split(rb"[^A-Za-z\x80-\xff]+", data) if not word.isascii())[:40]
    spellings = {word.decode(each, "replace"): each for each in (*reversed(_ENCODINGS), encoding)}
    others = [answer(f"It should be {text}", encoding=each) for text, each in spellings.items() if text.isalpha()]
    text = f'The file is not in Unicode. It was read as {encoding}, which gives "{word.decode(encoding, "replace")}".'
    return [Question(text, tuple(each for each in reversed(others) if each.hints["encoding"] != encoding))]
