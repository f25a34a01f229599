"""The sessions of a campaign, and the table that an entry belongs to."""

from collections.abc import Iterator

from hardwon.core.actions.sessions import TableFact
from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.core.session import MAIN, Session
from hardwon.core.state import AnyState
from hardwon.core.timeline import Correction, Entry
from hardwon.ledger.results import OWNER, SessionView


def sessions(state: AnyState, character: Character | None = None) -> list[SessionView]:
    """In the order that they started. With a character, those that it sat at."""
    return [
        session_view(state, session)
        for session in state.sessions()
        if character is None or character.id in session.attended
    ]


def session_view(state: AnyState, session: Session) -> SessionView:
    """One who retires leaves the open session, but once it has ended counts among those who were there."""
    present = session.present if session.open else session.attended
    return SessionView(
        number=session.number,
        table=session.table,
        title=session.title,
        date=session.date,
        gm=session.gm or OWNER,
        present=[state.characters[character].name for character in present],
        open=session.open,
        start=session.start,
        end=session.end,
    )


def table_of(history: History, entry: Entry) -> str | None:
    """The one table at which all whom an entry names sat. None if it is for the whole campaign."""
    if not history.state.has_tables:
        return None
    if isinstance(entry.fact, Correction):
        entry = history.timeline.entry(entry.fact.entry)
    if isinstance(fact := entry.fact.inner(), TableFact):
        return fact.table or MAIN
    if named := set(fact.named()):
        for session in _open_at(history.state, history.timeline.anchor(entry.number)):
            if named <= set(session.attended):
                return session.table
    return None


def _open_at(state: AnyState, anchor: int) -> Iterator[Session]:
    yield from (session for session in state.open.values() if session.start < anchor)
    for session in reversed(state.ended):
        if (session.end or 0) < anchor:
            break
        if session.start < anchor:
            yield session
