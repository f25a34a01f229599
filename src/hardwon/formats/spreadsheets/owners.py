"""Whose each row is, and which rows are totals."""

import re
from itertools import pairwise

from hardwon.core import limits
from hardwon.core.names import fold
from hardwon.formats.spreadsheets.cells import Row
from hardwon.formats.spreadsheets.headings import TotalLabel, total_label
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Known
from hardwon.formats.spreadsheets.layout import Layout

_EVERYONE = {"all", "everyone", "everybody", "party", "the party", "whole party", "group", "all pcs", "alle", "tous"}
_DITTO = {"", '"', "''", "〃", "ditto"}
_JOINTS = re.compile(r" ?[,;&+/] ?(?:and )?| and ", re.IGNORECASE)


class Owners:
    """Goes down a sheet, row by row."""

    def __init__(self, layout: Layout, hints: Hints, known: Known) -> None:
        self.column = layout.first("character")
        self._labels = [column for column in layout.columns if column.role not in (*AMOUNTS, "total")]
        self._known = known
        self._stand_ins = {fold(name): characters for name, characters in hints.name.items()}
        self._names = known.names | {fold(cell) for cell in (self.column.cells if self.column else ())}
        self._fills_down = hints.fill_down or self._names_runs_once(layout)
        self._above = ""
        self.filled = 0

    def total(self, row: Row) -> TotalLabel | None:
        """The row's label, if it is a total. Its `rest` is then the character that it names, if it names one."""
        named = self._named(row)
        for column in self._labels:
            cell = row.at(column.index)
            if cell and (label := total_label(cell, self._known.currency)) and fold(cell) not in self._known.names:
                if fold(label.rest) in self._names:
                    return label
                if column is self.column or not named:
                    if label.is_certain:
                        return label._replace(rest="")
                elif not label.rest:
                    return label._replace(rest=named)
        return None

    def visit(self, row: Row) -> None:
        self._above = self._named(row) or self._above

    def of(self, row: Row) -> list[str]:
        """The characters of the row last visited. A `ValueError` completes a sentence about its cell."""
        if not self._named(row):
            if not (self._above and self._fills_down):
                advice = f", or give --fill-down if the row is {self._above}'s" if self._above else ""
                raise ValueError(f"names no character. Fill it in{advice}")
            self.filled += 1
        return self.meant_by(self._above)

    def meant_by(self, name: str) -> list[str]:
        key = fold(name)
        if key in self._stand_ins:
            return self._stand_ins[key]
        if key in self._known.names:
            return [name]
        if len(name) > limits.NAME:
            raise ValueError(f"is over the limit of {limits.NAME} characters for a name")
        if name.startswith(("#", "=")):
            raise ValueError("is a formula or its error, and not a name")
        if key in _EVERYONE:
            raise ValueError(f'is for a group. Say who was there, as in --name "{name}=Mara,Jun"')
        parts = _JOINTS.split(name)
        if len(parts) == 1 or not any(fold(part) in self._names for part in parts):
            return [name]
        if all(fold(part) in self._names for part in parts):
            return [each for part in parts for each in self.meant_by(part)]
        raise ValueError(f'could be one character or several. Say who, as in --name "{name}={",".join(parts)}"')

    def _named(self, row: Row) -> str:
        cell = row.at(self.column.index) if self.column else ""
        return "" if cell in _DITTO else cell

    def _names_runs_once(self, layout: Layout) -> bool:
        """Whether leaving the name out is this sheet's habit, and not a slip."""
        amounts = [column.index for column in layout.having(*AMOUNTS)]
        if not self.column or all(self._named(row) for row in layout.rows):
            return False
        rows = [row for row in layout.rows if self._named(row) or any(row.at(index) for index in amounts)]
        names = [fold(self._named(row)) for row in rows if not self.total(row)]
        blanks = names.count("")
        return blanks >= max(2, len(names) / 4) and not any(one and one == other for one, other in pairwise(names))
