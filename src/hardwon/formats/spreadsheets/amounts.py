"""Amounts as people type them and spreadsheets show them: "+12", "−2,5", "1 200 XP", "(10)"."""

import re
from collections.abc import Iterable
from decimal import Decimal
from typing import get_args

from hardwon.core import limits
from hardwon.core.points import Points, read_points
from hardwon.formats.spreadsheets import words
from hardwon.formats.spreadsheets.cells import Formula, Merged, Number
from hardwon.formats.spreadsheets.hints import DecimalMark

NOTHING = {"", "-", "--", "---", "–", "—", "−", "n/a", "absent"}

_SIGNS = str.maketrans("−–—‑﹣－＋’．，０１２３４５６７８９", "------+'.,0123456789")
_SIGNED = re.compile(r"(?P<sign>[+-]?) ?(?P<size>[^()+-]+?)|\((?P<bracketed>[^()+-]+)\)|(?P<trailed>[^()+-]+?) ?-")
_SCIENTIFIC = re.compile(r"-?\d([.,]\d+)?E[+-]\d\d")
_FRACTION = re.compile(r"(\d+ )?\d+/\d+|(\d+ ?)?[½⅓⅔¼¾⅙⅚]")
_DECIMAL = {
    "point": re.compile(r"(?P<whole>\d*|[1-9]\d{0,2}(?:[, ']\d{3})+)(?:\.(?P<part>\d+))?"),
    "comma": re.compile(r"(?P<whole>\d*|[1-9]\d{0,2}(?:[. ']\d{3})+)(?:,(?P<part>\d+))?"),
}


class Amounts:
    """Reads the amounts of one sheet, which share a decimal mark."""

    def __init__(self, currency: str, mark: DecimalMark | None = None) -> None:
        units = "|".join(map(re.escape, sorted({*words.units(currency), currency}, key=len, reverse=True)))
        self._unit = re.compile(rf"^(?:{units}):? ?| ?(?:{units})\.?(?=\)?$)")
        self._allowed = (mark,) if mark else get_args(DecimalMark)
        self._mark = mark
        self._spellings: dict[str, dict[DecimalMark, str]] = {}

    def is_number(self, cell: str) -> bool:
        return isinstance(cell, Number) or bool(self._spelt(cell))

    def learn(self, cells: Iterable[str]) -> None:
        """Settle the decimal mark, if the cells that fit only one all fit the same."""
        spelt = (self._spelt(cell) for cell in cells if not isinstance(cell, Number))
        marks = {mark for spellings in spelt if len(spellings) == 1 for mark in spellings}
        if len(marks) == 1:
            self._mark = marks.pop()

    def read(self, cell: str) -> Points | None:
        """A cell's points, or None if it has none. A `ValueError` completes a sentence about the cell."""
        if cell.lower() in NOTHING:
            return None
        if isinstance(cell, Formula):
            raise ValueError("is a formula without a saved result. Open the file in a spreadsheet and save it again")
        if isinstance(cell, Merged):
            raise ValueError("is merged with other cells, so it could be for each or for all. Give each its own amount")
        spellings = {"point": cell} if isinstance(cell, Number) else self._spelt(cell)
        if not spellings:
            raise ValueError(
                "is not a number" if len(self._allowed) > 1 else f"is not a number with a decimal {self._mark}"
            )
        if len(set(spellings.values())) > 1:
            if self._mark is None:
                choices = (f"{mark} for {plain}" for mark, plain in spellings.items())
                raise ValueError(f"can be read two ways. Set “Decimal” to {' or '.join(choices)}")
            spellings = {self._mark: self._spelt(cell)[self._mark]}
        plain = next(iter(spellings.values()))
        try:
            return read_points(int(plain) if plain.removeprefix("-").isdecimal() else plain)
        except ValueError:
            raise ValueError(f"is not an amount of up to {limits.AMOUNT:,}") from None

    def peek(self, cell: str) -> Points | None:
        """Like `read`, for a cell that may hold anything."""
        try:
            return self.read(cell)
        except ValueError:
            return None

    def has_minus(self, cells: Iterable[str]) -> bool:
        return any((self.peek(cell) or 0) < 0 for cell in cells)

    def _spelt(self, cell: str) -> dict[DecimalMark, str]:
        """The cell as a plain number, under each decimal mark that makes it one."""
        if cell not in self._spellings:
            self._spellings[cell] = self._spell(cell) if len(cell) <= 50 else {}
        return self._spellings[cell]

    def _spell(self, cell: str) -> dict[DecimalMark, str]:
        if _SCIENTIFIC.fullmatch(cell):
            return dict.fromkeys(self._allowed, f"{Decimal(cell.replace(',', '.')):f}")
        if not (signed := _SIGNED.fullmatch(self._unit.sub("", cell.lower().translate(_SIGNS)))):
            return {}
        sign = "" if signed["sign"] in ("", "+") else "-"
        size = signed["size"] or signed["bracketed"] or signed["trailed"]
        if _FRACTION.fullmatch(size):
            return dict.fromkeys(self._allowed, sign + size)
        return {
            mark: sign + re.sub(r"\D", "", found["whole"]) + (f".{found['part']}" if found["part"] else "")
            for mark in self._allowed
            if (found := _DECIMAL[mark].fullmatch(size))
        }
