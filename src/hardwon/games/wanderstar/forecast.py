"""Odds and habits: a test is the dice plus the rank, Banes come up again, and a Mastery needs its skill."""

from collections.abc import Iterable
from typing import Any

from hardwon.core.character import Character
from hardwon.core.fact import Fact
from hardwon.core.game import Offer
from hardwon.core.names import fold
from hardwon.core.traits import Trait
from hardwon.forecast.habits import Habits
from hardwon.forecast.odds import ASSUMED_TEST, Chances, chance_of, d, yes_or_no
from hardwon.games.wanderstar.rules import WanderstarState
from hardwon.games.wanderstar.traits import Mastery, Skill, skills_of


class WanderstarHabits(Habits):
    recurring = {"invoke-bane": "Banes invoked"}

    def odds(self, state: WanderstarState, character: Character, trait: Trait, **fields: Any) -> Chances:
        test = state.rules.test
        rank = min(state.level(character, trait), len(test.modifiers) - 1)
        modifier = test.modifiers[rank] if trait.kind == Skill.name else 0
        return yes_or_no(chance_of(test.dice, d(test.sides), ">=", test.target - modifier))

    def odds_assume(self, state: WanderstarState) -> str:
        test = state.rules.test
        return f"The odds assume {test.dice}D{test.sides} plus the rank against {test.target}. {ASSUMED_TEST}"

    def share(self, state: WanderstarState, fact: Any, source: str, target: str) -> Fact | None:
        bought_off = fact.verb == "invoke-bane" and fact.trait.id not in state.characters[target].levels
        return None if bought_off else super().share(state, fact, source, target)

    def special_words(self, offer: Offer) -> str:
        return f"{offer.trait} bought off"

    def prerequisites(
        self, state: WanderstarState, character: Character, trait: Trait, to: int
    ) -> Iterable[tuple[Trait, int]]:
        named = skills_of(trait) if trait.kind == Mastery.name else ()
        if skills := [skill for name in named if (skill := state.trait(character, fold(name)))]:
            yield max(skills, key=lambda skill: state.level(character, skill)), len(state.rules.ranks) - 1


HABITS = WanderstarHabits()
