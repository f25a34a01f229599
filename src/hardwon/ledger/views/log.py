"""The log, the requests, the findings and the feed, as one person may see them."""

from collections.abc import Iterable, Iterator

from hardwon.core import codec
from hardwon.core.actions.requests import Requested
from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.core.journal import Finding
from hardwon.core.state import AnyState
from hardwon.core.timeline import Correction, Entry
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import FeedItem, FindingView, LogEntry
from hardwon.store import rows

OWNER = "GM"


def text_of(history: History, entry: Entry, person: Person, state: AnyState | None = None) -> str:
    words = history.wording(person.is_gm(history.state), state)
    text = entry.fact.tell(words)
    if isinstance(entry.fact, Correction):
        text += f": {entry.fact.subject(history.timeline).tell(words)}"
    return text


def log_entry(history: History, entry: Entry, person: Person) -> LogEntry:
    fact = entry.fact.asked.fact if isinstance(entry.fact, Requested) else entry.fact
    about = fact.about()
    return LogEntry(
        entry=entry.number,
        action=fact.verb,
        text=text_of(history, entry, person),
        struck=entry.struck,
        by=entry.author or OWNER,
        at=entry.at,
        amended=bool(entry.earlier),
        pending=entry.number in history.state.requests,
        before=entry.before,
        character=about and history.wording().who(about),
    )


def concerning(history: History, character: Character, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries that name a character or moved its numbers, and the corrections of those."""
    moved = {line.entry for line in history.journal.lines if line.character == character.id}
    for entry in entries:
        subject = history.timeline.entry(entry.fact.entry) if isinstance(entry.fact, Correction) else entry
        if subject.number in moved or f'"{character.id}"' in codec.encode(subject.fact):
            yield entry


def findings(state: AnyState, found: Iterable[Finding], person: Person) -> list[FindingView]:
    views = []
    for finding in found:
        character = state.characters.get(finding.character or "")
        if person.is_gm(state) or (character and person.is_called(character.player)):
            name = character.name if character else None
            views.append(
                FindingView(
                    code=finding.code, character=name, entry=finding.entry, message=finding.message, trait=finding.trait
                )
            )
    return views


def feed(access: Access, after: int, most: int = 200) -> list[FeedItem]:
    """The table's chat: the entries after a number, each with the notices that it gave at the time."""
    return feeds(access, [access.person], after, most)[0]


def feeds(access: Access, people: Iterable[Person], after: int, most: int) -> list[list[FeedItem]]:
    """That chat as each of these people sees it, from one reading."""
    after = max(after, 0)
    with access.consulting() as (history, connection):
        notices = rows.notices(connection, access.campaign, after + 1, after + most)
        told = [(entry, notices.get(entry.number, [])) for entry in history.timeline.entries[after : after + most]]
        return [[_feed_item(history, *each, person) for each in told] for person in people]


def _feed_item(history: History, entry: Entry, notices: list[str], person: Person) -> FeedItem:
    return FeedItem(
        **dict(log_entry(history, entry, person)),
        notices=[] if is_kept_from(history, entry, person) else notices,
        target=entry.fact.entry if isinstance(entry.fact, Correction) else None,
    )


def is_kept_from(history: History, entry: Entry, person: Person) -> bool:
    """Whether this is a blind roll, or the correction of one, and the person a player."""
    fact = entry.fact.subject(history.timeline) if isinstance(entry.fact, Correction) else entry.fact
    return fact.is_blind() and not person.is_gm(history.state)
