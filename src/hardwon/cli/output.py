"""Printing. All text passes through here, so that what users typed is shown as typed and never steers a terminal."""

import json
import os
import re
import shlex
import shutil
import sys
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

import click

from hardwon.cli import layout
from hardwon.cli.layout import Span, Style

__all__ = ["Piece", "Span", "heading", "hint", "print_document", "print_json", "quoted", "safe", "say", "table"]

_STYLES: dict[Style, dict[str, Any]] = {
    "bold": {"bold": True},
    "dim": {"dim": True},
    "good": {"fg": "green"},
    "warn": {"fg": "yellow"},
    "bad": {"fg": "red"},
    "struck": {"dim": True, "strikethrough": True},
}
# Control codes but the line feed, the marks that break or reorder a line, and bytes that were no text.
_STEERING = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_IN_ASCII = str.maketrans("█░●·×÷−–⁄", "#.*-x/--/") | str.maketrans({"→": "->"})
_FRACTION = re.compile(r"(\d?)([¼-¾⅐-⅞])")

Piece = str | Span


def safe(text: str) -> str:
    """The text with each control code spelt out, and our own signs in a form that the terminal has."""
    text = _STEERING.sub(lambda code: ascii(code[0])[1:-1], text.replace("\r\n", "\n").replace("\t", " "))
    if "utf" in (sys.stdout.encoding or "utf").lower():
        return text
    text = _FRACTION.sub(lambda found: f"{found[1]} {unicodedata.normalize('NFKC', found[2])}".lstrip(), text)
    return text.translate(_IN_ASCII)


def say(*pieces: Piece, err: bool = False) -> None:
    """Print one line, wrapped at its spaces. With no pieces, an empty one."""
    _print(layout.paragraph([_span(piece) for piece in pieces], _room(err)), err)


def heading(title: str, aside: str = "") -> None:
    spans = [_span(Span(title, "bold")), _span(Span(aside and f"  {aside}", "dim"))]
    if layout.width("".join(span.text for span in spans)) <= _room():
        _print([spans])
    else:
        for span in spans[: 2 if aside else 1]:
            say(span)


def hint(advice: str, command: str, err: bool = False) -> None:
    """What to type next. The command is never wrapped, so that it can be copied."""
    told, typed = _span(Span(f"{advice}: ", "dim")), _span(f"hardwon {command}")
    if layout.width(told.text + typed.text) <= _room(err):
        _print([[told, typed]], err)
    else:
        say(told, err=err)
        _print([[Span("  "), typed]], err)


def quoted(word: str) -> str:
    """A word for a command that may be pasted. Double quotes suit every shell, but don't tame $ or `."""
    return f'"{word}"' if re.fullmatch(r"[\w ()=/:.,#'-]*", word) else shlex.quote(word)


def table(
    rows: Iterable[Sequence[Piece]], headers: Sequence[str] = (), right: Iterable[int] = (), indent: int = 2
) -> None:
    """Print columns, those in `right` aligned right. An empty column is left out."""
    body = [[_span(cell) for cell in row] for row in rows]
    if body:
        lines = layout.table(body, [safe(header) for header in headers], set(right), _room() - indent)
        _print([Span(" " * indent), *line] for line in lines)


def print_document(text: str) -> None:
    """Print a TOML file's text. Sent to a file it is UTF-8, whatever the system's encoding."""
    if sys.stdout.isatty():
        _print([_span(Span(line, "dim" if line.startswith("#") else "plain"))] for line in text.rstrip().split("\n"))
    else:
        click.echo(_STEERING.sub(lambda code: f"\\u{ord(code[0]):04x}", text.rstrip()).encode())


def print_json(result: Any) -> None:
    """Print a result, a list of results or plain data. It is ASCII, so it is the same in every encoding."""
    click.echo(json.dumps(result, indent=2, default=lambda model: model.model_dump(mode="json")))


def _room(err: bool = False) -> int:
    """How wide a line may be. In a pipe or a file, nothing is wrapped."""
    return shutil.get_terminal_size().columns - 1 if (sys.stderr if err else sys.stdout).isatty() else sys.maxsize


def _span(piece: Piece) -> Span:
    return Span(safe(piece.text), piece.style) if isinstance(piece, Span) else Span(safe(piece))


def _print(lines: Iterable[layout.Line], err: bool = False) -> None:
    click.echo("\n".join("".join(map(_painted, line)).rstrip() for line in lines), err=err)


def _painted(span: Span) -> str:
    if not span.text or span.style == "plain" or not _has_colour():
        return span.text
    return click.style(span.text, **_STYLES[span.style])


def _has_colour() -> bool:
    # The old Windows console prints colour codes as text. Windows Terminal and editors' terminals name themselves.
    old_console = sys.platform == "win32" and not {"WT_SESSION", "TERM_PROGRAM", "TERM"} & os.environ.keys()
    return not (old_console or os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb")
