"""Rows of a house rule pasted as lines: a name, then its values in the form's order."""

import csv
import re
from dataclasses import dataclass
from typing import Any

from hardwon.core import limits
from hardwon.core.field_specs import FieldSpec
from hardwon.core.names import fold, label_of
from hardwon.core.refusal import Refused, refusal

_PAIR = re.compile(r"(.*[^\s:=])[\s:=]+([+-]?\d[\d.,/]*)")


@dataclass(frozen=True)
class LineTable:
    """A rule that maps names to values which fit on a line."""

    path: tuple[str, ...]
    columns: tuple[FieldSpec, ...]  # what follows the name. A lone value has no name of its own

    @property
    def key(self) -> str:
        return "/".join(self.path)

    @property
    def heading(self) -> list[str]:
        return ["Name", *(label_of(column.name or "value") for column in self.columns)]

    def read(self, pasted: str) -> dict[str, Any]:
        """The house rules that these lines make."""
        rows: dict[str, Any] = {}
        names = set[str]()
        for line in filter(str.strip, pasted.splitlines()):
            name, *cells = self._cells(line)
            if not (name or any(cells)) or (cells and fold(cells[0]) == fold(self.heading[1])):
                continue
            if not name or any(cells[len(self.columns) :]):
                raise self._mistake(line, f"should be written as: {'; '.join(self.heading)}")
            if fold(name) in names:
                raise self._mistake(line, "repeats a name")
            names.add(fold(name))
            row = {part.name: self._value(part, cell) for part, cell in zip(self.columns, cells, strict=False) if cell}
            rows[name] = row if self.columns[0].name else row.get("", "")
        for key in reversed(self.path):
            rows = {key: rows}
        return rows

    def _cells(self, line: str) -> list[str]:
        if len(line) > limits.TEXT:
            raise self._mistake(line, f"is over the limit of {limits.TEXT:,} characters")
        separator = next((each for each in "\t;" if each in line), ",")
        pair = _PAIR.fullmatch(line.strip()) if self.columns[0].role in ("number", "whole") else None
        if separator == "," and pair and "," not in pair[1]:
            return list(pair.groups())
        return [cell.strip() for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]

    def _value(self, column: FieldSpec, cell: str) -> Any:
        if column.shape == "one":
            return cell
        items = [item.strip() for item in cell.split(",") if item.strip()]
        if column.shape == "list":
            return items
        if stray := next((item for item in items if not _PAIR.fullmatch(item)), None):
            raise self._mistake(stray, "should be a name and then its number")
        return {pair[1]: pair[2] for pair in map(_PAIR.fullmatch, items) if pair}

    def _mistake(self, text: str, complaint: str) -> Refused:
        return refusal("invalid", f'{label_of(self.path[-1])}: "{text[:80]}" {complaint}.')


def line_tables(specs: tuple[FieldSpec, ...], path: tuple[str, ...] = ()) -> list[LineTable]:
    """The rules among these that take lines. A table of lists takes none, since each of its rows is lines already."""
    found = []
    for spec in specs:
        if spec.shape == "group":
            found += line_tables(spec.parts, (*path, spec.name))
        elif spec.shape == "map" and spec.item and spec.item.shape in ("one", "group"):
            columns = spec.item.parts or (spec.item,)
            if all(column.shape != "group" and (column.item or column).shape == "one" for column in columns):
                found.append(LineTable((*path, spec.name), columns))
    return found
