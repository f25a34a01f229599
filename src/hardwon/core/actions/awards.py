"""Points that the GM gives, and points spent on things that no sheet holds."""

from collections.abc import Iterable
from fractions import Fraction
from typing import Any, ClassVar

from hardwon.core.accounts import account_meant, missing_account
from hardwon.core.action import POINTS, Action, CharacterAction, Choices
from hardwon.core.actions.purchases import Spending
from hardwon.core.fact import CharacterFact, Fact
from hardwon.core.fields import AccountName, Amount, Characters, TableName, Text
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.points import Points, exact, show_points
from hardwon.core.pools import account_pool
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, refusal, refuses_new, skips
from hardwon.core.session import MAIN
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording


def recipients(state: AnyState, named: list[str] | None, table: str | None = None) -> tuple[str, ...]:
    """Those named, or else those present at the table, or between sessions all who are not retired."""
    if named is None:
        session = state.session_meant(table)
        named = [*session.present] if session else [character.id for character in state.in_play()]
    if not named:
        raise refusal("invalid", "There is nobody to give this to. Name or add a character first.")
    return tuple(named)


def everyone_or(state: AnyState, named: list[str] | None) -> tuple[str, ...]:
    """Those named, or else all who are neither retired nor seated at a named table."""
    free = (character.id for character in state.in_play() if character.table in (None, MAIN))
    return recipients(state, list(free) if named is None else named)


class GroupFact(Fact, frozen=True, kw_only=True):
    """A fact for several characters. One that has retired is left out."""

    character_fields: ClassVar[tuple[str, ...]] = ("characters",)
    characters: tuple[str, ...]

    def check(self, state: AnyState) -> Problems:
        for character in self.characters:
            yield from state.characters[character].retirement(skips)

    def group(self, state: AnyState) -> list[Any]:
        characters = (state.characters[character] for character in self.characters)
        return [character for character in characters if character.status != "retired"]

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return self.characters

    def about(self) -> str | None:
        return self.characters[0] if len(self.characters) == 1 else None


class Payout(Action):
    """What every action that hands out points takes."""

    positional = ("amount", "reason")
    rare_fields: ClassVar[tuple[str, ...]] = ("table",)

    amount: Amount
    """How many points."""
    reason: Text
    """What they are for."""
    characters: Characters | None = None
    """Who gets them. By default those present or, between sessions, all who are not retired."""
    account: AccountName | None = None
    """The account that they go to, in place of the balance."""
    table: TableName | None = None
    """The table whose session says who is present. By default your own, or else the main one."""

    @classmethod
    def choices(cls, state: AnyState) -> Choices:
        return account_choices(state)

    def decide(self, state: AnyState) -> Fact:
        characters = recipients(state, self.characters, self.table)
        return self.record(state, characters=characters, account=account_meant(state, self.account))


def account_choices(state: AnyState) -> Choices:
    return {"account": {name: name for name in state.rules.accounts}} if state.rules.accounts else {}


class Award(Payout):
    """Give points: the same amount to each, or one amount shared."""

    verb = "award"
    label = "Award points"
    group = POINTS
    example = 'award 2 "Saved the colony"'
    askable = True
    rare_fields = ("table", "split")

    split: bool = False
    """Share the amount exactly among those who get it."""

    @classmethod
    def is_useful(cls, state: AnyState) -> bool:
        return state.game.has_points(state.rules) or bool(state.rules.accounts)


class Awarded(GroupFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "award"
    amount: Points
    reason: str
    account: str | None = None
    split: bool = False

    @property
    def is_shared(self) -> bool:
        return self.split

    @property
    def share(self) -> Points:
        """What each gets."""
        return exact(Fraction(self.amount, len(self.characters))) if self.is_shared else self.amount

    @property
    def why(self) -> str:
        return f"{self.reason} (a share of {show_points(self.amount)})" if self.is_shared else self.reason

    def check(self, state: AnyState) -> Problems:
        yield from super().check(state)
        yield from missing_account(state, self.account)

    def apply(self, state: AnyState, out: Journal) -> None:
        share, why = self.share, self.why
        for character in self.group(state):
            if self.account:
                post(character, share, why, out, account_pool(self.account))
            else:
                state.game.earn(state, character, share, why, out)

    def details(self, state: AnyState) -> dict[str, Any]:
        return {"share": self.share} if self.is_shared else {}

    def each(self) -> str:
        return f", {show_points(self.share)} each" if self.is_shared and len(self.characters) > 1 else ""

    def tell(self, words: Wording) -> str:
        given = f"{words.points(self.amount, self.account)} to {words.all_of(self.characters)}"
        return f"{given}{self.each()}: {self.reason}"


class Charge(CharacterAction):
    """Spend points, or from an account, on something that the sheet doesn't hold. A player may spend an account."""

    verb = "charge"
    label = "Charge points"
    group = POINTS
    example = 'charge Mara 3 "A favour called in"'
    positional = ("character", "amount", "reason")
    who = "player"
    askable = may_wait = priced = True

    amount: Amount
    """How many points."""
    reason: Text
    """What they paid for."""
    account: AccountName | None = None
    """The account that pays, in place of the balance."""

    @classmethod
    def is_useful(cls, state: AnyState) -> bool:
        return Spending.is_useful(state) or bool(state.rules.accounts)

    @classmethod
    def open_to_players(cls, state: AnyState) -> bool:
        return bool(state.rules.accounts)

    @classmethod
    def choices(cls, state: AnyState) -> Choices:
        return account_choices(state)

    def decide(self, state: AnyState) -> Fact:
        return self.record(state, account=account_meant(state, self.account))

    def denied(self, history: History, player: str) -> Problems:
        yield from super().denied(history, player)
        if self.account is None:
            currency = history.state.rules.currency
            yield refuses_new("not-allowed", f"Only the GM may charge {currency}. Choose an account, or ask the GM.")


class Charged(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "charge"
    amount: Points
    reason: str
    account: str | None = None

    def check(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        yield from character.retirement()
        yield from missing_account(state, self.account)
        if self.account is None:
            yield from state.game.shortfall(state, character, None, self.amount, "That")
        elif (held := character.held(account_pool(self.account))) < self.amount:
            cost = f"{show_points(self.amount)} {self.account}"
            yield refuses_new("cannot-afford", f"That costs {cost} and {character.name} has {show_points(held)}.")

    def apply(self, state: AnyState, out: Journal) -> None:
        character = state.characters[self.character]
        if self.account:
            post(character, -self.amount, self.reason, out, account_pool(self.account))
        else:
            state.game.pay(state, character, None, self.amount, self.reason, out)

    def details(self, state: AnyState) -> dict[str, Any]:
        return {"price": self.amount}

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} pays {words.points(self.amount, self.account)}: {self.reason}"
