"""The one way that entries are written: any number of them, whole or not at all."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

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
from hardwon.ledger.loaded import entry_of, new_row
from hardwon.store import rows
from hardwon.store.rows import EntryRow, ReceiptRow


@dataclass
class Batch:
    """Each entry takes effect in `history` at once, so that the next can rest on it."""

    access: Access
    history: History  # the true one, whoever acts
    connection: Connection | None  # None in a preview, which holds no connection while it works
    before: AnyState
    rows: list[EntryRow] = field(default_factory=list)
    receipts: list[ReceiptRow] = field(default_factory=list)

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

    def add(self, verb: str, fields: Fields, key: str | None = None, may_overdraw: bool = False) -> Fact:
        """Record a GM's action without a receipt or a line in the chat, as an import does by the thousand."""
        state = self.history.state_before(None)
        action = read_action(find_action(state.game, verb), fields, state)
        if may_overdraw:
            fact = action.decide(state)
            refuse_any(problem for problem in fact.check(state) if problem.code != "cannot-afford")
        else:
            fact = action.checked(state, self.access.ledger.rng)
        return self.record(Draft(fact), key).fact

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
