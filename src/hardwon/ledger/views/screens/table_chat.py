"""The chat beside a page: the latest entries that concern a person's table, and how they can take each back."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Literal, NamedTuple

from hardwon.core.actions.corrections import tapped_in_open_session
from hardwon.core.actions.requests import Requested, Settled
from hardwon.core.actions.sessions import Attended, Boundary
from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.core.session import Session
from hardwon.core.timeline import Correction, Entry
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import FeedItem
from hardwon.ledger.views import feed
from hardwon.ledger.views.screens import updates
from hardwon.ledger.views.sessions import table_of

CHAT_LINES = 30
MOST_SEARCHED = 300

Undo = Literal["tap", "review", "withdraw"]


class ChatRow(NamedTuple):
    item: FeedItem
    undo: Undo | None


@dataclass(frozen=True)
class Chat:
    lines: list[ChatRow]  # latest first
    latest: int  # the campaign's last entry, from which the feed goes on
    tables: list[str] | None  # those whose entries it shows. None in a campaign with only one
    after: int = 0  # the lines go back only this far, since the page that asked has the earlier ones


def chat(access: Access, history: History, sessions: list[Session], own: list[Character], had: int = 0) -> Chat:
    """`sessions` are the open ones that the person takes part in, and `had` is the entry that their page last drew."""
    after = 0 if updates.changed_since(history, had) is None else had
    latest: Iterator[Entry] = islice(reversed(history.timeline.entries), min(MOST_SEARCHED, len(history) - after))
    tables = [session.table for session in sessions] if history.state.has_tables else None
    if tables is not None:
        near = {*(each.id for each in own), *(each for session in sessions for each in session.present)}
        latest = (entry for entry in latest if _concerns(history, entry, access.person, tables, near))
    items = feed.items(access, list(islice(latest, CHAT_LINES)))
    return Chat([ChatRow(item, _undo(history, item, access.person)) for item in items], len(history), tables, after)


def _concerns(history: History, entry: Entry, person: Person, tables: list[str], near: set[str]) -> bool:
    """At a table, what happens there or to the whole campaign. Between sessions, all but the play at other tables."""
    subject = entry
    while isinstance(subject.fact, Correction | Settled):
        subject = history.timeline.entry(subject.fact.entry)
    fact = subject.fact.inner()
    if not near.isdisjoint(named := set(fact.named())):
        return True
    if (table := table_of(history, entry)) is not None:
        return table in tables if tables else isinstance(fact, Boundary)
    return not (tables and (named or fact.newcomer_name())) or person.is_called(subject.author)


def _undo(history: History, item: FeedItem, person: Person) -> Undo | None:
    """What one tap records in play, one tap takes back. After the session it moves points, so it is reviewed."""
    state, entry = history.state, history.timeline.entry(item.entry)
    if isinstance(entry.fact, Requested):
        return "withdraw" if item.pending and not person.is_gm(state) and person.is_called(entry.author) else None
    fact = entry.fact
    if item.struck or not (fact.needs_session and fact.amendable) or isinstance(fact, Attended):
        return None
    if character := tapped_in_open_session(history, item.entry):
        return "tap" if person.plays(state, state.characters[character]) else None
    return "review" if person.is_gm(state) else None
