"""The party's pace, for the GM: points past and to come, who is falling behind, and the next milestones."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from statistics import median
from typing import Any

from hardwon.core.actions.roster import Newcomer
from hardwon.core.actions.sessions import SessionEnded, SessionStarted
from hardwon.core.fields import read
from hardwon.core.habits import about
from hardwon.core.history import History
from hardwon.core.points import Points, as_number
from hardwon.core.refusal import Refused, refusal
from hardwon.core.state import Character
from hardwon.forecast.asked import PaceAsked, check_work
from hardwon.forecast.chase import Chase
from hardwon.forecast.effort import Effort
from hardwon.forecast.future import Earning
from hardwon.forecast.goals import next_goals
from hardwon.forecast.outset import Outset
from hardwon.forecast.route import Route
from hardwon.forecast.routine import routine_of
from hardwon.ledger.forecasts import outset_for, spreads, stamp, wait
from hardwon.ledger.outlooks import CharacterPace, NextStep, Pace, Standing
from hardwon.ledger.shelf import Access

HORIZON = 100  # sessions
MOST_CHARACTERS = 100
BEHIND = 0.15  # of what the others have earned


def pace(access: Access, fields: Mapping[str, Any], effort: Effort) -> Pace:
    asked = read(PaceAsked, fields)
    with access.reading() as history:
        if not access.person.is_gm(history.state):
            raise refusal("not-allowed", "Only the GM may see the party's pace.")
        if len(history.state.in_play()) > MOST_CHARACTERS:
            raise refusal("invalid", f"The pace is for up to {MOST_CHARACTERS} characters. Forecast one at a time.")
        outset, past = outset_for(history, access.person), _past(history)
    if not asked.rules:
        return _pace(outset, past, asked, effort)
    tried = _pace(outset.trying(asked.rules), past, asked, effort)
    return tried.model_copy(update={"without": _pace(outset, past, asked, effort)})


def _past(history: History) -> dict[str, list[Standing]]:
    """What is earned between two sessions counts with the earlier, and so does what an open one has brought."""
    session_of, joined, ended, number = {}, {}, [0], 0
    for entry in history.timeline.order:
        if not entry.struck:
            if isinstance(entry.fact, SessionStarted):
                ended[-1] = ended[-1] if number else (entry.fact.number or 1) - 1
                number = entry.fact.number or number + 1
            elif isinstance(entry.fact, SessionEnded):
                ended.append(number)
            # Counted as if the session will end, which an open one's last place allows for.
            session_of[entry.number] = len(ended) - (ended[-1] == number)
            if isinstance(entry.fact, Newcomer) or entry.fact.verb == "approve":
                joined.setdefault(entry.fact.about(), len(ended) - 1)
    gains: dict[str, Counter[int]] = defaultdict(Counter)
    for line in history.journal.lines:
        if line.total == "earned":
            gains[line.character][min(session_of[line.entry], len(ended) - 1)] += line.amount  # type: ignore[assignment]
    past: dict[str, list[Standing]] = {}
    for character in history.state.in_play():
        earned: Points = 0
        past[character.id] = []
        for place in range(joined.get(character.id, 0), len(ended)):
            earned += gains[character.id][place]
            past[character.id].append(Standing(session=ended[place], earned=as_number(earned)))
    return past


def _pace(outset: Outset, past: Mapping[str, list[Standing]], asked: PaceAsked, effort: Effort) -> Pace:
    state = outset.state
    party = [(character, routine_of(outset, character)) for character in state.in_play()]
    run = sum((asked.sessions + HORIZON * len(next_goals(state, who))) * routine.actions for who, routine in party)
    check_work(asked.runs * run, asked.runs)
    paces = []
    for character, routine in party:
        # Whoever sits out an open session has one fewer to come, so that every forecast ends together.
        sessions = max(1, asked.sessions - (state.session.open and not state.is_present(character.id)))
        paces.append(
            CharacterPace(
                character=character.name,
                earned=as_number(character.earned),
                past=past[character.id],
                coming=spreads(Earning(outset, routine, asked.seed, sessions), asked.runs, effort, character.earned),
                behind=None,
                milestones=[*_next_steps(outset, character, asked, effort)],
                assumed=routine.assumed,
            )
        )
    judged = [each.model_copy(update={"behind": _behind(each, paces, state.rules.currency)}) for each in paces]
    return Pace(characters=judged, horizon=HORIZON, **stamp(outset, asked))


def _next_steps(outset: Outset, character: Character, asked: PaceAsked, effort: Effort) -> Iterator[NextStep]:
    for goal in next_goals(outset.state, character):
        try:
            route = Route(outset.state, character, [goal])
        except Refused:  # it is at its cap, or nothing that is for sale leads there
            continue
        chase = Chase.along(route, outset, routine_of(outset, character, None, route.rolled), asked.seed, HORIZON)
        yield NextStep(goal=route.words[0], sessions=wait(chase.count(asked.runs, effort)))


def _behind(one: CharacterPace, party: Sequence[CharacterPace], currency: str) -> str | None:
    """A gap counts when it is a fair share of the others' points, and more than one session would bring them."""
    if not (others := [each for each in party if each is not one]):
        return None
    now, then = median(each.earned for each in others), median(each.coming[-1].p50 for each in others)
    a_session = (then - now) / len(one.coming)
    gap, later = now - one.earned, then - one.coming[-1].p50
    by_then = f"by session {one.coming[-1].session}"
    if gap > max(BEHIND * now, a_session):
        outlook = f"likely {about(later)} {by_then}" if later > 0 else f"likely to catch up {by_then}"
        return f"{about(gap)} {currency} behind the others now, and {outlook}."
    if later > max(BEHIND * then, a_session):
        return f"Likely {about(later)} {currency} behind the others {by_then}."
    return None
