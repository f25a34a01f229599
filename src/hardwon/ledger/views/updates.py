"""New entries for open pages: each one's line in the chat, and whose sheet it is about."""

from dataclasses import dataclass

from hardwon.core.history import History
from hardwon.ledger.access import Access
from hardwon.ledger.results import FeedItem
from hardwon.ledger.views.feed import feed


@dataclass(frozen=True)
class Update:
    line: FeedItem
    character: str | None  # the id of the only character that it can change, or None if it may change any


def latest_entry(access: Access) -> int:
    with access.reading() as history:
        return len(history)


def between(access: Access, after: int, last: int) -> list[Update]:
    with access.reading() as history:
        return [Update(line, _only_character(history, line.entry)) for line in feed(access, after, last - after)]


def _only_character(history: History, number: int) -> str | None:
    fact = history.timeline.entry(number).fact
    about, affected = fact.about(), fact.affects(history.state)
    return about if affected is not None and list(affected) == [about] else None
