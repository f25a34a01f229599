"""What the log tells of the sessions that a character has attended."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from statistics import median
from typing import NamedTuple

from msgspec.structs import replace

from hardwon.core.actions.requests import Approved
from hardwon.core.actions.session_end import SessionEnded
from hardwon.core.character import added_in
from hardwon.core.fact import Fact
from hardwon.core.history import History
from hardwon.core.session import Session

REMEMBERED = 30  # sessions of one character
REMEMBERED_AT_TABLES = 240  # sessions of the campaign, for attendance, where it has named tables
STAND_INS = 6  # how many of a session's characters stand in for one that has no past


class PastSession(NamedTuple):
    """A session as it went for one character, and what that character met with before its next."""

    character: str
    during: list[Fact]
    ending: SessionEnded
    after: list[Fact]


@dataclass(frozen=True)
class Past:
    own: dict[str, list[PastSession]] = field(default_factory=dict)
    stand_ins: list[PastSession] = field(default_factory=list)
    attendance: dict[str, float] = field(default_factory=dict)  # the share of the latest sessions since joining


def read_past(history: History, characters: Collection[str]) -> Past:
    seats: defaultdict[str, list[Session]] = defaultdict(list)
    for session in (*history.state.ended, *history.state.open.values()):  # the order in which one character sat at them
        for character in session.present:
            seats[character].append(session)
    ended = history.state.ended
    own = {each: [session for session in seats[each] if not session.open][-REMEMBERED:] for each in characters}
    recent = () if all(own.values()) else ended[-REMEMBERED:]
    stand_ins = [(character, session) for session in recent for character in session.present[:STAND_INS]]
    log = _Log(history, seats, [*stand_ins, *((each, session) for each in own for session in own[each])])
    latest = ended[-(REMEMBERED_AT_TABLES if history.state.has_tables else REMEMBERED) :]
    return Past(
        {each: [log.past(each, session) for session in own[each]] for each in own},
        [log.past(*seat) for seat in stand_ins],
        _attendance(characters, latest),
    )


def _attendance(characters: Collection[str], sessions: Sequence[Session]) -> dict[str, float]:
    """The share of these sessions that each character came to. A newcomer is taken to come as often as the others."""
    shares = {}
    for character in characters:
        joined = added_in(character)
        if chances := [character in it.present for it in sessions if character in it.present or it.start > joined]:
            shares[character] = sum(chances) / len(chances)
    usual = median(shares.values()) if shares else 1
    return {character: shares.get(character, usual) for character in characters}


class _Log:
    """The standing facts that name some characters, read in one pass from the earliest session that is wanted."""

    def __init__(
        self, history: History, seats: dict[str, list[Session]], wanted: Sequence[tuple[str, Session]]
    ) -> None:
        self._order = order = history.timeline.order
        first = history.timeline.position(min(session.start for _, session in wanted)) if wanted else len(order)
        self._position = {entry.number: at for at, entry in enumerate(order[first:], first)}
        self._facts: dict[str, list[tuple[int, Fact]]] = {character: [] for character, _ in wanted}
        self._seats = seats
        for at, entry in enumerate(order[first:], first):
            if entry.struck:
                continue
            fact = entry.fact.inner() if isinstance(entry.fact, Approved) else entry.fact
            for character in self._facts.keys() & fact.named():
                self._facts[character].append((at, fact))

    def past(self, character: str, session: Session) -> PastSession:
        assert session.end is not None
        seats, position = self._seats[character], self._position
        at, end = seats.index(session), position[session.end]
        # A latecomer may have sat at another table when this session began.
        start = max(position[session.start], position.get(seats[at - 1].end or 0, 0) if at else 0)
        stop = position.get(seats[at + 1].start, end) if at + 1 < len(seats) else len(self._order)
        ending = self._order[end].fact
        assert isinstance(ending, SessionEnded)
        during, after = self._between(character, start, end), self._between(character, end, stop)
        return PastSession(character, during, replace(ending, table=None), after)

    def _between(self, character: str, start: int, stop: int) -> list[Fact]:
        facts = self._facts[character]
        low, high = (bisect_left(facts, at, key=lambda pair: pair[0]) for at in (start + 1, stop))
        return [fact for _, fact in facts[low:high]]
