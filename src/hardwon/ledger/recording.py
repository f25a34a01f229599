"""From what someone asks for to a receipt: rights, approval, previews and retries."""

import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass
from random import Random
from typing import Annotated, Any

from pydantic import Field
from sqlalchemy import Connection

from hardwon.core import limits
from hardwon.core.action import Action, Draft, find_action
from hardwon.core.actions.requests import Requested
from hardwon.core.actions.rolls import Rolled
from hardwon.core.fact import Enclosed
from hardwon.core.fields import EntryNumber, Model, check_size, read
from hardwon.core.history import History, Replay
from hardwon.core.names import slug
from hardwon.core.refusal import refusal, refuse_any
from hardwon.core.state import AnyState
from hardwon.core.timeline import Correction, Entry
from hardwon.ledger.access import Access, Person
from hardwon.ledger.loaded import entry_of, new_row
from hardwon.ledger.results import Receipt, plain
from hardwon.ledger.views import changes, log
from hardwon.store import rows
from hardwon.store.rows import EntryRow

MOST_CHANGES_IN_CHAT = 12


class Envelope(Model):
    """What any action takes besides its own fields."""

    key: Annotated[str, Field(min_length=1, max_length=limits.NAME, pattern=r"^[^\x00]*$")] | None = None
    """Any text. The same key again records nothing, and gives the first receipt."""
    before: EntryNumber | None = None
    """Record it late: it takes effect just before this entry."""


@dataclass(frozen=True)
class _Attempt:
    row: EntryRow
    entry: Entry
    draft: Draft
    outcome: Replay


def do(access: Access, verb: str, fields: Mapping[str, Any]) -> Receipt:
    envelope, fields = _unwrap(verb, fields)
    fingerprint = envelope.key and _fingerprint(verb, fields, envelope.before)
    with access.writing() as (history, connection):
        if envelope.key and (first := _first_receipt(access, history, connection, envelope.key, fingerprint)):
            return first
        attempt = _attempt(history, access.person, verb, fields, envelope.before, access.ledger.rng)
        receipt, chat = _receipt(history, attempt, access.person), _chat(history, attempt)
        rows.append(connection, access.campaign, [attempt.row._replace(key=envelope.key, fingerprint=fingerprint)])
        if chat or envelope.key:
            kept = envelope.key and receipt.model_dump_json()
            rows.keep_receipt(connection, access.campaign, attempt.row.number, chat, kept)
        history.accept(attempt.entry, attempt.outcome)
        return receipt


def preview(access: Access, verb: str, fields: Mapping[str, Any]) -> Receipt:
    envelope, fields = _unwrap(verb, fields)
    with access.reading() as history:
        if envelope.key:
            fingerprint = _fingerprint(verb, fields, envelope.before)
            with access.ledger.database.reading() as connection:
                if first := _first_receipt(access, history, connection, envelope.key, fingerprint):
                    return first.model_copy(update={"entry": None})
        attempt = _attempt(history, access.person, verb, fields, envelope.before, rng=None)
        receipt = _receipt(history, attempt, access.person)
        if isinstance(attempt.entry.fact, Rolled | Correction) and not access.person.sees_marks(history.state):
            # What a roll would do is the hidden marks, told another way.
            return Receipt(entry=None, status=receipt.status, text=receipt.text)
        unrolled = receipt.details.get("dice_needed")
        findings = [finding for finding in receipt.findings if not (unrolled and finding.code == "waiting")]
        return receipt.model_copy(update={"entry": None, "findings": findings})


def may_do(action: type[Action], state: AnyState, person: Person, previewing: bool = False) -> bool:
    """Whether this person may do such a thing at all. The action may still turn down the particulars."""
    return person.is_gm(state) or action.open_to_players(state) or (previewing and action.players_may_preview)


def _unwrap(verb: object, fields: Mapping[str, Any]) -> tuple[Envelope, dict[str, Any]]:
    if not isinstance(verb, str) or len(verb) > limits.NAME:
        raise refusal("invalid", "An action is named by a word, such as roll.")
    check_size([verb, fields])
    envelope = read(Envelope, {name: fields[name] for name in Envelope.model_fields if name in fields})
    return envelope, {name: value for name, value in fields.items() if name not in Envelope.model_fields}


