"""The past sessions that a character's simulated ones are drawn from, and what that assumes."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hardwon.core.actions.session_end import SessionEnded
from hardwon.core.character import Character
from hardwon.core.fact import Fact
from hardwon.core.refusal import refusal
from hardwon.core.session import MAIN
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.forecast.baseline import Baseline
from hardwon.forecast.habits import about, habits_of
from hardwon.forecast.parameters import GivenRolls
from hardwon.forecast.past import PastSession
from hardwon.forecast.rolls import CharacterRolls, RollHabit


class ModelSession(NamedTuple):
    """A past session as it went for one character, to be played again with new dice."""

    rolls: tuple[int, ...]  # each a place in `SessionModel.rolls`
    during: tuple[Fact, ...]
    ending: SessionEnded
    after: tuple[Fact, ...]


@dataclass(frozen=True)
class SessionModel:
    character: str
    sessions: list[ModelSession]  # equally likely
    rolls: list[RollHabit]
    extra_rolls: list[tuple[int, float]]  # the chance of one more roll, where a rate isn't whole
    assumed: list[str]
    attendance: float = 1  # the chance of being at each coming session

    @property
    def actions(self) -> float:
        """The simulated actions of an average session, with its start and its end."""
        facts = sum(len(session.rolls) + len(session.during) + len(session.after) for session in self.sessions)
        return 2 + facts / len(self.sessions) + sum(chance for _, chance in self.extra_rolls)


def find_unretired(state: AnyState, name: str) -> Character:
    character: Character = state.find(name)
    if character.status == "retired":
        raise refusal("wrong-time", f"{character.name} has retired, and earns and buys nothing more.")
    return character


def session_model(
    baseline: Baseline,
    character: Character,
    given: Mapping[str, GivenRolls] | None = None,
    needed: Iterable[Trait] = (),
    attendance: float = 1,
) -> SessionModel:
    state, habits = baseline.state, habits_of(baseline.state.game)
    own = baseline.past.own[character.id]
    rolls, sources = CharacterRolls(baseline, character, own, given, needed), own or baseline.past.stand_ins
    sessions = [
        ModelSession(
            _rolls_of(rolls.made, number),
            _shares(state, session.during, session.character, character.id),
            habits.ending(state, session.ending, session.character, character.id),
            _shares(state, session.after, session.character, character.id),
        )
        for number, session in enumerate(sources)
    ] or [
        ModelSession(_rolls_of(rolls.made, 0), (), ending, ()) for ending in habits.usual_endings(state, character.id)
    ]
    seen = [fact for session in sessions for fact in (*session.during, session.ending, *session.after)]
    assumed_facts = tuple(habits.assumed_facts(state, character.id, seen))
    sessions = [session._replace(after=session.after + assumed_facts) for session in sessions]
    assumed = [_basis(character, own, bool(sources), attendance), *rolls.words(), *_recurring(state, sessions)]
    assumed += habits.ending_words(state, [session.ending for session in sessions])
    extra = [(at, chance) for at, habit in enumerate(rolls.made) if (chance := (habit.per_session or 0) % 1)]
    assumed += _circumstances(baseline, character)
    return SessionModel(character.id, sessions, rolls.made, extra, assumed, attendance)


def _rolls_of(made: Sequence[RollHabit], session: int) -> tuple[int, ...]:
    times = (habit.counts[session] if habit.per_session is None else int(habit.per_session) for habit in made)
    return tuple(at for at, count in enumerate(times) for _ in range(count))


def _shares(state: AnyState, facts: Iterable[Fact], source: str, target: str) -> tuple[Fact, ...]:
    habits = habits_of(state.game)
    recurring = (fact for fact in facts if fact.verb in habits.awards or fact.verb in habits.recurring)
    return tuple(share for fact in recurring if (share := habits.share(state, fact, source, target)))


def _basis(character: Character, own: Sequence[PastSession], borrowed: bool, attendance: float) -> str:
    attends = f"{character.name} attends {'every session' if attendance == 1 else f'{attendance:.0%} of the sessions'}"
    if own:
        latest = "the one session" if len(own) == 1 else f"one of the latest {len(own)} sessions"
        return f"{attends}, and each is like {latest} that {character.name} has played."
    source = "the others' sessions and defaults" if borrowed else "defaults"
    return f"{attends}. The log has none of its own to learn from, so {source} stand in."


def _recurring(state: AnyState, sessions: Sequence[ModelSession]) -> Iterator[str]:
    habits = habits_of(state.game)
    facts: list[Any] = [fact for session in sessions for fact in (*session.during, *session.after)]
    awarded = sum(fact.amount for fact in facts if fact.verb in habits.awards) / len(sessions)
    yield f"Awards: {about(float(awarded))} {state.rules.currency} a session." if awarded else "No awards."
    for verb, called in habits.recurring.items():
        if times := sum(fact.verb == verb for fact in facts):
            yield f"{called}: {about(times / len(sessions))} a session."


def _circumstances(baseline: Baseline, character: Character) -> Iterator[str]:
    state = baseline.state
    if session := state.session_of(character):
        yield f"Session {session.number} is open. It counts as the first, with only its end still to come."
    elif session := state.open.get(MAIN):
        yield f"{character.name} sits out session {session.number}, which is open."
    if baseline.marks_forgotten:
        yield "Hidden marks count as none."
