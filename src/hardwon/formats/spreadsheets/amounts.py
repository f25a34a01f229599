"""Amounts as people type them and spreadsheets show them: "+12", "−2,5", "1 200 XP", "(10)"."""

import re
from collections.abc import Iterable, Mapping
from decimal import Decimal
from functools import cache
from typing import Any, get_args

from hardwon.core import limits
from hardwon.core.points import Points, read_points
from hardwon.formats.spreadsheets import words
from hardwon.formats.spreadsheets.cells import Formula, Merged, Number
from hardwon.formats.spreadsheets.hints import DecimalMark, Doubt, answer

_SIGNS = str.maketrans("−–—‑﹣－＋’．，０１２３４５６７８９", "------+'.,0123456789")
_SIGNED = re.compile(r"(?P<sign>[+-]?) ?(?P<size>[^()+-]+?)|\((?P<bracketed>[^()+-]+)\)|(?P<trailed>[^()+-]+?) ?-")
_SCIENTIFIC = re.compile(r"-?\d([.,]\d+)?E[+-]\d\d")
_FRACTION = re.compile(r"(\d+ )?\d+/\d+|(\d+ ?)?[½⅓⅔¼¾⅙⅚]")
_NUMBER = r"(?P<whole>\d*|[1-9]\d{0,2}(?:[%s ']\d{3})+)(?:[%s](?P<part>\d+))?"  # by its thousands and decimal marks
_DECIMAL = {"point": re.compile(_NUMBER % (",", ".")), "comma": re.compile(_NUMBER % (".", ","))}


class Amounts:
    """Reads the amounts of one sheet, which share a decimal mark."""

    def __init__(self, currency: str, mark: DecimalMark | None = None) -> None:
        units = "|".join(map(re.escape, sorted({*words.units(currency), currency}, key=len, reverse=True)))
        self._unit = re.compile(rf"^(?:{units}):? ?| ?(?:{units})\.?(?=\)?$)")
        self._allowed = (mark,) if mark else get_args(DecimalMark)
        self._mark, self._spellings_of = mark, cache(self._spell)

    def is_number(self, cell: str) -> bool:
        return isinstance(cell, Number) or bool(self._spellings_of(cell))

    def learn(self, cells: Iterable[str], separator: str) -> None:
        """Settle the decimal mark by the cells that fit only one, or by a round "5,200" between commas."""
        spelt = {cell: self._spellings_of(cell) for cell in cells if not isinstance(cell, Number)}
        marks = {mark for spellings in spelt.values() if len(spellings) == 1 for mark in spellings}
        if not marks and separator == "," and any(re.search(r"\d,\d\d0\b", cell) for cell in spelt):
            marks = {"point"}
        self._mark = marks.pop() if len(marks) == 1 else self._mark

    def read(self, cell: str) -> Points | None:
        """A cell's points, or None if it has none."""
        if cell.lower() in words.NOTHING:
            return None
        if isinstance(cell, Formula):
            raise Doubt("is a formula without a saved result. Open the file in a spreadsheet and save it again")
        if isinstance(cell, Merged):
            raise Doubt("is merged with other cells, so it could be for each or for all. Give each its own amount")
        spellings: Mapping[Any, str] = {"point": cell} if isinstance(cell, Number) else self._spellings_of(cell)
        if not spellings:
            raise Doubt("is not a number" + f" with a decimal {self._mark}" * (len(self._allowed) == 1))
        if len(set(spellings.values())) > 1 and self._mark is None:
            raise Doubt("reads two ways", *(answer(f"It is {n}", decimal=way) for way, n in spellings.items()))
        plain = spellings.get(self._mark or "") or next(iter(spellings.values()))
        try:
            return read_points(int(plain) if plain.removeprefix("-").isdecimal() else plain)
        except ValueError:
            raise Doubt(f"is not an amount of up to {limits.AMOUNT:,}") from None

    def peek(self, cell: str) -> Points | None:
        """Like `read`, for a cell that may hold anything."""
        try:
            return self.read(cell)
        except Doubt:
            return None

    def has_minus(self, cells: Iterable[str]) -> bool:
        return any((self.peek(cell) or 0) < 0 for cell in cells)

    def _spell(self, cell: str) -> dict[DecimalMark, str]:
        """The cell as a plain number, under each decimal mark that makes it one."""
        if len(cell) > 50:
            return {}
        if _SCIENTIFIC.fullmatch(cell):
            return dict.fromkeys(self._allowed, f"{Decimal(cell.replace(',', '.')):f}")
        if not (signed := _SIGNED.fullmatch(self._unit.sub("", words.unmarked(cell).lower().translate(_SIGNS)))):
            return {}
        sign = "" if signed["sign"] in ("", "+") else "-"
        size = signed["size"] or signed["bracketed"] or signed["trailed"]
        if _FRACTION.fullmatch(size):
            return dict.fromkeys(self._allowed, sign + size)
        fits = ((mark, found) for mark in self._allowed if (found := _DECIMAL[mark].fullmatch(size)))
        return {mark: sign + re.sub(r"\D", "", n["whole"]) + f".{n['part']}" * bool(n["part"]) for mark, n in fits}
