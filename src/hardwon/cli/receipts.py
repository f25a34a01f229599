"""What an action did, or would do, for people."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress, count
from typing import Any

from hardwon.cli.output import Piece, Span, say, table
from hardwon.ledger.access import Access
from hardwon.ledger.results import Change, FindingView, Receipt
from hardwon.ledger.views.catalog import GameSpec, game_of
from hardwon.ledger.views.changes import in_words
from hardwon.ledger.views.declarations import overview

_TOLD_ELSEWHERE = ("price", "outcome", "dice", "dice_due", "dice_needed")


def print_receipt(access: Access, receipt: Receipt, correction: bool = False) -> None:
    if receipt.entry is None:
        say(Span("Dry run", "warn"), "  ", Span(receipt.text, "bold"))
    else:
        say(Span(f"Entry {receipt.entry}", "good"), "  ", Span(receipt.text, "bold"))
    print_effects(access, receipt)
    if correction and not receipt.changes:
        say(Span("  No sheet changes.", "dim"))
    if receipt.entry is None:
        say(Span("Nothing was recorded.", "dim"))


def print_effects(access: Access, receipt: Receipt) -> None:
    game = game_of(access)
    for character, totals in receipt.details.get("dice", {}).items():
        say(f"  {character} rolled ", ", ".join(f"{total} for {purpose}" for purpose, total in totals.items()))
    for character, purposes in receipt.details.get("dice_needed", {}).items():
        say(Span(f"  {character} has yet to roll for {in_words(purposes)}", "warn"))
    for notice in receipt.notices:
        if not receipt.text.startswith(notice):
            say(f"  {notice}")
    print_details(game, receipt.details)
    table(_change_rows(game, overview(access).currency, receipt))
    print_findings(receipt.findings)


def print_details(game: GameSpec, details: Mapping[str, Any]) -> None:
    """A game's own figures: single ones side by side, and a list line by line."""
    shown = {key: value for key, value in details.items() if key not in _TOLD_ELSEWHERE and value not in (None, [], {})}
    single = [key for key in shown if not isinstance(shown[key], list)]
    if told := [f"{game.label(key)} {in_words(shown[key])}" for key in single if shown[key]]:
        say(Span(f"  {' · '.join(told)}", "dim"))
    for key, lines in shown.items():
        if key not in single:
            say(Span(f"  {game.label(key)}", "bold"))
            _print_lines(game, lines)


def _print_lines(game: GameSpec, lines: list[Any]) -> None:
    if all(isinstance(line, dict) for line in lines):
        print_figures(game, lines, indent=4)
    else:
        table(([in_words(line)] for line in lines), indent=4)


def print_figures(game: GameSpec, lines: list[dict[str, Any]], indent: int = 2) -> None:
    """A table with a column for each key that has something to say, and numbers to the right."""
    told = {key for line in lines for key, value in line.items() if value}
    columns = [key for key in dict.fromkeys(key for line in lines for key in line) if key in told]
    numbers = [all(isinstance(line.get(key), int | float | None) for line in lines) for key in columns]
    rows = ([figure(line.get(key)) for key in columns] for line in lines)
    table(rows, list(map(game.label, columns)), compress(count(), numbers), indent)


def figure(value: Any) -> str:
    """A table's cell, which is blank when there is nothing to say."""
    return "" if value in (None, [], {}) else in_words(value)


def print_findings(findings: Iterable[FindingView]) -> None:
    for finding in findings:
        say("  ", Span(f"{finding.code} (entry {finding.entry}): ", "warn"), finding.message)


def _untold_changes(receipt: Receipt) -> Iterator[Change]:
    """The changes that the rest of the receipt hasn't told."""
    paid = {change.character for change in receipt.changes if change.what == "balance"}
    for change in receipt.changes:
        echoes_balance = change.what in ("earned", "spent") and change.character in paid
        stated = bool(receipt.details.get("statement")) and change.what != "balance"
        if not (change.what == "in_session" or echoes_balance or stated):
            yield change


def _change_rows(game: GameSpec, currency: str, receipt: Receipt) -> Iterator[list[Piece]]:
    changes = list(_untold_changes(receipt))
    names = {change.character or "Party" for change in changes}
    previous = next((name for name in names if len(names) == 1 and name in receipt.text), None)  # no need to repeat it
    for change in changes:
        whose = change.character or "Party"
        before = "" if change.before in (None, []) else f"{in_words(change.before)} → "
        yield [
            Span("" if whose == previous else whose, "bold"),
            currency if change.what == "balance" else game.label(change.what) if change.what.islower() else change.what,
            before + in_words(change.after),
        ]
        previous = whose