def _attempt(
    history: History, person: Person, verb: str, fields: dict[str, Any], before: int | None, rng: Random | None
) -> _Attempt:
    state = history.state
    action = _permitted(history, person, find_action(state.game, verb), fields, before, previewing=rng is None)
    if before is not None and not state.game.facts[action.verb].can_be_late:
        raise refusal(
            "forbidden", f"{action.verb} takes effect when it is recorded, so it can't be put before an entry."
        )
    draft = action.draft(history, rng, None if before is None else history.timeline.standing_for(before))
    fact = Requested(asked=Enclosed(draft.fact)) if _waits(action, state, person) else draft.fact
    row = new_row(len(history) + 1, fact, person.name, draft.before)
    entry = entry_of(row, state.game)
    return _Attempt(row, entry, draft, history.attempt(entry))


def _permitted(
    history: History, person: Person, action: type[Action], fields: dict[str, Any], before: int | None, previewing: bool
) -> Action:
    state = history.state
    if not may_do(action, state, person, previewing):
        raise refusal("not-allowed", f"Only the GM may use {action.verb}.")
    if action.names_player and not person.gm and fields.get("player") is None:
        fields = {**fields, "player": person.name}
    # Null means "not given", as forms and JSON clients send it.
    optional = {name for name, field in action.model_fields.items() if not field.is_required()}
    asked = read(
        action, {name: value for name, value in fields.items() if value is not None or name not in optional}, state
    )
    if not person.is_gm(state):
        if before is not None:
            raise refusal("not-allowed", "Only the GM may record something late.")
        refuse_any(asked.denied(history, person.name or ""))
    return asked


def _waits(action: Action, state: AnyState, person: Person) -> bool:
    if person.is_gm(state) or not action.may_wait:
        return False
    return bool(state.rules.approval == "all" or (state.rules.approval == "judged" and action.judged(state)))


def _notices(attempt: _Attempt) -> list[str]:
    return [text for entry, text in attempt.outcome.journal.notices if entry == attempt.entry.number]


def _receipt(history: History, attempt: _Attempt, person: Person) -> Receipt:
    entry, outcome = attempt.entry, attempt.outcome
    text = log.text_of(history, entry, person, outcome.state)
    if log.is_kept_from(history, entry, person):
        return Receipt(entry=entry.number, status="recorded", text=text)
    return Receipt(
        entry=entry.number,
        status="pending" if isinstance(entry.fact, Requested) else "recorded",
        text=text,
        notices=_notices(attempt),
        changes=changes.between(history.state, outcome.state, person.sees_marks(history.state), outcome.affected),
        findings=log.findings(outcome.state, history.raised_by(outcome), person),
        details=plain(attempt.draft.details),
    )


def _chat(history: History, attempt: _Attempt) -> list[str]:
    """What the whole table is told. A correction has no notices of its own, so its changes stand in."""
    old, new = history.state, attempt.outcome.state
    if not isinstance(attempt.entry.fact, Correction):
        return _notices(attempt)
    changed = changes.between(old, new, sees_marks=not old.game.hides_marks)
    told = [changes.sentence(new, change) for change in changed if change.what not in ("earned", "spent")]
    return told[:MOST_CHANGES_IN_CHAT]


def _fingerprint(verb: str, fields: Mapping[str, Any], before: int | None) -> str:
    given = {name: value for name, value in fields.items() if value is not None}
    try:
        asked = json.dumps([slug(verb), given, before], sort_keys=True, default=str)
    except TypeError:
        raise refusal("invalid", "The keys of a map must be text.") from None
    return hashlib.sha256(asked.encode()).hexdigest()[:32]


def _first_receipt(
    access: Access, history: History, connection: Connection, key: str, fingerprint: str | None
) -> Receipt | None:
    for row in rows.keyed(connection, access.campaign, key):
        if access.person.is_called(row.author):
            if row.fingerprint != fingerprint:
                raise refusal("invalid", f'The key "{key}" was used for something else, in entry {row.number}.')
            if kept := rows.receipt(connection, access.campaign, row.number):
                return Receipt.model_validate_json(kept)
            # An imported campaign has its keys, but not the receipts.
            text = log.text_of(history, history.timeline.entry(row.number), access.person)
            return Receipt(entry=row.number, status="pending" if row.type == Requested.verb else "recorded", text=text)
    return None
