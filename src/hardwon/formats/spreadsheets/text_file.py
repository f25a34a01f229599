"""A CSV or TSV file, a Markdown table or pasted cells as a grid."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from hardwon.core.refusal import refusal
from hardwon.formats.spreadsheets.cells import MOST_CELLS, MOST_COLUMNS, Grid, Row, clean, too_big

_SAMPLE = 50_000
_MARKDOWN_RULE = re.compile(r"^(?=.*\|)[ |:]*--[ |:-]*(?=\r?$)", re.MULTILINE)
_OUTER_BARS = re.compile(r"^ *\||\| *(?=\r?$)", re.MULTILINE)


def from_text(text: str, name: str, separator: str | None) -> Grid:
    if "\x00" in text:
        raise refusal("invalid", f"{name} is not a spreadsheet. Save it as .xlsx, or as CSV in UTF-8.")
    if separator in (None, "|") and _MARKDOWN_RULE.search(text[:_SAMPLE]):
        text, separator = _OUTER_BARS.sub("", _MARKDOWN_RULE.sub("", text)).replace("\\|", "¦"), "|"
    elif separator == "tabs":
        text = re.sub("\t+", "\t", text)
    signs = "\t" if separator in ("tab", "tabs") else separator or "\t;|,:"
    # Only tab-separated text is saved with bare quotes. Elsewhere a stray one is a mistake to report.
    dialects = [(sign, quotes) for sign in signs for quotes in (True, False) if quotes or sign == "\t"]
    sign, quotes = max(dialects, key=lambda dialect: _even_rows(text.lstrip("\r\n")[:_SAMPLE], *dialect))
    if text.count(sign) + max(text.count("\n"), text.count("\r")) > MOST_CELLS:
        raise too_big(name)
    rows, number = [], 0
    try:
        for number, record in enumerate(_records(text, sign, quotes), start=1):
            if len(record) > MOST_COLUMNS:
                raise too_big(name)
            if any(cells := [clean(cell) for cell in record]):
                rows.append(Row(number, cells))
    except csv.Error as error:
        advice = "Look for a quotation mark that is never closed."
        raise refusal("invalid", f"Row {number + 1} of {name} can't be read ({error}). {advice}") from None
    return Grid(rows)


def _records(text: str, sign: str, quotes: bool) -> Iterator[list[str]]:
    lines, quote = io.StringIO(text, newline=""), '"' if quotes else None
    return csv.reader(lines, delimiter=sign, quotechar=quote, skipinitialspace=sign != " ", strict=True)


def _even_rows(sample: str, sign: str, quotes: bool) -> float:
    """How well a dialect splits the sample. `csv.Sniffer` can't be used: titles and short rows defeat it."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):  # the sample may end inside quotes
        widths.update(len(record) for record in _records(sample, sign, quotes) if len(record) > 1)
    score = widths.total() + max(widths.values(), default=0)
    return score / 4 if sign == ":" else score  # times and titles have colons too
