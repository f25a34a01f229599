"""Buying a step of a trait, and the window in which that is allowed."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, ClassVar

from hardwon.core.action import POINTS, Action, TraitAction, actions_of
from hardwon.core.fact import Fact, FirstNotice, Purchase, no_such_trait
from hardwon.core.fields import Level, Price
from hardwon.core.game import Offer
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.names import slug
from hardwon.core.points import Points
from hardwon.core.refusal import Problems, lapses, refusal, refuse_any, refuses_new, unmet
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording


class Buy(TraitAction):
    """Buy the next step of a trait, or a new trait."""

    verb = "buy"
    group = POINTS
    example = "buy Mara Recon"
    positional = ("character", "trait")
    who = "player"
    may_wait = True

    to: Level | None = None
    """The level that you expect to reach. Any other is refused."""
    price: Price | None = None
    """The price, where the rules list none. Only the GM may replace a listed one."""

    @classmethod
    def is_useful(cls, state: AnyState) -> bool:
        return state.rulebook.sells_traits

    @classmethod
    def choices(cls, state: AnyState) -> dict[str, dict[str, str]]:
        return {"kind": {name: name.capitalize() for name, kind in state.rulebook.kinds.items() if not kind.never_sold}}

    def decide(self, state: AnyState) -> Fact:
        character, trait = state.characters[self.character], self.find_trait(state)
        kind = state.kind(trait)
        fact = next_step(state, character, trait, self.price)
        if fact is None:
            raise refusal("invalid", f"The rules list no price for {trait.name}. Give its price.")
        had, reached = (kind.show(state, character, trait, level) for level in (fact.start, fact.to))
        if self.to is not None and (had == reached or slug(str(self.to)) != slug(str(reached))):
            step = f"it is {had} already" if had == reached else f"its next step is {reached}"
            why = "it has no levels" if reached is None else step
            stale = refuses_new("invalid", f"{character.name}'s {trait.name} can't be bought to {self.to}: {why}.")
            refuse_any([stale, *fact.check(state)])
        return fact

    def denied(self, history: History, player: str) -> Problems:
        yield from super().denied(history, player)
        if self.price is not None:
            state = history.state
            listed = next_step(state, state.characters[self.character], self.find_trait(state))
            if listed and listed.price != self.price:
                yield refuses_new("not-allowed", "Only the GM may replace a listed price.")

    def judged(self, state: AnyState) -> bool:
        return state.kind(self.find_trait(state)).judged

    @classmethod
    def recall(cls, fact: Any, state: AnyState) -> dict[str, Any]:
        fields, character = super().recall(fact, state), state.characters[fact.character]
        if trait := state.trait(character, fact.trait):
            fields["to"] = state.kind(trait).show(state, character, trait, fact.to)
            if next_step(state, character, trait):
                del fields["price"]
        return fields


def _is_sold(state: AnyState, character: Any, trait: Trait, to: int) -> bool:
    kind = state.kind(trait)
    return not kind.never_sold and not any(kind.ceiling(state, character, trait, to))


def next_step(state: AnyState, character: Any, trait: Trait, price: Points | None = None) -> "Bought | None":
    """The purchase of a trait's next level, or None if nobody has named its price."""
    kind = state.kind(trait)
    to = kind.step(state, character, trait)
    if not _is_sold(state, character, trait, to):
        price = 0  # its check refuses it, and no price is to blame
    elif price is None and (price := kind.price(state, character, trait, to)) is None:
        return None
    bought: Any = state.game.facts["buy"]
    fact: Bought = bought(
        character=character.id, trait=state.ref(trait), start=kind.level(character, trait), to=to, price=price
    )
    return fact


def purchase_offers(state: AnyState, character: Any, further: Iterable[Trait] = ()) -> Iterator[Offer]:
    for trait in (*state.traits(character), *further):
        kind = state.kind(trait)
        if (fact := next_step(state, character, trait)) and _is_sold(state, character, trait, fact.to):
            to = kind.show(state, character, trait, fact.to)
            fields = {"trait": trait.name} if to is None else {"trait": trait.name, "to": to}
            yield Offer(trait.name, trait.kind, to, fact, fields, kind.warnings(state, character, trait, fact.to))


class Bought(Purchase, frozen=True, kw_only=True):
    verb: ClassVar[str] = "buy"
    first_notice: ClassVar[FirstNotice] = "repeats"
    trait: TraitRef
    start: int
    to: int

    def check(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        if not (trait := state.trait(character, self.trait)):
            yield no_such_trait(self.trait)
            return
        kind = state.kind(trait)
        if kind.never_sold:
            yield unmet("forbidden", f"{trait.name} can't be bought. {kind.never_sold}")
            yield from self.timing_problems(state)
            return
        if (level := kind.level(character, trait)) != self.start:
            had, started = kind.words(trait.name, level), kind.words(trait.name, self.start)
            has = f"has {had}, and this step started from {started}" if had != started else f"already has {had}"
            yield lapses("requirement", f"{character.name} {has}.")
        needs = kind.requirements(state, character, trait, self.to)
        if ceiling := [*kind.ceiling(state, character, trait, self.to)]:
            # There is no such step, so it has no price and no prerequisites. It can still be the wrong moment.
            yield from (*ceiling, *(need for need in needs if need.code == "wrong-time"), *self.timing_problems(state))
            return
        yield from needs
        yield from self.spending_problems(state, trait, _step_words(state, character, trait, self.to))

    def apply(self, state: AnyState, out: Journal) -> None:
        character = state.characters[self.character]
        trait = state.held(character, self.trait)
        step = _step_words(state, character, trait, self.to)
        state.give(character, trait)
        out.notice(f"{character.name} buys {step}")
        state.game.pay(state, character, trait, self.price, f"Bought {step}", out)
        state.kind(trait).bought(state, character, trait, self.to, out)

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} buys {words.trait(self.trait, self.to)} for {words.points(self.price)}"


def _step_words(state: AnyState, character: Any, trait: Trait, to: int) -> str:
    level = state.kind(trait).show(state, character, trait, to)
    return trait.name if level is None else f"{trait.name} {level}"


def _purchases(state: AnyState) -> Iterator[type[Action]]:
    return (action for verb, action in actions_of(state.game).items() if issubclass(state.game.facts[verb], Purchase))


class Spending(Action):
    """Open or close spending. Purchases during creation ignore it."""

    verb = "spending"
    label = "Open or close spending"
    group = POINTS
    example = "spending open"
    positional = ("open",)

    open: bool
    """Whether points may be spent."""

    @classmethod
    def is_useful(cls, state: AnyState) -> bool:
        return any(action.is_useful(state) for action in _purchases(state))

    @classmethod
    def from_words(cls, words: Sequence[str]) -> dict[str, Any]:
        meanings = {"open": "true", "close": "false", "closed": "false"}
        return super().from_words([meanings.get(word.lower(), word) for word in words])


class SpendingSet(Fact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "spending"
    open: bool

    def apply(self, state: AnyState, out: Journal) -> None:
        state.set_spending(self.open)
        out.notice(f"Spending is {'open' if self.open else 'closed'}")

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return ()

    def tell(self, words: Wording) -> str:
        return f"The GM {'opens' if self.open else 'closes'} spending"
