"""Who plays and where, by id: the little that a client needs to know of every character and open session."""

from hardwon.core.actions.answers import Answer
from hardwon.ledger import end_signal
from hardwon.ledger.access import Access
from hardwon.ledger.guided_end import own_part
from hardwon.ledger.results import OWNER, Result
from hardwon.ledger.views.screens.own_end import OwnPart


class RosterRow(Result):
    id: str
    name: str
    player: str | None


class OpenTable(Result):
    session: int
    table: str
    """For the main table, `main`."""
    title: str | None
    gm: str
    """Who started it."""
    started_by_you: bool
    started_at: str
    seated: dict[str, str]
    """The characters' names, by id."""


class PlayersParts(Result):
    asked: bool
    """Whether the GM has asked the players for their parts."""
    parts: list[OwnPart]
    """Of those seated whom the caller acts for. None in a game whose end asks players nothing."""


def roster(access: Access) -> list[RosterRow]:
    with access.reading() as history:
        return [RosterRow(id=each.id, name=each.name, player=each.player) for each in history.state.in_play()]


def open_tables(access: Access) -> list[OpenTable]:
    with access.reading() as history:
        return [
            OpenTable(
                session=session.number,
                table=session.table,
                title=session.title,
                gm=session.gm or OWNER,
                started_by_you=access.person.is_called(session.gm),
                started_at=history.timeline.entry(session.start).at,
                seated={each.id: each.name for each in history.state.present(session)},
            )
            for session in history.state.open.values()
        ]


def ending(access: Access, number: int) -> PlayersParts:
    with access.reading() as history:
        state, session = history.state, history.state.session_numbered(number)
        present = state.present(session) if session.open and Answer.is_useful(state) else []
        return PlayersParts(
            asked=session.open and session.start in end_signal.asked(access),
            parts=[own_part(access, each.id) for each in present if access.person.plays(state, each)],
        )


def ask_players(access: Access, number: int) -> None:
    with access.reading() as history:
        end_signal.set_asked(access, history.state.session_numbered(number).start, True)
