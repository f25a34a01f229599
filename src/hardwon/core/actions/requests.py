"""A player's purchase or new character that waits for the GM."""

from collections.abc import Iterable
from random import Random
from typing import ClassVar

from hardwon.core.action import LOG, Action, Draft, find_action
from hardwon.core.actions.roster import Newcomer
from hardwon.core.fact import CharacterFact, Enclosed, Fact
from hardwon.core.fields import EntryNumber, Text, read
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, lapses, refusal
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording


class Requested(Fact, frozen=True, kw_only=True):
    """It changes no sheet and holds no points."""

    verb: ClassVar[str] = "request"
    amendable: ClassVar[bool] = False
    asked: Enclosed

    def check(self, state: AnyState) -> Problems:
        if isinstance(fact := self.asked.fact, CharacterFact) and not isinstance(fact, Newcomer):
            state.characters[fact.character]  # so that the `add` that it rests on can't be struck
        yield from ()

    def apply(self, state: AnyState, out: Journal) -> None:
        state.requests[out.entry] = self.asked.fact

    def affects(self) -> Iterable[str] | None:
        return ()

    def inner(self) -> Fact:
        return self.asked.fact

    def tell(self, words: Wording) -> str:
        return f"Request: {self.asked.fact.tell(words)}"


class Settle(Action):
    positional = ("entry", "reason")

    entry: EntryNumber
    """The request's entry."""
    reason: Text | None = None
    """A word for the player."""

    def pending(self, history: History) -> Fact:
        entry = history.timeline.entry(self.entry)
        if not isinstance(entry.fact, Requested):
            raise refusal("invalid", f"Entry {self.entry} is not a request.")
        if self.entry not in history.state.requests:
            raise refusal(
                "duplicate", f"Request {self.entry} has already been {'struck' if entry.struck else 'settled'}."
            )
        return entry.fact.asked.fact


class Settled(Fact, frozen=True, kw_only=True):
    amendable: ClassVar[bool] = False
    can_be_late: ClassVar[bool] = False
    entry: int
    reason: str | None = None

    def check(self, state: AnyState) -> Problems:
        if self.entry not in state.requests:
            yield lapses("duplicate", f"Request {self.entry} is not pending.")

    def apply(self, state: AnyState, out: Journal) -> None:
        del state.requests[self.entry]

    def lapse(self, state: AnyState) -> None:
        state.requests.pop(self.entry, None)


class Approve(Settle):
    """Approve a player's request. It is checked again, and takes effect now at today's price."""

    verb = "approve"
    group = LOG
    reviewed = True
    example = "approve 12"

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        asked, state = self.pending(history), history.state_before(None)
        action = find_action(state.game, asked.verb)
        fact = read(action, action.recall(asked, state), state).checked(state, rng)
        return Draft(self.record(state, asked=Enclosed(fact)), details=fact.details(state))


class Approved(Settled, frozen=True, kw_only=True):
    verb: ClassVar[str] = "approve"
    asked: Enclosed

    def check(self, state: AnyState) -> Problems:
        yield from super().check(state)
        yield from self.asked.fact.check(state)

    def apply(self, state: AnyState, out: Journal) -> None:
        super().apply(state, out)
        self.asked.fact.apply(state, out)

    def affects(self) -> Iterable[str] | None:
        return self.asked.fact.affects()

    def about(self) -> str | None:
        return self.asked.fact.about()

    def inner(self) -> Fact:
        return self.asked.fact

    def tell(self, words: Wording) -> str:
        return f"Approved: {self.asked.fact.tell(words)}" + (f" ({self.reason})" if self.reason else "")


class Decline(Settle):
    """Decline a player's request."""

    verb = "decline"
    group = LOG
    reviewed = True
    example = 'decline 12 "Not until you find a teacher"'

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        self.pending(history)
        return super().draft(history, rng)


class Declined(Settled, frozen=True, kw_only=True):
    verb: ClassVar[str] = "decline"

    def tell(self, words: Wording) -> str:
        return f"Request {self.entry} is declined" + (f": {self.reason}" if self.reason else "")
