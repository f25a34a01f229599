"""Odds and habits: a pool of dice counts icons, sessions go as they have gone, and a Tier takes a package."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from hardwon.core.actions.purchases import Offer
from hardwon.core.habits import Chances, Habits, Milestone, yes_or_no
from hardwon.core.names import fold, listing
from hardwon.core.points import Points, exact
from hardwon.core.traits import Trait
from hardwon.games.wrath_and_glory.ascension import Ascended
from hardwon.games.wrath_and_glory.rules import Agent, Table
from hardwon.games.wrath_and_glory.session import SessionEnded
from hardwon.games.wrath_and_glory.traits import rating

MOST_DICE = 60  # past this a failure is too rare to show, and the sum is slow


@cache
def _passes(dice: int, icons: tuple[int, ...], difficulty: int) -> float:
    import icepool

    return float((min(dice, MOST_DICE) @ icepool.Die(icons)).probability(">=", difficulty))


class WrathHabits(Habits):
    rolls_teach = False

    def odds(self, state: Table, character: Agent, trait: Trait, **fields: Any) -> Chances:
        attribute = character.levels.get(fold(trait.facts.get("attribute", "")), 0)
        test = state.rules.test
        return yes_or_no(_passes(state.level(character, trait) + attribute, tuple(test.icons), test.difficulty))

    def ending(self, state: Table, past: SessionEnded, source: str, heir: str) -> SessionEnded:
        return past

    def ending_words(self, state: Table, endings: Sequence[SessionEnded]) -> Iterable[str]:
        qualities = Counter(ending.quality for ending in endings).most_common()
        yield f"Sessions: {listing(f'{times / len(endings):.0%} {quality}' for quality, times in qualities)}."

    def milestones(self, state: Table) -> Iterable[Milestone]:
        ranks = state.rules.ranks
        for rank, (xp, title) in enumerate(zip(ranks.xp, ranks.titles, strict=True), 1):
            yield Milestone("rank", rank, "earned", xp, title)
        for tier in range(1, state.rules.ascension.highest_tier + 1):
            yield Milestone("tier", tier, "tier", tier)

    def toward(self, state: Table, character: Agent, figure: str, value: Points) -> Iterable[Offer]:
        """One package crosses any number of Tiers."""
        if figure != "tier":
            yield from (offer for offer in state.game.offers(state, character) if offer.fact.verb == "buy")
            return
        tier = int(value)
        for name, package in state.rules.packages.items():
            if all(rating(state, character, needed) >= least for needed, least in package.needs.items()):
                price = exact(package.multiplier * tier)
                fact = Ascended(character=character.id, start=character.tier, tier=tier, package=name, price=price)
                yield Offer(name, "ascension", tier, fact, {"package": name, "tier": tier})


HABITS = WrathHabits()
