"""Points that the GM gives, and points spent on things that no sheet holds."""

from collections.abc import Iterable
from typing import Any, ClassVar

from hardwon.core.action import POINTS, Action, CharacterAction
from hardwon.core.fact import CharacterFact, Fact
from hardwon.core.fields import Amount, Characters, Text
from hardwon.core.journal import Journal
from hardwon.core.points import Points
from hardwon.core.refusal import Problems, refusal, skips
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording


def recipients(state: AnyState, named: list[str] | None) -> tuple[str, ...]:
    """Those named, or else those present, or between sessions all who are not retired."""
    if named is None:
        named = [character.id for character in (state.present() if state.session.open else state.in_play())]
    if not named:
        raise refusal("invalid", "There is nobody to give this to. Name or add a character first.")
    return tuple(named)


class GroupFact(Fact, frozen=True, kw_only=True):
    """A fact for several characters. One that has retired is left out."""

    characters: tuple[str, ...]

    def check(self, state: AnyState) -> Problems:
        for character in self.characters:
            yield from state.characters[character].retirement(skips)

    def group(self, state: AnyState) -> list[Any]:
        characters = (state.characters[character] for character in self.characters)
        return [character for character in characters if character.status != "retired"]

    def affects(self) -> Iterable[str] | None:
        return self.characters

    def about(self) -> str | None:
        return self.characters[0] if len(self.characters) == 1 else None


class Award(Action):
    """Give points, the same amount to each."""

    verb = "award"
    label = "Award points"
    group = POINTS
    example = 'award 2 "Saved the colony"'
    positional = ("amount", "reason")

    amount: Amount
    """How many points."""
    reason: Text
    """What they are for."""
    characters: Characters | None = None
    """Who gets them. By default those present or, between sessions, all who are not retired."""

    def decide(self, state: AnyState) -> Fact:
        return self.record(state, characters=recipients(state, self.characters))


class Awarded(GroupFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "award"
    amount: Points
    reason: str

    def apply(self, state: AnyState, out: Journal) -> None:
        for character in self.group(state):
            state.game.earn(state, character, self.amount, self.reason, out)

    def tell(self, words: Wording) -> str:
        return f"{words.points(self.amount)} to {words.all_of(self.characters)}: {self.reason}"


class Charge(CharacterAction):
    """Spend points on something that the sheet doesn't hold."""

    verb = "charge"
    label = "Charge points"
    group = POINTS
    example = 'charge Mara 3 "A favour called in"'
    positional = ("character", "amount", "reason")

    amount: Amount
    """How many points."""
    reason: Text
    """What they paid for."""


class Charged(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "charge"
    amount: Points
    reason: str

    def check(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        yield from character.retirement()
        yield from state.game.shortfall(state, character, None, self.amount, "That")

    def apply(self, state: AnyState, out: Journal) -> None:
        state.game.pay(state, state.characters[self.character], None, self.amount, self.reason, out)

    def details(self, state: AnyState) -> dict[str, Any]:
        return {"price": self.amount}

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} pays {words.points(self.amount)}: {self.reason}"
