"""A new character that pays for its starting traits out of its creation points."""

from collections.abc import Iterator
from typing import Any

from hardwon.core.actions.roster import Added
from hardwon.core.journal import Journal
from hardwon.core.points import Points, show_points
from hardwon.core.refusal import Problems, refuses_new
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait


class Built(Added, frozen=True, kw_only=True):
    def allowance(self, state: AnyState, character: Any) -> Points:
        """The character's creation points."""
        raise NotImplementedError

    def endow(self, state: AnyState, character: Any, points: Points, out: Journal) -> None:
        """Put the creation points where `Game.pay` takes them from."""
        raise NotImplementedError

    def bill(self, state: AnyState, character: Any) -> Iterator[tuple[str, Trait | None, Points]]:
        """What the character is built with: each thing in words, its trait if it is one, and its price."""
        for trait in (state.held(character, held) for held in character.levels):
            if price := state.kind(trait).starting_price(state, character, trait):
                yield state.kind(trait).words(trait.name, character.levels[trait.id]), trait, price

    def check(self, state: AnyState) -> Problems:
        yield from super().check(state)
        character = self.newcomer(state)
        cost, points = sum(price for *_, price in self.bill(state, character)), self.allowance(state, character)
        if cost > points and not self.opening:
            costs = f"{self.name}'s traits cost {show_points(cost)} {state.rules.currency}"
            yield refuses_new("cannot-afford", f"{costs}, and creation gives {show_points(points)}.")

    def create(self, state: AnyState, character: Any, out: Journal) -> None:
        self.endow(state, character, self.allowance(state, character), out)
        for built, trait, price in self.bill(state, character):
            state.game.pay(state, character, trait, price, f"Built with {built}", out)
