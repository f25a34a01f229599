"""Buying a level or an advantage, and buying off a disadvantage."""

from hardwon.core.actions import purchases
from hardwon.core.journal import Journal
from hardwon.core.traits import Trait
from hardwon.core.wording import Wording
from hardwon.games.gurps_learning.describing import saying_what_is_assumed
from hardwon.games.gurps_learning.features import Advantage, Disadvantage
from hardwon.games.gurps_learning.student import GurpsState
from hardwon.games.gurps_learning.traits import kind_of


class Buy(purchases.Buy):
    """Buy the next level of a trait, or an advantage, or buy off a disadvantage. Restricted CP pays first."""

    example = "buy Aldo Broadsword"

    def find_trait(self, state: GurpsState) -> Trait:
        """A purchase describes only a new trait. It takes a grant to change one that is owned."""
        student, trait = state.characters[self.character], super().find_trait(state)
        return state.held(student, trait.id) if trait.id in student.levels else trait


class Bought(purchases.Bought, frozen=True, kw_only=True):
    def apply(self, state: GurpsState, out: Journal) -> None:
        with saying_what_is_assumed(state, [self.trait], out):
            self._buy(state, out)

    def _buy(self, state: GurpsState, out: Journal) -> None:
        student = state.characters[self.character]
        if isinstance(self.trait, Trait) and self.trait.id not in student.levels:
            state.give(student, self.trait)
        trait = state.held(student, self.trait)
        if trait.kind == Disadvantage.name:
            out.notice(f"{student.name} buys off {trait.name}")
            state.game.pay(state, student, trait, self.price, f"Bought off {trait.name}", out)
            state.kind(trait).bought(state, student, trait, self.to, out)
            return
        super().apply(state, out)
        if trait.kind == Advantage.name and not self.to:
            kind_of(state, trait).invest(student, trait, self.price)

    def tell(self, words: Wording) -> str:
        if self.to:
            return super().tell(words)
        off = "off " if isinstance(self.trait, Trait) and self.trait.kind == Disadvantage.name else ""
        return f"{words.who(self.character)} buys {off}{words.trait(self.trait)} for {words.points(self.price)}"
