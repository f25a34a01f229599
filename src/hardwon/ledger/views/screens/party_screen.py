"""The party screen: a card for each character that this person has to watch, and the GM's buttons for a roll."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from hardwon.core.action import title_of
from hardwon.core.character import Character
from hardwon.core.session import Session
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import plain
from hardwon.ledger.views.screens import characters, quick_actions, request_notes, sheet_layout, updates
from hardwon.ledger.views.screens.characters import Card
from hardwon.ledger.views.screens.frame import Frame
from hardwon.ledger.views.screens.request_notes import RequestNote
from hardwon.ledger.views.screens.roster import RosterFilters, RosterPage, few_in_play, roster_of
from hardwon.ledger.views.screens.session_list import SessionLine, session_line
from hardwon.ledger.views.screens.sheet_layout import SheetLayout

MOST_CARDS = 24


class Tool(NamedTuple):
    """One of the game's own actions for the whole party."""

    title: str
    takes_table: bool


@dataclass(frozen=True)
class RollPad:
    """The rolls of one character at a time."""

    rollers: list[Card]
    shown: Card  # a wide screen has room for someone's rolls before anyone is chosen
    is_chosen: bool
    layout: SheetLayout


@dataclass(frozen=True)
class PartyScreen:
    cards: list[Card]
    unchanged: set[str]  # the characters whose card and rolls the page that asked has already
    is_community: bool  # there are too many to give each a card
    not_shown: int  # the characters that have none, the retired too
    roster: RosterPage | None  # its first page, for a community's people between their sessions
    pad: RollPad | None
    other_tables: list[SessionLine]
    figures: dict[str, Any]  # those that the game keeps for the whole party
    has_points: bool
    spending_open: bool
    tools: dict[str, Tool]  # by verb
    runs_one: bool  # this person started a session that is still open
    requests: list[RequestNote]
    latest_session: int
    ended: int  # how many sessions are over
    only_end: int | None  # the entry that ended it, while there is just one


def party_screen(access: Access, frame: Frame, chosen: str = "") -> PartyScreen:
    """`chosen` is the character whose rolls the GM has asked for."""
    with access.reading() as history:
        state, person = history.state, access.person
        session = state.session_numbered(frame.session.number) if frame.session else None
        few = few_in_play(state)
        shown = _shown(state, session, few, [each.id for each in frame.own])
        cards = [characters.card(state, character, person) for character in shown]
        changed = updates.changed_since(history, frame.chat.after)
        return PartyScreen(
            cards=cards,
            unchanged=set() if changed is None else {card.id for card in cards} - changed,
            is_community=few is None,
            not_shown=len(state.characters) - len(cards),
            roster=roster_of(history, RosterFilters()) if few is None and session is None else None,
            pad=None if frame.solo else _pad(state, person, cards, chosen),
            other_tables=[session_line(history, each) for each in state.open.values() if each is not session],
            figures=plain(state.game.party_derived(state)),
            has_points=state.game.has_points(state.rules),
            spending_open=state.may_spend(shown[0])
            if session and not session.is_main and shown
            else state.spending_open,
            tools=_tools(state, person),
            runs_one=any(person.is_called(each.gm) for each in state.open.values()),
            requests=request_notes.own(history, person),
            latest_session=state.latest_session,
            ended=len(state.ended),
            only_end=state.ended[0].end if len(state.ended) == 1 else None,
        )


def _shown(state: AnyState, session: Session | None, few: list[Character] | None, own: list[str]) -> list[Character]:
    """Those at the table, and after them all of a small party who aren't at another. Failing both, one's own."""
    seated = [state.characters[each] for each in session.present[:MOST_CARDS]] if session else []
    if few is not None:
        return seated + [each for each in few if not (session and each.table)]
    return seated if session else [state.characters[each] for each in own[:MOST_CARDS]]


def _tools(state: AnyState, person: Person) -> dict[str, Tool]:
    return {
        verb: Tool(title_of(action), "table" in action.model_fields)
        for verb, action in quick_actions.own_actions(state, person).items()
        if "character" not in action.model_fields
    }


def _pad(state: AnyState, person: Person, cards: list[Card], chosen: str) -> RollPad | None:
    rollers = [card for card in cards if card.quick]
    if not (rollers and person.is_gm(state) and sheet_layout.rolls_traits(state)):
        return None
    shown = next((card for card in rollers if card.id == chosen), rollers[0])
    return RollPad(rollers, shown, shown.id == chosen, sheet_layout.layout_of(state, state.characters[shown.id], shown))
