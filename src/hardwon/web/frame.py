"""What surrounds every page of a campaign: the tabs and the chat."""

from dataclasses import dataclass

from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.ledger.access import Access
from hardwon.ledger.results import FeedItem
from hardwon.ledger.views import feed, quick_actions

CHAT_LINES = 30


@dataclass(frozen=True)
class Frame:
    own: list[Character]
    to_settle: int
    chat: list[FeedItem]  # latest first
    strikable: set[int]  # the rolls in the chat that this person may strike
    start: int | None  # the entry that began the open session

    def is_tonights(self, line: FeedItem) -> bool:
        return self.start is not None and line.entry > self.start and not line.before


def around(access: Access, history: History) -> Frame:
    state, person = history.state, access.person
    chat = feed.feed(access, len(history) - CHAT_LINES, CHAT_LINES)[::-1]
    rolls = (line.entry for line in chat if line.action == "roll")
    start = min((session.start for session in state.open.values()), default=None)
    return Frame(
        own=[character for character in state.in_play() if person.name and person.is_called(character.player)],
        to_settle=len(state.requests) + len(history.findings()) if person.is_gm(state) else 0,
        chat=chat,
        strikable={entry for entry in rolls if quick_actions.may_strike(history, entry, person)},
        start=start,
    )
