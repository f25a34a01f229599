"""What a character rolls in a session, and how those rolls go."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from hardwon.core.actions.rolls import Rolled
from hardwon.core.character import Character
from hardwon.core.fact import Fact
from hardwon.core.refusal import refusal
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.forecast.baseline import Baseline
from hardwon.forecast.habits import Habits, about, habits_of
from hardwon.forecast.odds import Chances
from hardwon.forecast.parameters import GivenRolls
from hardwon.forecast.past import PastSession

ENOUGH_OUTCOMES = 10  # with this many outcomes in the log, they count for more than the odds
FAVOURITES, FAVOURITE_ROLLS = 3, 2


@dataclass
class RollHabit:
    """One trait, rolled in one way."""

    trait: Trait | None
    fields: dict[str, Any]
    facts: tuple[Fact, ...]  # one for each outcome, best first
    seen: Counter[str] = field(default_factory=Counter)
    counts: Counter[int] = field(default_factory=Counter)  # how often in each remembered session
    per_session: float | None = None  # in place of `counts`
    chances: Chances | None = None  # None for the exact odds, which follow the character's levels
    source: str = ""

    def chances_now(self, habits: Habits, state: AnyState, character: Character) -> Chances:
        return self.chances or habits.odds(state, character, self.trait, **self.fields) or ()


class CharacterRolls:
    """A character's rolls: those given, or else those of its own sessions, or else the defaults."""

    def __init__(
        self,
        baseline: Baseline,
        character: Character,
        sessions: Sequence[PastSession],
        given: Mapping[str, GivenRolls] | None,
        needed: Iterable[Trait] = (),
    ) -> None:
        self.state, self.character, self.sessions = baseline.state, character, len(sessions)
        self.habits = habits_of(self.state.game)
        self.outcomes = self.habits.outcomes(self.state)
        self._known: dict[tuple[Any, ...], RollHabit] = {}
        for number, session in enumerate(sessions):
            self._remember(number, session, baseline.sees_blind)
        if given is not None:
            self.made = self._given(given)
        else:
            if not sessions:
                for trait in self.habits.favourites(self.state, character)[:FAVOURITES]:
                    self._habit(trait).per_session = FAVOURITE_ROLLS
            for trait in needed:
                if all(habit.trait is None or habit.trait.id != trait.id for habit in self._known.values()):
                    self._habit(trait).per_session = 1
            self.made = list(self._known.values())
        self._teach = self.state.game.rolls_teach(self.state.rules)
        if not self._teach:
            self.made = []
        for habit in self.made:
            habit.source = habit.source or self._settle_chances(habit)

    def words(self) -> Iterator[str]:
        if not self.made:
            yield "No rolls." if self._teach else "Rolls earn nothing in this game."
        for habit in sorted(self.made, key=lambda habit: -self.rate(habit)):
            name = (habit.trait.name if habit.trait else "Unnamed rolls") + self.habits.roll_words(habit.fields)
            rate, chances = about(self.rate(habit)), habit.chances_now(self.habits, self.state, self.character)
            shares = (f"{chance:.0%} {outcome}" for chance, outcome in zip(chances, self.outcomes[:-1], strict=False))
            rolls = "roll" if rate == "1" else "rolls"
            yield f"{name}: {rate} {rolls} a session, {', '.join(shares)} ({habit.source})."
        if any(habit.chances is None for habit in self.made) and (assumed := self.habits.odds_assume(self.state)):
            yield assumed

    def rate(self, habit: RollHabit) -> float:
        return habit.counts.total() / self.sessions if habit.per_session is None else habit.per_session

    def _habit(self, trait: Trait | None, fields: Mapping[str, Any] | None = None) -> RollHabit:
        fields = dict(self.habits.usual_roll(self.state) if fields is None else fields)
        key = (trait and trait.id, *fields.values())
        if key not in self._known:
            rolled: Any = self.state.game.facts["roll"]
            ref = trait and self.state.ref(self.state.kind(trait).shared(trait))
            facts = (rolled(character=self.character.id, trait=ref, outcome=each, **fields) for each in self.outcomes)
            self._known[key] = RollHabit(trait, fields, tuple(facts))
        return self._known[key]

    def _remember(self, number: int, session: PastSession, sees_blind: bool) -> None:
        for fact in session.during:
            if isinstance(fact, Rolled) and fact.character == self.character.id and not fact.practice:
                trait = None if fact.trait is None else self.state.trait(self.character, fact.trait)
                if trait or fact.trait is None:
                    habit = self._habit(trait, {name: getattr(fact, name) for name in self.habits.roll_fields})
                    habit.counts[number] += 1
                    if (sees_blind or not fact.blind) and fact.outcome in self.outcomes:
                        habit.seen[fact.outcome] += 1

    def _given(self, given: Mapping[str, GivenRolls]) -> list[RollHabit]:
        made: dict[str, RollHabit] = {}
        for name, asked in given.items():
            trait = self.state.resolve(self.character, name)
            if not self.state.kind(trait).rolled:
                raise refusal("invalid", f"{trait.name} is not rolled: it is of the kind {trait.kind}.")
            if trait.id in made:
                raise refusal("invalid", f"The rolls name {trait.name} twice.")
            habit = made[trait.id] = self._habit(trait)
            if asked.per_session is not None or not habit.counts:
                habit.per_session = float(1 if asked.per_session is None else asked.per_session)
            if asked.success is not None:
                chances = [0.0] * len(self.outcomes)
                chances[0] += asked.success
                chances[-1] += 1 - asked.success
                habit.chances, habit.source = tuple(chances), "as given"
        return list(made.values())

    def _settle_chances(self, habit: RollHabit) -> str:
        own, every = habit.seen, sum((each.seen for each in self._known.values()), Counter[str]())
        # Many tables record only the rolls that earn something, and the odds say nothing about such a log.
        one_sided = every.total() >= ENOUGH_OUTCOMES and not (every[self.outcomes[0]] and every[self.outcomes[-1]])
        if own.total() >= ENOUGH_OUTCOMES or (own and one_sided):
            seen, source = own, f"from {own.total()} in the log"
        elif self.habits.odds(self.state, self.character, habit.trait, **habit.fields):
            return "exact odds"
        elif every.total() >= ENOUGH_OUTCOMES:
            seen, source = every, f"from all {every.total()} in the log"
        else:  # one more of each outcome, so that two failures don't mean that none can succeed
            seen = every + Counter(self.outcomes)
            source = f"a guess from the {every.total()} in the log" if every else "a default"
        habit.chances = tuple(seen[outcome] / seen.total() for outcome in self.outcomes)
        return source
