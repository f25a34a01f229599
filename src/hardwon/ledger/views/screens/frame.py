"""What surrounds every page of a campaign: this person's characters, their session and its chat."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from hardwon.core.character import Character
from hardwon.core.session import Session, table_key
from hardwon.core.state import AnyState
from hardwon.ledger import end_signal
from hardwon.ledger.access import Access, Person
from hardwon.ledger.views import changes
from hardwon.ledger.views.screens.own_end import OwnPart, own_parts
from hardwon.ledger.views.screens.session_list import Named, SessionLine, own_sessions, session_line
from hardwon.ledger.views.screens.solo import is_solo
from hardwon.ledger.views.screens.table_chat import Chat, chat


@dataclass(frozen=True)
class Frame:
    solo: bool
    own: list[Named]  # those in a session first
    playing: Named | None  # the first of them, if it is in a session
    session: SessionLine | None  # the open one that this person runs, plays in or has chosen to look at
    has_begun: bool
    has_tables: bool
    start_is_reviewed: bool  # for a solo player, who starts from the sheet
    to_settle: int
    chat: Chat
    asked: frozenset[int]  # the starts of the sessions whose players are asked for their part in the end
    parts: list[OwnPart]  # what the end of a session asks of this person now
    label: Callable[[str], str]  # the game's word for a figure

    def is_own(self, character: str) -> bool:
        return any(each.id == character for each in self.own)


def frame_of(access: Access, table: str = "", chat_had: int = 0) -> Frame:
    """`table` names an open session to show in place of the person's own."""
    with access.reading() as history:
        state, person = history.state, access.person
        solo = is_solo(access, state)
        own = state.in_play() if solo else sorted(state.played_by(person.name), key=lambda each: each.table is None)
        sessions = shown_sessions(state, person, own, table)
        asked = end_signal.asked(access) if state.open else frozenset()
        return Frame(
            solo=solo,
            own=[Named(each.id, each.name) for each in own],
            playing=Named(own[0].id, own[0].name) if own and own[0].table else None,
            session=session_line(history, sessions[0]) if sessions else None,
            has_begun=state.latest_session > 0,
            has_tables=state.has_tables,
            start_is_reviewed=solo and any(each.status == "creation" for each in own),
            to_settle=len(state.requests) + len(history.findings()) if person.is_gm(state) else 0,
            chat=chat(access, history, sessions, own, chat_had),
            asked=asked,
            parts=[] if solo else own_parts(history, person, own, asked),
            label=partial(changes.label, state),
        )


def shown_sessions(state: AnyState, person: Person, own: list[Character], table: str) -> list[Session]:
    chosen = state.open.get(table_key(table)) if table else None
    return [chosen] if chosen else own_sessions(state, person, own)
