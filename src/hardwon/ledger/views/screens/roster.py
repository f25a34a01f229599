"""The roster: every character of a campaign, searched, filtered and sorted, a page at a time."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import timedelta
from itertools import islice
from operator import attrgetter
from typing import Any, ClassVar, Literal

from hardwon.core.character import Character
from hardwon.core.fields import Model, Name, Positive, Whole, read
from hardwon.core.history import History
from hardwon.core.names import fold
from hardwon.core.points import Points, as_number
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access
from hardwon.ledger.clock import from_now
from hardwon.ledger.results import Number
from hardwon.ledger.views.forms.pickers import FEW
from hardwon.ledger.views.screens.session_list import day_of

PAGE = 20
LATELY = timedelta(days=30)


class RosterFilters(Model):
    is_form: ClassVar[bool] = True

    words: Name = ""  # in the character's name or the player's
    player: Name = ""
    lowest: Whole | None = None  # of the roster's `measure`, as `highest` is
    highest: Whole | None = None
    played: Literal["lately", "not-lately", "never"] | None = None
    status: Literal["retired", "all"] | None = None  # by default, those in play
    order: Literal["name", "player", "level"] | None = None  # by default, the last to play come first
    page: Positive = 1


@dataclass(frozen=True)
class RosterLine:
    id: str
    name: str
    player: str | None
    level: Number
    is_retired: bool
    is_seated: bool
    last_played: str | None  # the day


@dataclass(frozen=True)
class RosterPage:
    rows: list[RosterLine]
    measure: str  # what a row's `level` counts
    found: int
    number: int
    pages: int


def few_in_play(state: AnyState) -> list[Character] | None:
    """All who are in play, or None if they are so many that pages show a roster in place of a card for each."""
    in_play = list(islice((each for each in state.characters.values() if each.status != "retired"), FEW + 1))
    return in_play if len(in_play) <= FEW else None


def roster(access: Access, asked: Mapping[str, str]) -> RosterPage:
    """`asked` holds the filters as they were typed."""
    filters = read(RosterFilters, asked)
    with access.reading() as history:
        return roster_of(history, filters)


def roster_of(history: History, filters: RosterFilters) -> RosterPage:
    state = history.state
    measure, level = _measure(state)
    sessions = {session.number: session for session in (*state.ended, *state.open.values())}

    def last_played(character: Character) -> str | None:
        session = sessions.get(character.last_session)
        return day_of(history, session) if session else None

    found = _filtered(state, filters, level, last_played)
    orders: dict[str | None, Callable[[Character], Any]] = {
        None: attrgetter("last_session"),
        "name": lambda each: fold(each.name),
        "player": lambda each: (each.player is None, fold(each.player or ""), fold(each.name)),
        "level": level,
    }
    found.sort(key=orders[filters.order], reverse=filters.order in (None, "level"))
    pages = max(1, -(-len(found) // PAGE))
    page = min(filters.page, pages)
    rows = [
        RosterLine(
            id=each.id,
            name=each.name,
            player=each.player,
            level=as_number(level(each)),
            is_retired=each.status == "retired",
            is_seated=each.table is not None,
            last_played=last_played(each),
        )
        for each in found[(page - 1) * PAGE : page * PAGE]
    ]
    return RosterPage(rows, measure, len(found), page, pages)


def _measure(state: AnyState) -> tuple[str, Callable[[Character], Points]]:
    """What tells how far a character has come: the game's first badge that is a number, or else the points earned."""
    game = state.game
    sample = game.derived(state, next(iter(state.characters.values()))) if game.badges and state.characters else {}
    if key := next((key for key in game.badges if isinstance(sample.get(key), int)), ""):
        return game.label(key), lambda character: game.derived(state, character).get(key) or 0
    return f"{state.rules.currency} earned", attrgetter("earned")


def _filtered(
    state: AnyState,
    filters: RosterFilters,
    level: Callable[[Character], Points],
    last_played: Callable[[Character], str | None],
) -> list[Character]:
    found: list[Character] = list(state.characters.values()) if filters.status else state.in_play()
    if filters.status == "retired":
        found = [each for each in found if each.status == "retired"]
    for word in fold(filters.words).split():
        found = [each for each in found if word in fold(f"{each.name} {each.player or ''}")]
    if player := fold(filters.player):
        found = [each for each in found if player in fold(each.player or "")]
    if filters.played == "never":
        found = [each for each in found if last_played(each) is None]
    elif filters.played:
        since = from_now(-LATELY)[:10]
        found = [each for each in found if ((last_played(each) or "") >= since) == (filters.played == "lately")]
    if filters.lowest is not None:
        found = [each for each in found if level(each) >= filters.lowest]
    if filters.highest is not None:
        found = [each for each in found if level(each) <= filters.highest]
    return found
