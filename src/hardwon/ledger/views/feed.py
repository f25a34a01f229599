"""The table's chat: each entry with the notices that it gave at the time, as one person may see them."""

from collections.abc import Iterable, Sequence

from hardwon.core.history import History
from hardwon.core.timeline import Correction, Entry
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import FeedItem
from hardwon.ledger.views import log, sessions, stored_chat
from hardwon.store import rows


def feed(access: Access, after: int, most: int = 200) -> list[FeedItem]:
    """The entries after a number."""
    return feeds(access, [access.person], after, most)[0]


def feeds(access: Access, people: Iterable[Person], after: int, most: int) -> list[list[FeedItem]]:
    """The same as each of these people sees it, from one reading."""
    after = max(after, 0)
    with access.ledger.loaded(access.campaign).consulting() as (history, connection):
        stored = rows.notices(connection, access.campaign, after + 1, after + most)
        entries = history.timeline.entries[after : after + most]
        return [
            [_item(person.view_of(history), entry, stored.get(entry.number), person) for entry in entries]
            for person in people
        ]


def items(access: Access, entries: Sequence[Entry]) -> list[FeedItem]:
    """Some entries that lie near each other in the log, in the order given."""
    numbers = [entry.number for entry in entries]
    with access.consulting() as (history, connection):
        stored = rows.notices(connection, access.campaign, min(numbers, default=0), max(numbers, default=0))
        return [_item(history, entry, stored.get(entry.number), access.person) for entry in entries]


def _item(history: History, entry: Entry, stored: str | None, person: Person) -> FeedItem:
    is_told = stored and not log.is_kept_from(history, entry, person)
    lines = [*stored_chat.decode(stored, person.is_gm(history.state))] if stored and is_told else []
    notices = [line.text for line in lines]
    return FeedItem(
        **dict(log.log_entry(history, entry, person)),
        notices=notices,
        news=log.news(entry, notices),
        rises=[line.text for line in lines if line.rise],
        retold=bool(notices) and entry.fact.inner().first_notice == "replaces",
        table=sessions.table_of(history, entry),
        target=entry.fact.entry if isinstance(entry.fact, Correction) else None,
    )
