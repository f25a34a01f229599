"""What an entry did, as the person who recorded it may see it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hardwon.core.action import Draft
from hardwon.core.actions.requests import Requested
from hardwon.core.actions.rolls import Rolled
from hardwon.core.history import History
from hardwon.core.journal import FindingKey
from hardwon.core.state import AnyState
from hardwon.core.timeline import Correction, Entry
from hardwon.ledger.access import Person
from hardwon.ledger.results import Receipt, ReceiptTable, plain
from hardwon.ledger.views import changes, log, receipt_tables


@dataclass(frozen=True)
class Earlier:
    """The campaign just before an entry was recorded."""

    state: AnyState
    findings: set[FindingKey]

    @classmethod
    def of(cls, history: History) -> "Earlier":
        return cls(history.state, {finding.key for finding in history.findings()})


def receipt(
    earlier: Earlier, history: History, entry: Entry, draft: Draft, person: Person, previewing: bool
) -> Receipt:
    """`earlier` and `history` are both this person's own view."""
    fact, sees_marks = entry.fact, person.sees_marks(earlier.state)
    waits, text = isinstance(fact, Requested), log.text_of(history, entry, person)
    # What a roll would do is the hidden marks, told another way.
    tells_marks = previewing and not sees_marks and isinstance(fact, Rolled | Correction)
    if tells_marks or log.is_kept_from(history, entry, person):
        return Receipt(entry=entry.number, status="pending" if waits else "recorded", text=text)
    unrolled = previewing and draft.details.get("dice_needed")
    raised = (
        finding
        for finding in history.findings()
        if finding.key not in earlier.findings and not (unrolled and finding.code == "waiting")
    )
    notices = [notice.text for notice in history.latest_notices()]
    details = plain(draft.details)
    drawn = [*_tables(earlier.state, history, entry, details, person)]
    return Receipt(
        entry=entry.number,
        status="pending" if waits else "recorded",
        text=text,
        notices=notices,
        news=log.news(entry, notices),
        changes=changes.between(earlier.state, history.state, sees_marks, any(each.replaces_changes for each in drawn)),
        findings=log.findings(history.state, raised, person),
        details=details,
        tables=drawn,
        repeats=_same_request(history, entry, person) if waits else None,
    )


def _tables(
    before: AnyState, history: History, entry: Entry, details: Mapping[str, Any], person: Person
) -> Iterator[ReceiptTable]:
    fact = entry.fact.subject(history.timeline) if isinstance(entry.fact, Correction) else entry.fact
    yield from receipt_tables.of_rules(before, history.state, fact.inner())
    yield from receipt_tables.of_details(history.state, fact.inner().verb, details)


def _same_request(history: History, entry: Entry, person: Person) -> int | None:
    asked, newcomer = entry.fact.inner(), entry.fact.inner().newcomer_name()
    for number, waiting in history.state.requests.items():
        is_same = waiting == asked or (newcomer is not None and waiting.newcomer_name() == newcomer)
        if is_same and number != entry.number and person.is_called(history.timeline.entry(number).author):
            return number
    return None
