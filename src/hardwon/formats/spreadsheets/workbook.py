"""An .xlsx file as grids."""

import io
import re
import warnings
import zipfile
from collections.abc import Callable, Iterator
from datetime import datetime, time
from functools import cache
from typing import Any

from hardwon.core import limits
from hardwon.core.refusal import Refused, refusal
from hardwon.formats.spreadsheets.cells import MOST_CELLS, Formula, Grid, Merged, Number, Row, clean, too_big

SIGNATURES = _ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_MOST_TAGS = 3 * MOST_CELLS
_MERGED = re.compile(rb'mergeCell ref="([A-Z]+\d+:[A-Z]+\d+)"')


def from_workbook(data: bytes, name: str) -> list[Grid]:
    if data.startswith(_OLD_EXCEL):
        raise refusal("invalid", f"{name} is an old .xls file or has a password. Save it as a plain .xlsx or as CSV.")
    try:
        _check_unpacked_size(data, name)
        with warnings.catch_warnings(action="ignore"):  # openpyxl's, about features that it would lose on saving
            return list(_grids(data, name))
    except Refused:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes it trip over
        raise refusal("invalid", f"{name} is damaged or is not an .xlsx workbook. Save it as .xlsx or CSV.") from error


def _check_unpacked_size(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # A part can't lie about this: zipfile stops at the size that it states.
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise refusal("invalid", f"{name} unpacks to over the limit of {limits.UNPACKED_BYTES // 1_000_000} MB.")
        # Counting tags takes a moment, where parsing as many would take minutes and gigabytes.
        tags = cells = 0
        for part in archive.infolist():
            with archive.open(part) as file:
                while chunk := file.read(1_000_000):
                    tags += chunk.count(b"<") - chunk.count(b"</")
                    cells += sum(map(chunk.count, (b"<c ", b"<c>", b"<c/")))
    if tags > _MOST_TAGS or cells > MOST_CELLS:
        raise too_big(name)


def _grids(data: bytes, name: str) -> Iterator[Grid]:
    from openpyxl import load_workbook

    opened = cache(lambda results: load_workbook(io.BytesIO(data), read_only=True, keep_links=False, data_only=results))
    visited = 0

    def spend(cells: int) -> None:
        """Count the cells that the workbook makes us visit, which a few bytes can run into billions."""
        nonlocal visited
        if (visited := visited + cells) > MOST_CELLS:
            raise too_big(name)

    for sheet in opened(True).worksheets:
        rows, valueless = _values(sheet, spend)
        # A formula without a saved result looks like an empty cell, until the file is read for its formulas.
        for number, cells in _rows(opened(False)[sheet.title]) if valueless else ():
            for column, cell in enumerate(cells):
                if cell.data_type == "f" and (number, column) in valueless:
                    rows[number][column] = Formula(clean(getattr(cell.value, "text", None) or str(cell.value)))
        _spread_merged(sheet, rows, spend)
        filled = [Row(number, cells) for number, cells in rows.items() if any(cells)]
        yield Grid(filled, clean(sheet.title), hidden=sheet.sheet_state != "visible")


def _rows(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # a sheet may claim any size, and would be padded to it
    return enumerate(sheet.iter_rows(), start=1)


def _values(sheet: Any, spend: Callable[[int], None]) -> tuple[dict[int, list[str]], set[tuple[int, int]]]:
    """The rows, and the places of the cells that were saved without a value."""
    from openpyxl.cell.read_only import EMPTY_CELL

    rows, valueless = {}, set[tuple[int, int]]()
    for number, cells in _rows(sheet):
        spend(len(cells) or 1)
        if cells:
            rows[number] = ["" if cell.value is None else _text(cell.value) for cell in cells]
        saved = ((column, cell) for column, cell in enumerate(cells) if cell.value is None and cell is not EMPTY_CELL)
        valueless.update((number, column) for column, cell in saved if cell.data_type == "n")
    return rows, valueless


def _spread_merged(sheet: Any, rows: dict[int, list[str]], spend: Callable[[int], None]) -> None:
    """A label merged down is that of each row. A number is spread across too, so that no one's share goes unseen."""
    from openpyxl.utils import range_boundaries

    with sheet._get_source() as source:  # a sheet that is read row by row doesn't offer its merged cells
        ranges: list[Any] = [range_boundaries(found.decode()) for found in _MERGED.findall(source.read())]
    for left, top, right, bottom in ranges:
        if not (text := Row(top, rows.get(top, ())).at(left - 1)):
            continue
        end = right if isinstance(text, Number) else left
        spend((bottom - top + 1) * end)
        for number in range(top, bottom + 1):
            if any(cells := rows.get(number, [])):
                cells += [""] * (end - len(cells))
                first = left if number == top else left - 1
                cells[first:end] = [Merged(text)] * (end - first)


def _text(value: object) -> str:
    if isinstance(value, str):
        return clean(value.replace("_x000D_", " "))
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, float):
        return Number(f"{value:.10f}".rstrip("0").rstrip("."))
    return Number(value) if type(value) is int else str(value)
