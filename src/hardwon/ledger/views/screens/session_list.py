"""Sessions for a screen: those that a person takes part in now, and all of them a page at a time."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.core.names import fold
from hardwon.core.session import MAIN, Session
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import OWNER
from hardwon.ledger.views.recap import Recap, recap

PAGE = 25
MOST_NAMES = 12


class Named(NamedTuple):
    """A character, for a link or a picker."""

    id: str
    name: str


@dataclass(frozen=True)
class SessionLine:
    number: int
    table: str
    is_main: bool
    title: str | None
    day: str  # as the GM gave it, or else that of its start
    gm: str
    start: int  # its entry, as `end` is
    end: int | None
    present: list[Named]  # the first few
    others: int  # how many more were there


@dataclass(frozen=True)
class SessionPage:
    sessions: list[SessionLine]  # latest first
    character: str | None  # the name of the one whose sessions these are
    gms: list[str]  # all who have run one
    older: int | None  # how many to skip for the next page


def session_line(history: History, session: Session) -> SessionLine:
    shown = session.present[:MOST_NAMES]
    return SessionLine(
        number=session.number,
        table=session.table,
        is_main=session.is_main,
        title=session.title,
        day=day_of(history, session),
        gm=session.gm or OWNER,
        start=session.start,
        end=session.end,
        present=[Named(each, history.state.characters[each].name) for each in shown],
        others=len(session.present) - len(shown),
    )


def day_of(history: History, session: Session) -> str:
    return session.date or history.timeline.entry(session.start).at[:10]


def own_sessions(state: AnyState, person: Person, own: Iterable[Character]) -> list[Session]:
    """The open sessions that a person runs, then those that they play in. For anyone else, the main table's."""
    run = [session for session in state.open.values() if person.is_called(session.gm)]
    played = filter(None, map(state.session_of, own))
    found = list({session.key: session for session in (*run, *played)}.values())
    return found or [session for key, session in state.open.items() if key == MAIN]


def session_page(access: Access, character: str = "", gm: str = "", skip: int = 0) -> SessionPage:
    with access.reading() as history:
        state = history.state
        found = state.sessions()[::-1]
        gms = {fold(session.gm or OWNER): session.gm or OWNER for session in found}
        attendee = state.find(character) if character else None
        if attendee:
            found = [session for session in found if attendee.id in session.attended]
        if gm:
            found = [session for session in found if fold(session.gm or OWNER) == fold(gm)]
        return SessionPage(
            sessions=[session_line(history, session) for session in found[skip : skip + PAGE]],
            character=attendee.name if attendee else None,
            gms=[gms[key] for key in sorted(gms)],
            older=skip + PAGE if len(found) > skip + PAGE else None,
        )


def recap_of(access: Access, end: int) -> Recap:
    with access.reading() as history:
        return recap(history, end)
