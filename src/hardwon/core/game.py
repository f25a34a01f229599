"""What a game gives the core."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic

from hardwon.core.character import Character
from hardwon.core.die import Die
from hardwon.core.display import DetailTable, HeldPoints, Progress, SheetFile, Training
from hardwon.core.fact import Fact, Purchase
from hardwon.core.fields import Model
from hardwon.core.journal import Finding, Journal
from hardwon.core.kinds import Kind
from hardwon.core.points import Points, show_points
from hardwon.core.pools import BALANCE, Pool, account_pool
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, refuses_new
from hardwon.core.session import Session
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
    asks: tuple[str, ...] = ()  # further fields to ask the buyer for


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
    corrected_rulings: tuple[str, ...] = ()  # what adopting edition 2 changes in this game, a sentence each
    hides_marks = False
    spending_starts_open = True
    sheet_file: SheetFile | None = None
    training: Training | None = None

    @property
    def quote_verb(self) -> str | None:
        return self.training.verb if self.training else None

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

    def recognised(self, state: State[R, C, P], name: str) -> Trait | None:
        """An unlisted trait that its name alone describes. It needs no kind, and is in no list until it is met."""
        return None

    def recognised_names(self, state: State[R, C, P]) -> Iterable[str]:
        """The names that `recognised` knows, for suggestions."""
        return ()

    def unknown_trait(self, state: State[R, C, P], name: str) -> str | None:
        """Why a name that people take for a trait is none, in place of the advice to give its kind."""
        return None

    def meters(self, rules: R) -> dict[str, int]:
        """What each character starts a session with."""
        return {}

    def rolls_teach(self, rules: R) -> bool:
        """Whether a roll can earn anything. Where none can, no door offers to record one."""
        return True

    def has_points(self, rules: R) -> bool:
        """False where characters grow by their marks alone, so that no door offers points."""
        return True

    # Sessions

    def session_started(self, state: State[R, C, P], session: Session, out: Journal) -> None:
        """Runs once everyone present has arrived. It may change those present, and the party."""

    def arrival_dice(self, state: State[R, C, P], character: C) -> Iterable[Die]:
        return ()

    def arrive(self, state: State[R, C, P], character: C, dice: Mapping[str, int], out: Journal) -> None:
        """A character takes its seat, at the start or late. It is still in creation if this is its first session."""

    # Points

    def pools(self, state: State[R, C, P], character: C) -> Iterable[HeldPoints]:
        """The points that a character holds besides its balance and its accounts."""
        return ()

    def paying_pools(self, character: C, trait: Trait | None) -> Sequence[Pool]:
        """The pools that pay for this trait, or for anything else (None), in order. Only the last can go below 0."""
        return (BALANCE,)

    def earn(
        self, state: State[R, C, P], character: C, amount: Points, why: str, out: Journal, subject: str | None = None
    ) -> None:
        post(character, amount, why, out, BALANCE, subject, "earned")

    def funds(self, state: State[R, C, P], character: C, trait: Trait | None) -> Points:
        """What the character can put toward this trait, or toward anything else (None)."""
        *first, last = map(character.held, self.paying_pools(character, trait))
        return sum(first) + max(0, last) if any(first) else last

    def shortfall(self, state: State[R, C, P], character: C, trait: Trait | None, price: Points, what: str) -> Problems:
        funds = self.funds(state, character, trait)
        if price and price > funds:
            cost = f"{show_points(price)} {state.rules.currency}"
            yield refuses_new("cannot-afford", f"{what} costs {cost} and {character.name} has {show_points(funds)}.")

    def pay(
        self, state: State[R, C, P], character: C, trait: Trait | None, price: Points, why: str, out: Journal
    ) -> None:
        *first, last = self.paying_pools(character, trait)
        subject, rest = trait.id if trait else None, price
        for pool in first:
            if share := min(rest, character.held(pool)):
                post(character, -share, why, out, pool, subject, "spent")
                rest -= share
        if rest or not price:
            post(character, -rest, why, out, last, subject, "spent")

    # Sheets

    def also_shown(self, state: State[R, C, P], character: C) -> Iterable[str]:
        """The ids of traits that belong on the sheet though the character has no level in them."""
        return ()

    def derived(self, state: State[R, C, P], character: C) -> dict[str, Any]:
        return {}

    def figure_words(self, key: str, value: Any) -> str | None:
        """A value of `derived` in words, where its parts alone would read badly."""
        return None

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
        """The ways to learn a trait that are worth comparing: each a label, and fields of `training`."""
        return ()

    def findings(self, state: State[R, C, P], character: C) -> Iterator[Finding]:
        """The findings that last as long as something is so."""
        if character.balance < 0:
            yield overdrawn(character, BALANCE, state.rules.currency)
        for name in state.rules.accounts if character.pools else ():
            if character.held(account_pool(name)) < 0:
                yield overdrawn(character, account_pool(name), name, trait=name)
        for purpose, entry in character.owed:
            message = f"{character.name}'s {purpose} roll is still owed. The GM can add its die to entry {entry}."
            yield Finding("waiting", entry, character.id, message, purpose)
        for purpose, entry in character.waiting.items():
            message = f"{character.name}'s {purpose} roll waits for the next session end, or a die in entry {entry}."
            yield Finding("waiting", entry, character.id, message, purpose)

    def detail_tables(self, state: State[R, C, P], verb: str, details: Mapping[str, Any]) -> Iterable[DetailTable]:
        """How a receipt shows the `details` that are particular to this game."""
        return ()

    def listings(self, state: State[R, C, P], fact: Fact) -> dict[str, dict[str, Any]]:
        """For each unlisted thing that a fact brings in, by name, the house rules that would list it."""
        return {}

    def label(self, key: str) -> str:
        return self.labels.get(key) or key.replace("_", " ").capitalize()

    # Declarations

    @cached_property
    def facts(self) -> dict[str, type[Fact]]:
        return {each.verb: each for each in (*self.shared, *self.declarations) if issubclass(each, Fact)}


def overdrawn(character: Character, pool: Pool, unit: str, trait: str | None = None) -> Finding:
    debt = -character.held(pool)
    message = f"{character.name} is {show_points(debt)} {unit} in debt."
    return Finding("overdrawn", character.overdrawn_at.get(pool, 0), character.id, message, trait, debt=debt)


AnyGame = Game[Any, Any, Any]
