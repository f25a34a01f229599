"""The things that can be handed out: the game's points, and each account."""

from collections.abc import Iterable
from dataclasses import dataclass

from hardwon.core.names import fold
from hardwon.core.points import read_points
from hardwon.core.refusal import refusal
from hardwon.core.state import AnyState
from hardwon.ledger.views.forms.form import Fields, Step


@dataclass(frozen=True)
class Balance:
    """The game's points, or one account."""

    title: str
    account: str | None = None

    @property
    def key(self) -> str:
        """Its name among a form's fields."""
        return f"account-{fold(self.account).replace('.', '-')}" if self.account else "points"

    def amount(self, typed: object, whose: str = "") -> str | None:
        """What was typed into one of its boxes, or None for nothing."""
        try:
            points = 0 if typed is None else read_points(typed)
            if points < 0:
                raise ValueError("must not be below 0")
        except ValueError as mistake:
            raise refusal("invalid", f"{self.title}{f' for {whose}' if whose else ''} {mistake}.") from None
        return str(points) if points else None

    def fields(self, amount: str, reason: object) -> Fields:
        return {"amount": amount, "reason": reason, **({"account": self.account} if self.account else {})}

    def award(self, amount: str, reason: object, characters: Iterable[object], **more: object) -> Step:
        return Step("award", {**self.fields(amount, reason), "characters": list(characters), **more})


def balances(state: AnyState) -> list[Balance]:
    points = [Balance(state.rules.currency)] if state.game.has_points(state.rules) else []
    return [*points, *(Balance(name, name) for name in state.rules.accounts)]
