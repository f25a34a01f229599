"""Points that are neither an award nor a charge: starting points, points taken back, and refunds."""

from typing import ClassVar

from hardwon.core.action import POINTS, CharacterAction
from hardwon.core.fact import CharacterFact
from hardwon.core.fields import SignedPoints, Text
from hardwon.core.journal import Journal
from hardwon.core.names import listing
from hardwon.core.points import Points, show_points
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, refuses_new
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording


class CorrectPoints(CharacterAction):
    """Change the balance, the points earned and the points spent, each by an amount of its own."""

    verb = "correct-points"
    label = "Correct points"
    group = POINTS
    reviewed = True
    example = 'correct-points Mara "Starting points" --balance 20'
    positional = ("character", "reason")

    reason: Text
    """Why."""
    balance: SignedPoints = 0
    """How much the balance goes up or, with a minus, down."""
    earned: SignedPoints = 0
    """How much the points earned change. A level or a Rank goes by these."""
    spent: SignedPoints = 0
    """How much the points spent change."""


class PointsCorrected(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "correct-points"
    reason: str
    balance: Points = 0
    earned: Points = 0
    spent: Points = 0

    def check(self, state: AnyState) -> Problems:
        yield from state.characters[self.character].retirement()
        if not (self.balance or self.earned or self.spent):
            yield refuses_new("invalid", "Give an amount for Balance, Earned or Spent.")

    def apply(self, state: AnyState, out: Journal) -> None:
        # Points are earned and spent through the balance, so that the game's levels and ranks follow.
        character, rest = state.characters[self.character], self.balance - self.earned + self.spent
        if self.earned:
            state.game.earn(state, character, self.earned, self.reason, out)
        if rest:
            post(character, rest, self.reason + " (offset)" * (rest != self.balance), out)
        if self.spent:
            post(character, -self.spent, self.reason, out, total="spent")

    def tell(self, words: Wording) -> str:
        changes = {"balance": self.balance, "earned": self.earned, "spent": self.spent}
        told = (f"{name} {'+' * (amount > 0)}{show_points(amount)}" for name, amount in changes.items() if amount)
        return f"{words.who(self.character)}, {listing(told)}: {self.reason}"
