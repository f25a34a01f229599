"""A table out to CSV or .xlsx, with its text kept as text."""

import csv
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any, BinaryIO

from hardwon.core.points import Points, as_number
from hardwon.formats.spreadsheets.cells import FORMULA_SIGNS, letters

Value = str | Points | None

_UNFIT = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\ufffe\uffff]")  # XML has no place for most of these


def write_csv(file: BinaryIO, headings: Iterable[str], rows: Iterable[Sequence[Value]], separator: str = ",") -> None:
    # Without a byte-order mark, Excel doesn't take it for UTF-8.
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    csv.writer(text, delimiter=separator).writerows(map(_csv_cell, row) for row in (headings, *rows))
    text.detach()


def _csv_cell(value: Value) -> object:
    if isinstance(value, str):
        text = _UNFIT.sub(" ", value)
        return f"'{text}" if text.lstrip().startswith(FORMULA_SIGNS) else text
    if isinstance(value, Fraction):
        decimal = f"{float(value):.10f}".rstrip("0")
        return decimal + "0" * (decimal[-4:-3] == ".")  # 1.125 could be taken for a thousand and more
    return value


def write_xlsx(file: BinaryIO, widths: Mapping[str, int], rows: Iterable[Sequence[Value]]) -> None:
    """`widths` gives each heading, and its column's width in letters."""
    from openpyxl import Workbook
    from openpyxl.cell import WriteOnlyCell
    from openpyxl.styles import Font

    workbook = Workbook(write_only=True)
    sheet: Any = workbook.create_sheet("Log")

    def cell(value: Value) -> object:
        if not isinstance(value, str):
            return value and as_number(value)
        if not (text := _UNFIT.sub(" ", value)).startswith((*FORMULA_SIGNS, "#")):
            return text
        kept = WriteOnlyCell(sheet, text)
        kept.data_type, kept.quotePrefix = "s", True  # the prefix keeps it text when someone edits the cell
        return kept

    headings = [WriteOnlyCell(sheet, heading) for heading in widths]
    for place, width in enumerate(widths.values()):
        headings[place].font, sheet.column_dimensions[letters(place)].width = Font(bold=True), width
    sheet.freeze_panes = "A2"
    sheet.append(headings)
    for row in rows:
        sheet.append([cell(value) for value in row])
    workbook.save(file)
