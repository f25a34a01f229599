"""Whose each row is."""

import re
from collections import Counter
from itertools import pairwise

from hardwon.core import limits
from hardwon.core.names import fold
from hardwon.formats.spreadsheets.amounts import NOTHING
from hardwon.formats.spreadsheets.cells import Formula, Row
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Known
from hardwon.formats.spreadsheets.layout import Layout
from hardwon.formats.spreadsheets.words import ATTENDEES, CROSSES, TICKS

_EVERYONE = re.compile(
    r"(the )?(whole |entire )?(party|group)|all( pcs| players| characters| (but|except) .*)?"
    r"|every(one|body)\b.*|alle|tous"
)
_DITTO = {"", '"', "''", "〃", "ditto"}
_JOINTS = re.compile(r" ?[,;&+/] ?(?:and )?| and ", re.IGNORECASE)
_ERROR = re.compile(r"#(N/A|[^ ]+[!?])|Err:\d+")


class Owners:
    """Goes down a sheet, row by row. A `ValueError` completes a sentence about the cell at fault."""

    def __init__(self, layout: Layout, rows: list[Row], hints: Hints, known: Known) -> None:
        self.column = layout.first("character")
        self._ticked, self._blocks, self._known = layout.having("present"), layout.blocks, known
        self._stand_ins = {fold(name): characters for name, characters in hints.name.items()}
        cells = {fold(cell) for cell in (self.column.cells if self.column else ())}
        parts = Counter(part for cell in cells for part in _JOINTS.split(cell))
        # A name is known for one when it stands alone somewhere, or in more than one list.
        self._names = known.names | cells | {part for part, count in parts.items() if count > 1}
        heading = fold(self.column.heading) if self.column else ""
        self._holds_lists, self._may_hold_lists = heading in ATTENDEES, heading.endswith("s")
        self._fills_down = hints.fill_down or self._names_runs_once(layout, rows)
        self._above = ""
        self.filled = 0

    def visit(self, row: Row) -> None:
        self._above = self._named(row) or self._above

    def of(self, row: Row) -> list[str]:
        """The characters of the row last visited."""
        if self._ticked:
            return self._present(row)
        if not self._named(row):
            if not (self._above and self._fills_down):
                advice = f", or choose “Fill down” if the row is {self._above}'s" if self._above else ""
                raise ValueError(f"names no character. Fill it in{advice}")
            self.filled += 1
        return self.meant_by(self._above)

    def meant_by(self, name: str) -> list[str]:
        key = fold(name)
        if key in self._stand_ins:
            return self._stand_ins[key]
        if key in self._known.names:
            return [name]
        if isinstance(name, Formula) or _ERROR.fullmatch(name):
            raise ValueError("is a formula or its error, and not a name")
        if _EVERYONE.fullmatch(key):
            raise ValueError(f'is for a group. Say who was there with “Name”, as in "{name}=Mara,Jun"')
        parts = _JOINTS.split(name)
        known = [fold(part) in self._names for part in parts]
        if len(parts) > 1 and (all(known) or self._holds_lists):
            return [each for part in parts if part for each in self.meant_by(part)]
        if len(name) > limits.NAME:
            raise ValueError(f"is over the limit of {limits.NAME} characters for a name")
        if len(parts) == 1 or not (any(known) or self._may_hold_lists):
            return [name]
        raise ValueError(f'could be one character or several. Say who with “Name”, as in "{name}={",".join(parts)}"')

    def _present(self, row: Row) -> list[str]:
        there = [column for column in self._ticked if row.at(column.index).lower() not in {*CROSSES, *NOTHING}]
        if odd := next((each for each in there if row.at(each.index).lower() not in {*TICKS, "1"}), None):
            raise ValueError(f"may or may not be for {odd.heading}. Put an x in {odd.name}, or leave it empty")
        if not there:
            raise ValueError("is for nobody. Tick those who were there")
        return [each for column in there for each in self.meant_by(column.whose or column.heading)]

    def _named(self, row: Row) -> str:
        cell = row.at(self.column.index) if self.column else self._blocks.get(row.number, "")
        return "" if cell in _DITTO else cell

    def _names_runs_once(self, layout: Layout, rows: list[Row]) -> bool:
        """Whether leaving the name out is this sheet's habit, and not a slip."""
        amounts = [column.index for column in layout.having(*AMOUNTS)]
        names = [fold(name) for row in rows if (name := self._named(row)) or any(map(row.at, amounts))]
        blanks = names.count("")
        return blanks >= max(2, len(names) / 4) and not any(one and one == other for one, other in pairwise(names))
