"""The flags and the output of `hardwon import` for a spreadsheet."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from hardwon.cli.context import here
from hardwon.cli.output import Span, heading, print_json, say, table
from hardwon.core.refusal import Reason, Refused
from hardwon.notation.pairs import commas, full_pair

if TYPE_CHECKING:
    from hardwon.ledger.transfer.spreadsheet_reports import SheetReport, SpreadsheetReport

F = TypeVar("F", bound=Callable[..., Any])

# The last few are not read, but the reader says how to save them.
_SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers")
_ROLES = "character, amount, awarded, spent, reason, date, session, type, total, player, present or ignore"
# The reader's advice also serves the web table and Python, so it names no flags.
_FLAGS = "Columns and options are set with flags, as in --column C=ignore or --skip 7. See hardwon import --help."


def _choice(*words: str) -> click.Choice[str]:
    return click.Choice(words, case_sensitive=False)


_OPTIONS = (
    click.option("--column", multiple=True, metavar="COLUMN=ROLE", help=f"Read a letter or heading as {_ROLES}."),
    click.option("--name", multiple=True, metavar="NAME=A,B", help="Who a name in the spreadsheet stands for."),
    click.option("--sheet", multiple=True, metavar="TITLE", help="A worksheet to read. Repeat for more."),
    click.option("--header", type=click.IntRange(0), metavar="ROW", help="The row of the headings, or 0 for none."),
    click.option("--skip", metavar="ROWS", help="Rows to leave out, as in 7,12-15."),
    click.option("--order", type=_choice("oldest-first", "newest-first"), help="Which way the rows run."),
    click.option("--decimal", type=_choice("point", "comma"), help="The spreadsheet's decimal mark."),
    click.option("--separator", metavar="SIGN", help="The sign between cells, or the word tab."),
    click.option("--fill-down", is_flag=True, help="A row without a name is for the character above it."),
    click.option("--spent-minus", type=_choice("charge", "refund"), help="What a minus means among points spent."),
)


def spreadsheet_options(command: F) -> F:
    """Add the flags that override how a spreadsheet is read. The command takes them as `**flags`."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def is_spreadsheet(file: Path) -> bool:
    return file.suffix.lower() in _SUFFIXES


def import_spreadsheet(file: Path, character: str | None, flags: dict[str, Any], dry_run: bool, as_json: bool) -> None:
    from hardwon.formats import files
    from hardwon.ledger.transfer import spreadsheets

    names = (full_pair(given, "--name", "NAME=CHARACTER,CHARACTER") for given in flags["name"])
    hints = {
        **flags,
        "character": character,
        "column": dict(full_pair(given, "--column", "COLUMN=ROLE") for given in flags["column"]),
        "name": {name: commas(characters) for name, characters in names},
    }
    try:
        report = spreadsheets.import_spreadsheet(here().access, files.read_bytes(file), file.name, hints, dry_run)
    except spreadsheets.Unreadable as unreadable:
        if as_json:
            raise
        if dry_run:
            _print_columns(unreadable.sheets)
        raise Refused(*unreadable.reasons, Reason("invalid", _FLAGS)) from None
    if as_json:
        print_json(report)
        return
    if dry_run:
        _print_columns(report.sheets)
    _print_outcome(report)


def _print_columns(sheets: "list[SheetReport]") -> None:
    for sheet in sheets:
        heading(f"Columns of {sheet.worksheet}" if sheet.worksheet else "Columns", sheet.shape())
        rows: list[list[str | Span]] = [
            [
                column.column,
                column.heading,
                Span(
                    column.role + (f": {column.character}" if column.character else ""),
                    "dim" if column.role == "ignore" else "good",
                ),
                " | ".join(column.examples),
            ]
            for column in sheet.columns
        ]
        table(rows, headers=["", "Heading", "Read as", "Holds"])
        say()


def _print_outcome(report: "SpreadsheetReport") -> None:
    from hardwon.ledger.views.changes import in_words

    rows = [
        [each.name, *map(in_words, (each.awarded, each.charged, each.balance)), "new" if each.added else ""]
        for each in report.characters
    ]
    if report.new_entries:
        table(rows, headers=["Character", "Awarded", "Charged", "Balance", ""], right=[1, 2, 3])
    for warning in report.warnings:
        say(Span(f"Warning: {warning}", "warn"))
    if report.warnings and not report.recorded:
        say(Span(_FLAGS, "dim"))
    for finding in report.findings:
        say(Span(f"Finding ({finding.code}): {finding.message}", "warn"))
    say(Span(report.summary(), "bold"))
