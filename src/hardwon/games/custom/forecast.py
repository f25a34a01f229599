"""The habits of a game file. It gives no dice for ordinary rolls, so their chances always come from the log."""

from collections.abc import Iterable, Sequence
from typing import Any

from hardwon.core.action import actions_of
from hardwon.core.actions.purchases import Bought, purchase_offers
from hardwon.core.actions.rests import Rested
from hardwon.core.fact import Fact, Purchase
from hardwon.core.game import Offer
from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.core.refusal import refusal
from hardwon.core.traits import Trait
from hardwon.forecast.habits import Habits, Milestone, Preparation, about
from hardwon.games.custom import needs
from hardwon.games.custom.bought_marks import mark_offers, next_mark
from hardwon.games.custom.definition import Need
from hardwon.games.custom.lessons import Taught
from hardwon.games.custom.levelling import LevelledUp
from hardwon.games.custom.lookups import rung
from hardwon.games.custom.marks import Developed
from hardwon.games.custom.session import SessionEnded
from hardwon.games.custom.sheet import FileGameState, Hero, titles
from hardwon.games.custom.traits import kind_of, level_wanted, sole_purchase

MOST_LEVELS = 1_000  # of a game that sets no cap


def _lacking(state: FileGameState, hero: Hero, trait: Trait, to: int) -> list[Need]:
    return [
        need for need in kind_of(state, trait).needs(trait, to) if any(needs.problems(state, hero, trait, need, ""))
    ]


class FileHabits(Habits):
    recurring = {"develop": "Calls for development", "mark": "Marks from the GM", "level-up": "Milestone levels"}

    def outcomes(self, state: FileGameState) -> Sequence[str]:
        return state.rules.outcomes

    def share(self, state: FileGameState, fact: Any, source: str, target: str) -> Fact | None:
        if isinstance(fact, Developed | LevelledUp):
            return type(fact)(characters=(target,)) if source in fact.characters else None
        return super().share(state, fact, source, target)

    def ending(self, state: FileGameState, past: SessionEnded, source: str, target: str) -> SessionEnded:
        end = state.rules.session_end
        answers = tuple(key for key in past.answers.get(source, ()) if key in end.questions)
        events = tuple(key for key in past.events if key in end.group_questions)
        return SessionEnded(answers={target: answers}, events=events, develop=past.develop)

    def ending_words(self, state: FileGameState, endings: Sequence[SessionEnded]) -> Iterable[str]:
        if state.rules.session_end.questions or state.rules.session_end.group_questions:
            yeses = sum(len(ending.events) + sum(map(len, ending.answers.values())) for ending in endings)
            yield f"Questions answered yes: {about(yeses / len(endings))} a session."
        if developed := sum(ending.develop for ending in endings):
            yield f"Development at the end of {developed / len(endings):.0%} of the sessions."

    def assumed_facts(self, state: FileGameState, character: str, seen: Sequence[Fact]) -> Iterable[Fact]:
        called = any(isinstance(fact, Developed) or (isinstance(fact, SessionEnded) and fact.develop) for fact in seen)
        return [Developed(characters=(character,))] if "develop" in actions_of(state.game) and not called else []

    def special_offers(self, state: FileGameState, character: Hero) -> Iterable[Offer]:
        """A mark is a goal of its own only on a trait that has no other way up."""
        for offer in mark_offers(state, character):
            trait = state.lookup(character, offer.trait)
            if trait and state.kind(trait).never_sold and not self.grows(state, trait):
                yield offer

    def grows(self, state: FileGameState, trait: Trait) -> bool:
        return kind_of(state, trait).rules.marks.raise_the_level

    def practice(self, state: FileGameState, character: Hero, trait: Trait) -> Purchase | None:
        return next_mark(state, character, trait)

    def practice_assumes(self, trait: Trait) -> str:
        return f"Marks on {trait.name} are bought whenever they can be. The cost leaves them out."

    def level_meant(self, state: FileGameState, character: Hero, trait: Trait, asked: Any) -> int | None:
        if kind_of(state, trait).lacks_level(character, trait):
            raise refusal("requirement", level_wanted(character, trait))
        return super().level_meant(state, character, trait, asked)

    def prerequisites(
        self, state: FileGameState, character: Hero, trait: Trait, to: int
    ) -> Iterable[tuple[Trait, int]]:
        """Where any one will do, a lesson is the cheapest, and otherwise the first trait."""
        for need in _lacking(state, character, trait, to):
            named = [*(need.traits or {}).items()]
            if need.any:
                named = [] if need.teacher else named[:1]
            for name, level in named:
                other = state.rulebook.listed[fold(name)]
                yield other, rung(state.rules.kinds[other.kind], level) or 0

    def preparations(self, state: FileGameState, character: Hero, purchase: Purchase) -> Iterable[Preparation]:
        if not isinstance(purchase, Bought):
            return
        trait = state.held(character, purchase.trait)
        for need in kind_of(state, trait).needs(trait, purchase.to):
            if need.rest:
                yield Preparation("There is a rest whenever a step can be bought.", Rested(characters=(character.id,)))
        for need in _lacking(state, character, trait, purchase.to):
            holder = needs.mark_holder(state, trait, need)
            used = next((each for each in (holder, trait) if state.kind(each).rolled), None) if need.marks else None
            if used:
                yield Preparation(f"Marks on {holder.name} come from play.", rolled=used)
            if need.teacher and not (need.any and used):
                lesson = Taught(character=character.id, trait=purchase.trait)
                yield Preparation(f"A teacher of {trait.name} gives one lesson after each session.", lesson, 1)

    def milestones(self, state: FileGameState) -> Iterable[Milestone]:
        level, title = state.rules.level, state.rules.title
        if level:
            at = [level.every * steps for steps in range(MOST_LEVELS)] if level.every else level.at or []
            for number, points in enumerate(at, level.start if level.every else 1):
                if level.cap is None or number <= level.cap:
                    yield Milestone("level", number, level.counts, points)
        if title:
            for number, name in enumerate(titles(title), 1):
                yield Milestone("title", number, title.counts, title.at[name], name)

    def toward(self, state: FileGameState, character: Hero, figure: str, value: Points) -> Iterable[Offer]:
        return purchase_offers(state, character)

    def level_trait(self, state: FileGameState) -> Trait | None:
        return sole_purchase(state)


HABITS = FileHabits()
