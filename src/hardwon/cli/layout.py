"""Fitting lines and tables to a terminal, down to a phone's.

This is not `rich`, whose tables cut what doesn't fit. Here such a column goes under its row, and no word is lost.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import Literal

Style = Literal["plain", "bold", "dim", "good", "warn", "bad", "struck"]

GAP = 2  # between columns
NARROWEST = 22  # a column that wraps
_ONE_CELL_EACH = re.compile("[ -\u02ff→█░●−–…]*")


@dataclass(frozen=True)
class Span:
    """Text in one style."""

    text: str
    style: Style = "plain"


Line = list[Span]


def width(text: str) -> int:
    """The cells that text takes: none for an accent, two for a Chinese character."""
    if _ONE_CELL_EACH.fullmatch(text):
        return len(text)
    import wcwidth  # its tables would slow the start of every command

    return int(wcwidth.width(text, control_codes="ignore"))


def paragraph(spans: Sequence[Span], room: int, hanging: int = GAP) -> list[Line]:
    """Lines broken at spaces, the later ones indented. A long word, such as a link, stays whole."""
    text = "".join(span.text for span in spans)
    if "\n" not in text and width(text) <= room:
        return [list(spans)]
    margin = len(text) - len(text.lstrip(" ")) + hanging
    lines: list[Line] = [[]]
    used = 0
    for span in spans:
        for word in re.findall(r"\n| *[^ \n]+| +", span.text):
            if word == "\n":
                lines.append([])
                used = 0
                continue
            if used > margin and used + width(word) > room and _breaks_between(lines[-1][-1].text, word):
                lines.append([Span(" " * margin)])
                used, word = margin, word.lstrip(" ")
            lines[-1].append(Span(word, span.style))
            used += width(word)
    return lines


def _breaks_between(before: str, after: str) -> bool:
    return bool(after.strip()) and " " in (before[-1], after[0])


def table(rows: list[Line], headers: Sequence[str], right: Collection[int], room: int) -> Iterator[Line]:
    """Wide columns wrap. Those that still don't fit go under their row, each with its header."""
    shown = [column for column in range(len(rows[0])) if any(row[column].text for row in rows)]
    top = [[Span(header, "dim") for header in headers]] if headers else []
    natural = {
        column: max(width(line) for row in top + rows for line in row[column].text.split("\n")) for column in shown
    }
    widths = _fitted(natural, room)
    if any(row[column].text for row in top for column in widths):
        yield from _row(top[0], widths, right)
    for row in rows:
        yield from _row(row, widths, right)
        rest = [column for column in shown if column not in widths and row[column].text]
        named = [f"{headers[column]} {row[column].text}" for column in rest if headers and headers[column]]
        unnamed = [row[column] for column in rest if not (headers and headers[column])]
        for cell in [Span("; ".join(named), "dim"), *unnamed]:
            if cell.text:
                yield from ([Span(" " * GAP), *line] for line in paragraph([cell], room - GAP, hanging=0))


def _fitted(natural: dict[int, int], room: int) -> dict[int, int]:
    """The widths of as many columns as fit, from the left."""
    columns = list(natural)
    while len(columns) > 1 and sum(min(natural[each], NARROWEST) + GAP for each in columns) - GAP > room:
        columns.pop()
    spare, widths = room - GAP * (len(columns) - 1), {}
    for done, column in enumerate(sorted(columns, key=natural.__getitem__)):
        widths[column] = min(natural[column], spare // (len(columns) - done))
        spare -= widths[column]
    return {column: widths[column] for column in columns}


def _row(row: Line, widths: dict[int, int], right: Collection[int]) -> Iterator[Line]:
    cells: list[list[Line]] = [paragraph([row[column]], widths[column], hanging=0) for column in widths]
    for parts in zip_longest(*cells):
        line: Line = []
        for column, part in zip(widths, parts, strict=True):
            gap = Span(" " * (widths[column] - sum(width(span.text) for span in part or ())))
            line += [gap, *(part or ())] if column in right else [*(part or ()), gap]
            line.append(Span(" " * GAP))
        yield line
