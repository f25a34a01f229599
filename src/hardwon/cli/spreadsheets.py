"""The flags, the questions and the output of `hardwon import` for a spreadsheet."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from hardwon.cli import confirming
from hardwon.cli.context import here
from hardwon.cli.output import Span, heading, print_json, quoted, say, table
from hardwon.core.field_specs import field_specs
from hardwon.core.refusal import Reason, Refused
from hardwon.formats import files
from hardwon.formats.spreadsheets.hints import ROW_HINTS, Answer, Hints, Question
from hardwon.notation.pairs import commas, full_pair

if TYPE_CHECKING:
    from hardwon.ledger.transfer.spreadsheet_reports import SheetReport, SpreadsheetReport

# The last few are not read, but the reader says how to save them.
SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".md", ".xlsx", ".xlsm", ".xls", ".xlsb", ".ods", ".numbers")
_PAIRS = {"column": "COLUMN=ROLE", "word": "WORD=ROLE", "name": "NAME=A,B"}


def spreadsheet_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add a flag for each hint. The command has its own --character, and takes the rest as `**flags`."""
    for spec in (spec for spec in reversed(field_specs(Hints)) if spec.name != "character"):
        kind = click.Choice(spec.choices, False) if spec.choices else int if spec.role == "whole" else None
        form = "ROWS" if spec.name in ROW_HINTS else _PAIRS.get(spec.name)
        shape = {"multiple": spec.shape != "one" or spec.name in ROW_HINTS, "metavar": form, "type": kind}
        options: dict[str, Any] = {"is_flag": True} if spec.role == "yes-no" else shape
        command = click.option(f"--{spec.name.replace('_', '-')}", help=spec.help, **options)(command)
    return command


def import_spreadsheet(file: Path, flags: dict[str, Any], dry_run: bool, as_json: bool) -> None:
    from hardwon.ledger.transfer import spreadsheet_reports, spreadsheets

    hints: dict[str, Any] = flags | {key: ",".join(flags[key]) or None for key in ROW_HINTS}
    hints |= {key: dict(full_pair(given, f"--{key}", form) for given in flags[key]) for key, form in _PAIRS.items()}
    hints["name"] = {name: commas(characters) for name, characters in hints["name"].items()}
    data, answered, report = files.read_bytes(file), False, None
    while report is None:
        try:  # whoever has answered a question sees what came of it before anything is recorded
            report = spreadsheets.import_spreadsheet(here().access, data, file.name, hints, dry_run or answered)
        except spreadsheet_reports.Unreadable as unreadable:
            if as_json or not (confirming.at_a_terminal() and unreadable.questions[0].answers):
                _print_columns(unreadable.sheets if dry_run and not as_json else [])
                code = unreadable.reasons[0].code
                raise Refused(*(Reason(code, _with_flags(each)) for each in unreadable.questions)) from None
            hints, answered = _ask(unreadable.questions[0], hints), True
    (print_json if as_json else _print_report)(report)
    if answered and not dry_run and report.new_entries and click.confirm("Record them?", default=True):
        say(Span(spreadsheets.import_spreadsheet(here().access, data, file.name, hints).summary(), "bold"))


def _ask(question: Question, hints: dict[str, Any]) -> dict[str, Any]:
    say(Span(question.text, "bold"))
    table([str(number), each.label, Span(_flags(each), "dim")] for number, each in enumerate(question.answers, 1))
    chosen = question.answers[click.prompt("  Its number", type=click.IntRange(1, len(question.answers))) - 1]
    return chosen.added_to(hints, click.prompt("  Who, with commas between names") if chosen.typed else "")


def _with_flags(question: Question) -> str:
    return "\n  ".join([question.text, *(f"{each.label}: {_flags(each)}" for each in question.answers)])


def _flags(answer: Answer) -> str:
    typed = []
    for key, given in answer.added_to({}).items():
        if key in _PAIRS:
            given = [f"{name}={','.join(value) if key == 'name' else value}" for name, value in given.items()]
        for value in given if isinstance(given, list) else [given]:
            typed += [f"--{key.replace('_', '-')}", *[quoted(str(value))] * (value is not True)]
    return " ".join(typed)


def _print_columns(sheets: "list[SheetReport]") -> None:
    for sheet in sheets:
        heading(f"Columns of {sheet.worksheet}" if sheet.worksheet else "Columns", sheet.shape())
        rows = ([each.column, each.heading, each.reading(), " | ".join(each.examples)] for each in sheet.columns)
        table(rows, headers=["", "Heading", "Read as", "Holds"])
        for why, numbers in sheet.left_out.items():
            say(Span(f"  Rows left out ({why}): {numbers}", "dim"))
        say()


def _print_report(report: "SpreadsheetReport") -> None:
    _print_columns(report.sheets)
    if report.new_entries and report.characters:
        rows = ([each.name, *each.changes().values(), "new" * each.added] for each in report.characters)
        labels = [*report.characters[0].after]
        table(rows, headers=["Character", *labels, ""], right=range(1, len(labels) + 1))
    for warning in report.choices:
        say(Span(f"Warning: {warning.text if report.recorded else _with_flags(warning)}", "warn"))
    for finding in report.findings:
        say(Span(f"Finding ({finding.code}): {finding.message}", "warn"))
    say(Span(report.summary(), "bold"))
