"""What a channel may be told: the log as a player with no character sees it, whoever is asking."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from hardwon.core.actions.corrections import tapped_in_open_session
from hardwon.core.actions.session_end import SessionEnded
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import FeedItem
from hardwon.ledger.views import log, recap
from hardwon.ledger.views.feed import feed
from hardwon.ledger.views.recap import Recap

_ONLOOKER = Person("", gm=False)


@dataclass(frozen=True)
class News:
    logged: FeedItem
    recap: Recap | None = None  # if the entry ended a session


def of_entries(access: Access, entries: Sequence[int]) -> list[News]:
    """The news of entries that were recorded together. A blind one is left out."""
    public = replace(access, person=_ONLOOKER)
    return [each for item in feed(public, entries[0] - 1, len(entries)) if (each := _news(public, item))]


def since(access: Access, after: int, topics: Collection[str]) -> tuple[list[News], int]:
    """The next entries that are news on these topics, and the last entry that was looked at."""
    public = replace(access, person=_ONLOOKER)
    items = feed(public, after)
    wanted = [_on_topics(public, item, topics) for item in items if not item.struck]
    return [each for each in wanted if each], after + len(items)


def _on_topics(public: Access, item: FeedItem, topics: Collection[str]) -> News | None:
    if (item.pending and "requests" in topics) or (_is_end(item) and "recaps" in topics):
        return _news(public, item)
    return News(item) if item.rises and "rises" in topics else None


def _news(public: Access, item: FeedItem) -> News | None:
    with public.reading() as history:
        entry = history.timeline.entry(item.entry)
        if log.is_kept_from(history, entry, public.person):
            return None
        has_recap = _is_end(item) and any(session.end == item.entry for session in history.state.ended)
        return News(item, recap.recap(history, item.entry) if has_recap else None)


def _is_end(item: FeedItem) -> bool:
    return item.action == SessionEnded.verb


def can_be_taken_back(access: Access, entry: int) -> bool:
    with access.reading() as history:
        return bool(tapped_in_open_session(history, entry))
