"""What an action did, or would do, for people."""

from collections.abc import Iterable, Iterator
from typing import Any

from hardwon.cli.output import Piece, Span, say, table
from hardwon.ledger.results import FindingView, Receipt, ReceiptTable
from hardwon.ledger.views.changes import in_words


def print_receipt(receipt: Receipt, correction: bool = False) -> None:
    print_heading(receipt)
    print_effects(receipt)
    if correction and not receipt.changes:
        say(Span("  No sheet changes.", "dim"))
    if receipt.entry is None:
        price = receipt.details.get("price")
        pinning = "" if price is None else f" With --expect-price {in_words(price)}, no other price is paid."
        say(Span(f"Nothing was recorded.{pinning}", "dim"))


def print_heading(receipt: Receipt) -> None:
    lead = Span("Dry run", "warn") if receipt.entry is None else Span(f"Entry {receipt.entry}", "good")
    say(lead, "  ", Span(receipt.text, "bold"))


def print_effects(receipt: Receipt) -> None:
    for character, totals in receipt.details.get("dice", {}).items():
        say(f"  {character} rolled ", ", ".join(f"{total} for {purpose}" for purpose, total in totals.items()))
    for character, purposes in receipt.details.get("dice_needed", {}).items():
        say(Span(f"  {character} has yet to roll for {in_words(purposes)}", "warn"))
    for notice in receipt.news:
        say(f"  {notice}")
    print_tables(receipt.tables)
    table(_change_rows(receipt))
    print_findings(receipt.findings)
    if receipt.status == "pending":
        again = f" Request {receipt.repeats} asks for the same." if receipt.repeats else ""
        say(Span(f"  It waits for the GM.{again}", "warn"))


def print_tables(tables: Iterable[ReceiptTable]) -> None:
    for each in tables:
        say(Span(f"  {each.title}", "bold"))
        table(([row.label, row.value, Span(row.note, "dim")] for row in each.rows), indent=4)


def figure(value: Any) -> str:
    """A table's cell, which is blank when there is nothing to say."""
    return "" if value in (None, [], {}) else in_words(value)


def print_findings(findings: Iterable[FindingView]) -> None:
    for finding in findings:
        say("  ", Span(f"{finding.code} (entry {finding.entry}): ", "warn"), finding.message)


def _change_rows(receipt: Receipt) -> Iterator[list[Piece]]:
    changes = [change for change in receipt.changes if not change.minor]
    names = {change.character or "Party" for change in changes}
    only = names.pop() if len(names) == 1 else None
    previous = only if only and only in receipt.text else None  # the heading has named them already
    for change in changes:
        whose = change.character or "Party"
        yield [Span("" if whose == previous else whose, "bold"), change.label, change.shown()]
        previous = whose
