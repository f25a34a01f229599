"""What a game gives the core."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from hardwon.core.character import Character
from hardwon.core.die import Die
from hardwon.core.fact import Fact, Purchase
from hardwon.core.fields import Model
from hardwon.core.journal import Finding, Journal
from hardwon.core.kinds import Kind
from hardwon.core.points import Points, exact, show_points
from hardwon.core.refusal import Problems, refuses_new
from hardwon.core.state import C, P, R, State
from hardwon.core.traits import Trait


@dataclass(frozen=True)
class Offer:
    """A next purchase, as the very fact that it would record and the fields that ask for it."""

    trait: str
    kind: str
    to: int | float | str | None
    fact: Purchase
    fields: dict[str, Any]
    warnings: Iterable[str] = ()


@dataclass(frozen=True)
class Progress:
    """How far a character has come toward something, for a bar on the sheet."""

    label: str
    have: Points
    need: Points
    subject: str | None = None  # the trait or derived number whose `why` explains it


@dataclass(frozen=True)
class SheetFile:
    """A character builder's file, and the action that brings it in."""

    suffix: str
    verb: str
    read: Callable[[bytes], dict[str, Any]]  # a file's bytes to the action's fields


class Game(Generic[R, C, P]):
    """One game. It holds no state: the rules in force come with each call."""

    name: str
    title: str
    rules_type: type[R]
    character_type: type[C]
    party_type: type[P]
    trait_facts: type[Model]  # what describes a trait that the campaign hasn't met
    starting_trait: type[Model] | None = None  # what `add` takes for a trait, if more than its level and facts
    shared: tuple[type[Model] | type[Fact], ...]  # the actions and facts of every game
    declarations: tuple[type[Model] | type[Fact], ...] = ()  # its own, and those that replace a shared one
    labels: Mapping[str, str] = {}  # for keys of `derived` that don't read well as they are
    bookkeeping: tuple[str, ...] = ()  # keys of `derived` that any purchase moves, and so are no news
    badges: tuple[str, ...] = ()  # keys of `derived` that go beside a character's name
    hides_marks = False
    spending_starts_open = True
    sheet_file: SheetFile | None = None
    quote_verb: str | None = None  # the action whose previews make a price list

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), ()

    def under(self, rules: R) -> "Game[R, C, P]":
        """The game as these rules make it. Its actions may depend on them, but never its facts."""
        return self

    def kinds(self, rules: R) -> Iterable[Kind]:
        """In the order of the sheet. A kind whose levels depend on another's comes after it."""
        raise NotImplementedError

    def listed(self, rules: R) -> Iterable[Trait]:
        raise NotImplementedError

    def meters(self, rules: R) -> dict[str, int]:
        """What each character starts a session with."""
        return {}

    def rolls_teach(self, rules: R) -> bool:
        """Whether a roll can earn anything. Where none can, no door offers to record one."""
        return True

    # Sessions

    def session_started(self, state: State[R, C, P], out: Journal) -> None:
        """Runs once everyone present has arrived."""

    def arrival_dice(self, state: State[R, C, P], character: C) -> Iterable[Die]:
        return ()

    def arrive(self, state: State[R, C, P], character: C, dice: Mapping[str, int], out: Journal) -> None:
        """A character takes its seat, at the start or late. It is still in creation if this is its first session."""

    # Points

    def earn(
        self, state: State[R, C, P], character: C, amount: Points, why: str, out: Journal, subject: str | None = None
    ) -> None:
        character.balance = exact(character.balance + amount)
        character.earned = exact(character.earned + amount)
        out.balance(character, amount, why, subject, "earned")

    def funds(self, state: State[R, C, P], character: C, trait: Trait | None) -> Points:
        """What the character can put toward this trait, or toward anything else (None)."""
        return character.balance

    def shortfall(self, state: State[R, C, P], character: C, trait: Trait | None, price: Points, what: str) -> Problems:
        funds = self.funds(state, character, trait)
        if price and price > funds:
            cost = f"{show_points(price)} {state.rules.currency}"
            yield refuses_new("cannot-afford", f"{what} costs {cost} and {character.name} has {show_points(funds)}.")

    def pay(
        self, state: State[R, C, P], character: C, trait: Trait | None, price: Points, why: str, out: Journal
    ) -> None:
        character.balance = exact(character.balance - price)
        character.spent = exact(character.spent + price)
        if price and character.balance < 0:
            character.overdrawn_at = out.entry
        out.balance(character, -price, why, trait.id if trait else None, "spent")

    # Sheets

    def also_shown(self, state: State[R, C, P], character: C) -> Iterable[str]:
        """The ids of traits that belong on the sheet though the character has no level in them."""
        return ()

    def derived(self, state: State[R, C, P], character: C) -> dict[str, Any]:
        return {}

    def explanations(self, state: State[R, C, P], character: C) -> dict[str, str]:
        """How each derived number is worked out, with this character's figures."""
        return {}

    def progress(self, state: State[R, C, P], character: C) -> Iterable[Progress]:
        return ()

    def party_derived(self, state: State[R, C, P]) -> dict[str, Any]:
        return {}

    def offers(self, state: State[R, C, P], character: C) -> Iterator[Offer]:
        """Each next purchase, whether or not it can be made now."""
        raise NotImplementedError

    def quotes(
        self, state: State[R, C, P], character: C, trait: str, given: Mapping[str, Any]
    ) -> Iterable[tuple[str, dict[str, Any]]]:
        """The ways to learn a trait that are worth comparing: each a label, and fields of `quote_verb`."""
        return ()

    def findings(self, state: State[R, C, P], character: C) -> Iterator[Finding]:
        """The findings that last as long as something is so."""
        if character.balance < 0:
            yield overdrawn(character, -character.balance, state.rules.currency)
        for purpose, entry in character.waiting.items():
            message = f"{character.name}'s {purpose} roll waits for the next session end, or amend entry {entry}."
            yield Finding("waiting", entry, character.id, message, purpose)

    def label(self, key: str) -> str:
        return self.labels.get(key) or key.replace("_", " ").capitalize()

    # Declarations

    @cached_property
    def facts(self) -> dict[str, type[Fact]]:
        return {each.verb: each for each in (*self.shared, *self.declarations) if issubclass(each, Fact)}


def overdrawn(character: Character, debt: Points, currency: str) -> Finding:
    message = f"{character.name} is {show_points(debt)} {currency} in debt."
    return Finding("overdrawn", character.overdrawn_at, character.id, message, debt=debt)


AnyGame = Game[Any, Any, Any]
