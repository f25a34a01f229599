"""The tables of a receipt, ready to draw."""

from collections.abc import Iterator, Mapping
from typing import Any

from hardwon.core.actions.house_rules import RulesSet
from hardwon.core.fact import Fact
from hardwon.core.state import AnyState
from hardwon.ledger.results import ReceiptTable, TableRow


def of_details(state: AnyState, verb: str, details: Mapping[str, Any]) -> Iterator[ReceiptTable]:
    """The game's own."""
    for table in state.game.detail_tables(state, verb, details):
        rows = [TableRow(**row._asdict()) for row in table.rows]
        yield ReceiptTable(title=table.title, rows=rows, replaces_changes=table.replaces_changes)


def of_rules(before: AnyState, after: AnyState, fact: Fact) -> Iterator[ReceiptTable]:
    """Every rule that this fact, or its correction, has changed."""
    if isinstance(fact, RulesSet):
        changed = after.rulebook.changes_from(before.rulebook)
        if rows := [TableRow(label=change.label, value=change.outcome) for change in changed]:
            yield ReceiptTable(title="House rules", rows=rows)
