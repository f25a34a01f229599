"""The one way that entries are written: any number of them, whole or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from msgspec.structs import replace
from sqlalchemy import Connection

from hardwon.core.action import Draft, find_action, read_action
from hardwon.core.fact import Fact
from hardwon.core.history import History
from hardwon.core.journal import Finding
from hardwon.core.refusal import refuse_any
from hardwon.core.state import AnyState
from hardwon.core.timeline import Entry
from hardwon.ledger.access import Access
from hardwon.ledger.envelope import Fields
from hardwon.ledger.loaded import entries_of, entry_of, new_row
from hardwon.store import rows
from hardwon.store.rows import EntryRow, StoredReceipt


@dataclass
class Batch:
    """Each entry takes effect in `history` at once, so that the next can rest on it."""

    access: Access
    history: History  # the true one, whoever acts
    connection: Connection | None  # None in a preview, which holds no connection while it works
    before: AnyState
    rows: list[EntryRow] = field(default_factory=list)
    receipts: list[StoredReceipt] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.rows)

    @property
    def state(self) -> AnyState:
        return self.history.state

    def record(self, draft: Draft, key: str | None = None, fingerprint: str | None = None) -> Entry:
        row = new_row(len(self.history) + 1, draft.fact, self.access.person.name, draft.before)
        entry = entry_of(row, self.state.game)
        self.history.record(entry)
        self.rows.append(row._replace(key=key, fingerprint=fingerprint) if key else row)
        return entry

    def add(self, verb: str, fields: Fields) -> Fact:
        """Record a GM's action without a receipt or a line in the chat."""
        state = self.history.state_before(None)
        action = read_action(find_action(state.game, verb), fields, state)
        return self.record(Draft(action.checked(state, self.access.ledger.rng))).fact

    def add_all(self, steps: Iterable[tuple[str, Fields, str]], key: str) -> None:
        """Like `add`, for thousands that don't rest on each other and may overdraw. Their keys are numbered.

        A step is a verb, its fields and a valid reason. Steps that differ only in their reason are decided once.
        """
        state, first, new = self.history.state_before(None), len(self.history) + 1, []
        decided: dict[str, Fact] = {}
        for number, (verb, fields, reason) in enumerate(steps, first):
            if not (fact := decided.get(kind := f"{verb} {fields}")):
                action = read_action(find_action(state.game, verb), {**fields, "reason": reason}, state)
                fact = decided[kind] = action.decide(state)
                refuse_any(problem for problem in fact.check(state) if problem.code != "cannot-afford")
            row = new_row(number, replace(fact, reason=reason), self.access.person.name)
            new.append(row._replace(key=f"{key}:{number}"))
        self.history.record_all(entries_of(new, state.game, first))
        self.rows += new

    def keys(self, prefix: str) -> dict[str, int]:
        """The stored keys that begin so, each with its entry."""
        with self.reading() as connection:
            return rows.keys(connection, self.access.campaign, prefix)

    def findings(self, characters: Iterable[str]) -> list[Finding]:
        wanted = set(characters)
        return [finding for finding in self.history.findings() if finding.character in wanted]

    @contextmanager
    def reading(self) -> Iterator[Connection]:
        if self.connection:
            yield self.connection
        else:
            with self.access.ledger.database.reading() as connection:
                yield connection


@contextmanager
def batch(access: Access, preview: bool = False) -> Iterator[Batch]:
    """What is added inside is stored on leaving. A preview's entries, and those before a refusal, are undone."""
    loaded = access.ledger.loaded(access.campaign)
    if preview:
        with loaded.reading() as history, history.trial():
            yield Batch(access, history, None, history.state)
        return
    with loaded.writing() as (history, connection), history.trial(keep=True):
        yield (written := Batch(access, history, connection, history.state))
        rows.append(connection, access.campaign, written.rows)
        rows.keep_receipts(connection, access.campaign, written.receipts)
