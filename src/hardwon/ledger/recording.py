"""Doing and previewing actions: one or several, each with its receipt, and a retry only once."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from hardwon.core.actions.requests import Requested
from hardwon.core.refusal import refusal
from hardwon.ledger import deciding
from hardwon.ledger.access import Access
from hardwon.ledger.batch import Batch, batch
from hardwon.ledger.envelope import Call, Fields
from hardwon.ledger.results import Receipt
from hardwon.ledger.views import log, receipts, stored_chat
from hardwon.store import rows
from hardwon.store.rows import StoredReceipt

MOST_STEPS = 500

Step = tuple[str, Fields]  # an action and its fields


def do(access: Access, verb: str, fields: Fields) -> Receipt:
    return do_all(access, [(verb, fields)])[0]


def preview(access: Access, verb: str, fields: Fields) -> Receipt:
    return preview_all(access, [(verb, fields)])[0]


def do_all(access: Access, steps: Sequence[Step], key: str | None = None) -> list[Receipt]:
    """Record every step in order, or none. With the same `key` again, nothing more is recorded."""
    calls = _calls(steps, key)
    with batch(access) as written:
        if any(call.envelope.expect for call in calls):
            _refuse_changed(written, calls)
        return [_first_receipt(written, call) or _record(written, call, access.ledger.rng) for call in calls]


def preview_all(access: Access, steps: Sequence[Step]) -> list[Receipt]:
    """The receipts that `do_all` would give. It records and rolls nothing."""
    calls = _calls(steps)
    with batch(access, preview=True) as trial:
        previews = (_first_receipt(trial, call) or _record(trial, call, rng=None) for call in calls)
        return [receipt.model_copy(update={"entry": None}) for receipt in previews]


def _calls(steps: Sequence[Step], key: str | None = None) -> list[Call]:
    if len(steps) > MOST_STEPS:
        raise refusal("invalid", f"At most {MOST_STEPS} actions can be recorded together.")
    if key is not None:
        steps = [(verb, {**own, "key": f"{key}/{at}" if at else key}) for at, (verb, own) in enumerate(steps)]
    return [Call.read(verb, fields) for verb, fields in steps]


def _refuse_changed(written: Batch, calls: Sequence[Call]) -> None:
    """All are previewed before any die is rolled, since that is how the person saw them."""
    with written.history.trial():
        trial = replace(written, rows=[], receipts=[])
        for call in calls:
            if not _first_receipt(trial, call) and call.envelope.expect not in (
                None,
                _record(trial, call, None).digest,
            ):
                raise refusal("changed", "Something has changed since you reviewed this. Nothing was recorded.")


def _record(written: Batch, call: Call, rng: Random | None) -> Receipt:
    history, person, key = written.history, written.access.person, call.envelope.key
    draft = deciding.decide(history, person, call, rng)
    earlier, states = receipts.Earlier.of(person.view_of(history)), stored_chat.states(history)
    entry = written.record(draft, key, key and call.fingerprint())
    receipt = receipts.receipt(earlier, person.view_of(history), entry, draft, person, previewing=rng is None)
    if rng and ((lines := stored_chat.lines(states, history, entry)) or key):
        written.receipts.append(
            StoredReceipt(entry.number, stored_chat.encode(lines), key and receipt.model_dump_json())
        )
    return receipt


def _first_receipt(written: Batch, call: Call) -> Receipt | None:
    """The receipt of the entry that this person's key has already recorded."""
    access, key = written.access, call.envelope.key
    if not key:
        return None
    if any(row.key == key for row in written.rows):
        raise refusal("invalid", f'The key "{key}" is given twice.')
    with written.reading() as connection:
        stored = rows.keyed(connection, access.campaign, key)
        if not (row := next((row for row in stored if access.person.is_called(row.author)), None)):
            return None
        if row.fingerprint != call.fingerprint():
            raise refusal("invalid", f'The key "{key}" was used for something else, in entry {row.number}.')
        if kept := rows.receipt(connection, access.campaign, row.number):
            return Receipt.model_validate_json(kept)
    # An imported campaign has its keys, but not the receipts.
    entry = written.history.timeline.entry(row.number)
    text = log.text_of(access.person.view_of(written.history), entry, access.person)
    return Receipt(entry=row.number, status="pending" if isinstance(entry.fact, Requested) else "recorded", text=text)
