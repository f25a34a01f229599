"""Odds and habits: a pool of dice counts icons, sessions go as they have gone, and a Tier takes a package."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from hardwon.core.actions.purchases import purchase_offers
from hardwon.core.game import Offer
from hardwon.core.names import fold, listing, look_up
from hardwon.core.points import Points
from hardwon.core.traits import Trait
from hardwon.forecast.habits import Habits, Milestone
from hardwon.forecast.odds import ASSUMED_TEST, Chances, chance_of, level_of, yes_or_no
from hardwon.games.wrath_and_glory.ascension import archetype_offers, ascension_offers, package_offers
from hardwon.games.wrath_and_glory.rules import Agent, WrathState
from hardwon.games.wrath_and_glory.session import SessionEnded

MOST_DICE = 60  # past this a failure is too rare to show, and the sum is slow


def _ratings(state: WrathState, needs: Mapping[str, int]) -> list[tuple[Trait, int]]:
    return [(state.rulebook.listed[fold(name)], least) for name, least in needs.items()]


class WrathHabits(Habits):
    def odds(self, state: WrathState, character: Agent, trait: Trait, **fields: Any) -> Chances:
        pool = state.level(character, trait) + level_of(state, character, trait.facts.get("attribute"))
        test = state.rules.test
        return yes_or_no(chance_of(min(pool, MOST_DICE), tuple(test.icons), ">=", test.difficulty))

    def odds_assume(self, state: WrathState) -> str:
        return f"The odds assume a test that needs {state.rules.test.difficulty} Icons. {ASSUMED_TEST}"

    def ending(self, state: WrathState, past: SessionEnded, source: str, target: str) -> SessionEnded:
        return past

    def ending_words(self, state: WrathState, endings: Sequence[SessionEnded]) -> Iterable[str]:
        qualities = Counter(ending.quality for ending in endings).most_common()
        yield f"Sessions: {listing(f'{times / len(endings):.0%} {quality}' for quality, times in qualities)}."

    def milestones(self, state: WrathState) -> Iterable[Milestone]:
        ranks = state.rules.ranks
        for rank, (xp, title) in enumerate(zip(ranks.xp, ranks.titles, strict=True), 1):
            yield Milestone("rank", rank, "earned", xp, title)
        for tier in range(1, state.rules.ascension.highest_tier + 1):
            yield Milestone("tier", tier, "tier", tier)

    def special_offers(self, state: WrathState, character: Agent) -> Iterable[Offer]:
        """The packages that are offered now, and then those to each higher Tier and the listed archetypes."""
        yield from ascension_offers(state, character)
        for tier in range(character.tier + 1, state.rules.ascension.highest_tier + 1):
            yield from package_offers(state, character, tier)
        yield from archetype_offers(state, character)

    def special_needs(self, state: WrathState, special: Any) -> Iterable[tuple[Trait, int]]:
        return _ratings(state, state.rules.packages[special.package].needs if special.package else {})

    def prerequisites(self, state: WrathState, character: Agent, trait: Trait, to: int) -> Iterable[tuple[Trait, int]]:
        talent = look_up(state.rules.talents, trait.name)
        return _ratings(state, talent.needs if talent else {})

    def toward(self, state: WrathState, character: Agent, figure: str, value: Points) -> Iterable[Offer]:
        """Only packages that the character qualifies for. One crosses any number of Tiers."""
        yield from purchase_offers(state, character)
        for offer in self.special_offers(state, character):
            lacks = any(state.level(character, trait) < least for trait, least in self.special_needs(state, offer.fact))
            if "package" in offer.fields and not lacks and (figure != "tier" or offer.to == value):
                yield offer


HABITS = WrathHabits()
