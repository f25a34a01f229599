"""Printing. All text passes through here, so that what users typed is shown as typed and never steers a terminal."""

import json
import os
import re
import shutil
import sys
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Literal

import click

Style = Literal["plain", "bold", "dim", "good", "warn", "bad", "struck"]

_STYLES: dict[Style, dict[str, Any]] = {
    "bold": {"bold": True},
    "dim": {"dim": True},
    "good": {"fg": "green"},
    "warn": {"fg": "yellow"},
    "bad": {"fg": "red"},
    "struck": {"dim": True, "strikethrough": True},
}
# Control codes but the line feed, the marks that reorder a line, and bytes that were no text.
_STEERING = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_IN_ASCII = str.maketrans({"→": "->", "█": "#", "░": ".", "●": "*", "·": "-", "×": "x", "−": "-"})
_NARROWEST = 24  # a wrapped column


@dataclass(frozen=True)
class Span:
    """Text in one style."""

    text: str
    style: Style = "plain"


Piece = str | Span


def safe(text: str) -> str:
    """The text with each control code spelt out, and our own signs in a form that the terminal has."""
    text = _STEERING.sub(lambda code: ascii(code[0])[1:-1], text.replace("\r\n", "\n").replace("\t", " "))
    return text if "utf" in (sys.stdout.encoding or "utf").lower() else text.translate(_IN_ASCII)


def say(*pieces: Piece, err: bool = False) -> None:
    """Print one line. With no pieces, an empty one."""
    click.echo("".join(_painted(safe(span.text), span.style) for span in map(_span, pieces)), err=err)


def heading(title: str, aside: str = "") -> None:
    say(Span(title, "bold"), Span(aside and f"  {aside}", "dim"))


def table(
    rows: Iterable[Sequence[Piece]], headers: Sequence[str] = (), right: Iterable[int] = (), indent: int = 2
) -> None:
    """Print columns, those in `right` aligned right. An empty column is left out, and the last one wraps."""
    body = [[Span(safe(span.text), span.style) for span in map(_span, row)] for row in rows]
    if not body:
        return
    shown = [column for column in range(len(body[0])) if any(row[column].text for row in body)]
    if headers:
        body.insert(0, [Span(safe(header), "dim") for header in headers])
    right = set(right)
    fixed = shown if shown and shown[-1] in right else shown[:-1]
    widths = {column: max(_width(row[column].text) for row in body) for column in fixed}
    margin = indent + sum(width + 2 for width in widths.values())
    room = max(shutil.get_terminal_size().columns - margin - 1, _NARROWEST) if sys.stdout.isatty() else None
    lines = []
    for row in body:
        cells = [_padded(row[column], width, column in right) for column, width in widths.items()]
        if len(fixed) < len(shown):
            cells.append(_wrapped(row[shown[-1]], margin, room))
        lines.append((" " * indent + "  ".join(cells)).rstrip())
    click.echo("\n".join(lines))


def print_json(result: Any) -> None:
    """Print a result, a list of results or plain data. It is ASCII, so it is the same in every encoding."""
    click.echo(json.dumps(result, indent=2, default=lambda model: model.model_dump(mode="json")))


def _span(piece: Piece) -> Span:
    return piece if isinstance(piece, Span) else Span(piece)


def _painted(text: str, style: Style) -> str:
    if not text or style == "plain" or os.environ.get("NO_COLOR"):
        return text
    return click.style(text, **_STYLES[style])


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def _padded(cell: Span, width: int, right: bool) -> str:
    text, gap = _painted(cell.text.replace("\n", " "), cell.style), " " * (width - _width(cell.text))
    return gap + text if right else text + gap


def _wrapped(cell: Span, margin: int, room: int | None) -> str:
    lines = cell.text.split("\n")
    if room:
        lines = [part for line in lines for part in (textwrap.wrap(line, room) if len(line) > room else [line])]
    return ("\n" + " " * margin).join(_painted(line, cell.style) for line in lines)
