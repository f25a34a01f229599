"""`hardwon log`"""

import sys
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, print_json, say, table

if TYPE_CHECKING:
    from hardwon.ledger.results import LogEntry

RECENT = 25


@click.command("log", cls=Command, section="Look", example="log Mara --last 10")
@click.argument("character", required=False, shell_complete=completion.characters)
@click.option("--last", type=click.IntRange(min=1), metavar="N", help="Only the latest entries, this many.")
@click.option("--all", "whole", is_flag=True, help=f"Every entry. Otherwise a terminal gets the latest {RECENT}.")
@json_option
def command(character: str | None, last: int | None, whole: bool, as_json: bool) -> None:
    """List the entries, or those about one character."""
    entries = here().campaign.log(character)
    last = last or (RECENT if sys.stdout.isatty() and not (whole or as_json) else len(entries))
    if as_json:
        print_json(entries[-last:])
        return
    if len(entries) > last:
        say(Span(f"The latest {last} of {len(entries):,} entries. --all shows every one.", "dim"))
    print_entries(entries[-last:])


def print_entries(entries: Sequence["LogEntry"]) -> None:
    rows: list[list[Piece]] = []
    shows_author = len({entry.by for entry in entries}) > 1 or any(entry.pending for entry in entries)
    previous = None
    for entry in entries:
        day = _day(entry.at)
        flags = {
            "struck": entry.struck,
            "amended": entry.amended,
            "pending": entry.pending,
            str(entry.settled): entry.settled,
            f"before {entry.before}": entry.before,
        }
        notes = "".join(f" ({flag})" for flag in flags if flags[flag])
        text = Span(entry.text + notes, "struck" if entry.struck else "plain")
        when, who = "" if day == previous else day, entry.by if shows_author else ""
        rows.append([Span(str(entry.entry), "bold"), Span(when, "dim"), Span(who, "dim"), text])
        previous = day
    table(rows, right=[0], indent=0)


def _day(at: str) -> str:
    """The local date. An imported file may hold any text there."""
    with suppress(ValueError, OverflowError, OSError):
        return datetime.fromisoformat(at).astimezone().date().isoformat()
    return at
