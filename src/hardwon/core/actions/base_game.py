"""The base class of every game: the core's hooks, with the shared actions."""

from collections.abc import Iterator

from hardwon.core.action import TraitFacts
from hardwon.core.actions import SHARED
from hardwon.core.actions.purchases import purchase_offers
from hardwon.core.fact import Fact
from hardwon.core.fields import Model
from hardwon.core.game import Game, Offer
from hardwon.core.state import C, P, R, State


class BaseGame(Game[R, C, P]):
    trait_facts: type[TraitFacts] = TraitFacts
    shared: tuple[type[Model] | type[Fact], ...] = SHARED

    def offers(self, state: State[R, C, P], character: C) -> Iterator[Offer]:
        return purchase_offers(state, character)
