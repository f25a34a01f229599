"""What is new for open pages: each entry's line in the chat, and whose sheets it is about."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import NamedTuple

from hardwon.core.actions.awards import Charged, GroupFact
from hardwon.core.actions.purchases import Bought
from hardwon.core.actions.sessions import Attended, Boundary
from hardwon.core.history import History
from hardwon.ledger import end_signal
from hardwon.ledger.access import Access
from hardwon.ledger.admin import settings
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.ledger.results import FeedItem
from hardwon.ledger.views.feed import feed
from hardwon.ledger.views.screens.characters import Card, card

_LATELY = 100  # entries


class Position(NamedTuple):
    """How far a campaign has come, or a listener has heard."""

    entry: int
    asked: frozenset[int] | None = None  # as `end_signal.asked`. None for a listener that doesn't follow it


@dataclass(frozen=True)
class Update:
    line: FeedItem
    characters: list[str] | None  # the ids of the only ones whose pages it can change. None if it may change any page


def positions(ledger: OpenLedger, campaigns: Collection[CampaignRef]) -> dict[int, Position]:
    """By each campaign's `row`. It replays nothing."""
    asked = {campaign.row: starts for campaign, starts in settings.of_all(ledger, end_signal.SETTING).items()}
    latest = ledger.latest_entries(campaigns)
    return {row: Position(entry, frozenset(asked.get(row, ()))) for row, entry in latest.items() if entry}


def latest_entry(access: Access) -> int:
    with access.reading() as history:
        return len(history)


def between(access: Access, after: int, last: int) -> list[Update]:
    with access.reading() as history:
        return [Update(line, _only_about(history, line.entry)) for line in feed(access, after, last - after)]


def changed_since(history: History, entry: int) -> set[str] | None:
    """The characters that changed after a recent entry. None if more did than their sheets and the chat's end."""
    if not (entry > 0 and 0 <= len(history) - entry <= _LATELY):
        return None
    changed: set[str] = set()
    for number in range(entry + 1, len(history) + 1):
        if not (characters := _only_about(history, number)):
            return None
        changed.update(characters)
    return changed


def in_play_at(access: Access, update: Update) -> tuple[Card, str] | None:
    """The card and the table of a seated character, if the update is its own play, which changes no other part."""
    with access.reading() as history:
        if not (update.characters and history.timeline.entry(update.line.entry).fact.needs_session):
            return None
        character = history.state.characters[update.characters[0]]
        session = history.state.session_of(character) if len(update.characters) == 1 else None
        return (card(history.state, character, access.person), session.table) if session else None


def _only_about(history: History, number: int) -> list[str] | None:
    """Play and points change only the sheets that they name. The rest is rare, and may change whom a page shows."""
    fact = history.timeline.entry(number).fact
    is_play = fact.needs_session and not isinstance(fact, Boundary | Attended)
    if fact.inner() is fact and (is_play or isinstance(fact, GroupFact | Charged | Bought)):
        return list(fact.affects(history.state) or ()) or None
    return None
