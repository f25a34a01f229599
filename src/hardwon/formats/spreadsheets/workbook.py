"""An .xlsx file as grids."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import closing
from datetime import datetime, time
from typing import Any

from hardwon.core import limits
from hardwon.core.refusal import Refused, refusal
from hardwon.formats.spreadsheets.cells import MOST_CELLS, MOST_ROWS, Formula, Grid, Number, Row, clean, too_big

_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


def is_workbook(data: bytes) -> bool:
    return data.startswith((_ZIP, _OLD_EXCEL))


def from_workbook(data: bytes, name: str) -> list[Grid]:
    if data.startswith(_OLD_EXCEL):
        raise refusal("invalid", f"{name} is an old .xls file or has a password. Save it as a plain .xlsx or as CSV.")
    try:
        _check_unpacked_size(data, name)
        with warnings.catch_warnings():
            warnings.filterwarnings("ignore", module="openpyxl")  # about features that it would lose on saving
            return _grids(data, name)
    except Refused:
        raise
    except Exception as error:  # openpyxl passes on whatever a damaged part makes it trip over
        raise refusal("invalid", f"{name} is damaged or is not an .xlsx workbook. Save it as .xlsx or CSV.") from error


def _check_unpacked_size(data: bytes, name: str) -> None:
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        # A part can't lie about this: zipfile stops at the size that it states.
        if sum(part.file_size for part in archive.infolist()) > limits.UNPACKED_BYTES:
            raise refusal("invalid", f"{name} unpacks to over the limit of {limits.UNPACKED_BYTES // 1_000_000} MB.")


def _grids(data: bytes, name: str) -> list[Grid]:
    from openpyxl.cell.read_only import EMPTY_CELL

    grids: dict[str, Grid] = {}
    valueless: dict[tuple[str, int, int], list[str]] = {}  # where such a cell is, and its row
    for sheet, number, cells in _rows(data, name, results=True):
        if sheet.title not in grids:
            grids[sheet.title] = Grid([], clean(sheet.title), hidden=sheet.sheet_state != "visible")
        texts = ["" if cell.value is None else _text(cell.value) for cell in cells]
        grids[sheet.title].rows.append(Row(number, texts))
        for column, cell in enumerate(cells):
            if cell is not EMPTY_CELL and cell.value is None and cell.data_type == "n":
                valueless[sheet.title, number, column] = texts
    # A formula without a saved result looks like an empty cell, until the file is read for its formulas.
    for sheet, number, cells in _rows(data, name, results=False) if valueless else ():
        for column, cell in enumerate(cells):
            if cell.data_type == "f" and (row := valueless.get((sheet.title, number, column))):
                row[column] = Formula(clean(getattr(cell.value, "text", None) or str(cell.value)))
    return [Grid([row for row in grid.rows if any(row.cells)], grid.title, grid.hidden) for grid in grids.values()]


def _rows(data: bytes, name: str, results: bool) -> Iterator[tuple[Any, int, Any]]:
    from openpyxl import load_workbook

    seen = 0
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)) as workbook:
        sheets: list[Any] = workbook.worksheets
        for sheet in sheets:
            sheet.reset_dimensions()  # a sheet may claim any size, and would be padded to it
            for number, cells in enumerate(sheet.iter_rows(), start=1):
                seen += len(cells) or 1
                if number > MOST_ROWS or seen > MOST_CELLS:
                    raise too_big(name)
                if cells:
                    yield sheet, number, cells


def _text(value: object) -> str:
    if isinstance(value, str):
        return clean(value.replace("_x000D_", " "))
    if isinstance(value, datetime):
        return value.date().isoformat() if value.time() == time() else value.isoformat(" ", "minutes")
    if isinstance(value, int | float) and not isinstance(value, bool):
        return Number(value if isinstance(value, int) else f"{value:.10f}".rstrip("0").rstrip("."))
    return str(value)
