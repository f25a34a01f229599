"""What a player has asked for and the GM has yet to settle."""

from collections.abc import Iterable
from random import Random
from typing import ClassVar, Literal

from hardwon.core.action import LOG, Action, Draft, find_action
from hardwon.core.dice import NO_DICE, Diced
from hardwon.core.fact import Enclosed, Fact
from hardwon.core.fields import EntryNumber, Text, read
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.names import fold
from hardwon.core.refusal import Problems, lapses, refusal
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording

Settlement = Literal["approved", "declined", "withdrawn"]


class Requested(Fact, frozen=True, kw_only=True):
    """It changes no sheet and holds no points."""

    verb: ClassVar[str] = "request"
    amendable: ClassVar[bool] = False
    asked: Enclosed
    session: int | None = None  # the ended session in which it happened, and where it will take effect

    def inner(self) -> Fact:
        return self.asked.fact

    def check(self, state: AnyState) -> Problems:
        for character in self.inner().named() if self.inner().newcomer_name() is None else ():
            state.characters[character]  # so that the `add` that it rests on can't be struck
        yield from ()

    def apply(self, state: AnyState, out: Journal) -> None:
        state.requests[out.entry] = self.asked.fact

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return ()

    def tell(self, words: Wording) -> str:
        return f"Request{f' for session {self.session}' if self.session else ''}: {self.asked.fact.tell(words)}"


class Settle(Action):
    group = LOG
    reviewed = True
    positional = ("entry", "reason")

    entry: EntryNumber
    """The request's entry."""
    reason: Text | None = None
    """A word for the player."""

    def pending(self, history: History) -> Requested:
        entry = history.timeline.entry(self.entry)
        if not isinstance(entry.fact, Requested):
            raise refusal("invalid", f"Entry {self.entry} is not a request.")
        if self.entry not in history.state.requests:
            fate = "struck" if entry.struck else history.state.notes.get(self.entry, "settled")
            raise refusal("duplicate", f"Request {self.entry} has already been {fate}.")
        return entry.fact

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        self.pending(history)
        return super().draft(history, rng)


class Settled(Fact, frozen=True, kw_only=True):
    amendable: ClassVar[bool] = False
    can_be_late: ClassVar[bool] = False
    settlement: ClassVar[Settlement]
    entry: int
    reason: str | None = None

    def check(self, state: AnyState) -> Problems:
        if self.entry not in state.requests:
            yield lapses("duplicate", f"Request {self.entry} is not pending.")

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return ()

    def apply(self, state: AnyState, out: Journal) -> None:
        self.lapse(state)

    def lapse(self, state: AnyState) -> None:
        if state.requests.pop(self.entry, None) is not None:
            state.note(self.entry, self.settlement)

    def tell(self, words: Wording) -> str:
        return f"Request {self.entry} is {self.settlement}" + (f" ({self.reason})" if self.reason else "")


class Approve(Settle):
    """Approve a player's request. It is checked again, and takes effect now at today's price."""

    verb = "approve"
    example = "approve 12"
    priced = True

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        request, now = self.pending(history), history.state
        before = now.session_numbered(request.session).end if request.session else None
        asked, then = request.inner(), history.state_before(before)
        action = find_action(then.game, asked.verb)
        kept = asked.dice if isinstance(asked, Diced) else NO_DICE
        fact = read(action, action.amended(asked, {}, then, now), now).checked(then, rng, kept)
        return Draft(self.record(now, asked=Enclosed(fact)), before, history.details(fact, then))


class Approved(Settled, frozen=True, kw_only=True):
    verb: ClassVar[str] = "approve"
    settlement: ClassVar[Settlement] = "approved"
    asked: Enclosed

    def inner(self) -> Fact:
        return self.asked.fact

    def check(self, state: AnyState) -> Problems:
        yield from super().check(state)
        yield from self.asked.fact.check(state)

    def apply(self, state: AnyState, out: Journal) -> None:
        super().apply(state, out)
        self.asked.fact.apply(state, out)

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return self.asked.fact.affects(state)

    def about(self) -> str | None:
        return self.asked.fact.about()

    def tell(self, words: Wording) -> str:
        return f"Approved: {self.asked.fact.tell(words)}" + (f" ({self.reason})" if self.reason else "")


class Decline(Settle):
    """Decline a player's request."""

    verb = "decline"
    example = 'decline 12 "Not until you find a teacher"'


class Declined(Settled, frozen=True, kw_only=True):
    verb: ClassVar[str] = "decline"
    settlement: ClassVar[Settlement] = "declined"


class Withdraw(Settle):
    """Take back a request of your own that still waits."""

    verb = "withdraw"
    example = "withdraw 12"
    who = "player"

    reason: Text | None = None
    """A word for the GM."""

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        entry = history.timeline.entry(self.entry)
        if isinstance(entry.fact, Requested) and fold(entry.author or "") != fold(history.state.author or ""):
            raise refusal("not-allowed", f"Request {self.entry} is someone else's. Only they can withdraw it.")
        return super().draft(history, rng)


class Withdrawn(Settled, frozen=True, kw_only=True):
    verb: ClassVar[str] = "withdraw"
    settlement: ClassVar[Settlement] = "withdrawn"
