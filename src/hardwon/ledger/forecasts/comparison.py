"""What each character has earned session by session, and who is falling behind the others."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Collection, Sequence
from itertools import accumulate
from statistics import median_low

from hardwon.core.character import added_in
from hardwon.core.history import History
from hardwon.core.points import Points, as_number
from hardwon.forecast.habits import about
from hardwon.ledger.forecasts.results import CharacterPace, EarnedTotal

BEHIND = 0.15  # of what the others have earned


def earned_by_session(history: History) -> dict[str, list[EarnedTotal]]:
    """Each character's earned total after each session since it joined.

    Points count with the session that the character sat at, or else with the latest to have started. Those of an
    open session count with the one before, since the forecast has its end still to come.
    """
    state, sessions = history.state, history.state.sessions()
    position = {entry.number: at for at, entry in enumerate(history.timeline.order)}
    starts = [position[session.start] for session in sessions]
    numbers = [sessions[0].number - 1 if sessions else 0, *(session.number for session in sessions)]
    last = len(sessions) - bool(state.open)
    attended = defaultdict(list)
    for place, session in enumerate(sessions, 1):
        for character in session.present:
            attended[character].append(place)

    def place_of(character: str, entry: int) -> int:
        latest, own = bisect_right(starts, position[entry]), attended[character]
        if at := bisect_right(own, latest):
            end = sessions[own[at - 1] - 1].end
            latest = own[at - 1] if end is None or position[entry] <= position[end] else latest
        return min(latest, last)

    gains: dict[str, list[Points]] = {character.id: [0] * (last + 1) for character in state.in_play()}
    for line in history.journal.lines:
        if line.total == "earned" and line.character in gains:
            gains[line.character][place_of(line.character, line.entry)] += line.amount
    past = {}
    for character, gained in gains.items():
        joined = min(place_of(character, added_in(character)), *attended[character][:1], last)
        totals = [*zip(numbers, accumulate(gained), strict=False)][joined:]
        past[character] = [EarnedTotal(session=session, earned=as_number(earned)) for session, earned in totals]
    return past


def behind(one: CharacterPace, party: Sequence[CharacterPace], veterans: Collection[str], currency: str) -> str | None:
    """How a character trails the others, if by more than a share of their points and more than one session's."""
    if not (others := [each for each in party if each is not one]):
        return None
    pairs = [_comparable(one, other, one.id in veterans or other.id in veterans) for other in others]
    to_come = median_low(_to_come(other) for other in others)
    now = median_low(theirs for _, theirs in pairs)
    gap = median_low(theirs - own for own, theirs in pairs)
    later, a_session = gap + to_come - _to_come(one), to_come / len(one.coming)
    by_then = f"by session {one.coming[-1].session}"
    if gap > max(BEHIND * now, a_session):
        outlook = f"likely {about(later)} behind {by_then}" if later > 0 else f"likely to catch up {by_then}"
        return f"{about(gap)} {currency} behind the others now, and {outlook}."
    if later > max(BEHIND * (now + to_come), a_session):
        return f"Likely {about(later)} {currency} behind the others {by_then}."
    return None


def _comparable(one: CharacterPace, other: CharacterPace, has_veteran: bool) -> tuple[float, float]:
    """What two characters have earned: with a veteran, whose earlier points are often unknown, since both joined."""
    if not has_veteran:
        return one.earned, other.earned
    since = max(one.past[0].session, other.past[0].session)
    return _earned_since(one, since), _earned_since(other, since)


def _earned_since(pace: CharacterPace, session: int) -> float:
    return pace.earned - next(total.earned for total in pace.past if total.session >= session)


def _to_come(pace: CharacterPace) -> float:
    return pace.coming[-1].p50 - pace.earned
