"""A campaign as its log has made it so far."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from msgspec import Struct

from hardwon.core.character import Character
from hardwon.core.journal import Accepted, FindingKey
from hardwon.core.kinds import Kind
from hardwon.core.names import fold, listing, pick, unknown
from hardwon.core.points import Points
from hardwon.core.refusal import Problems, Reason, Refused, lapses, refusal
from hardwon.core.rulebook import Rulebook
from hardwon.core.rules import Rules
from hardwon.core.traits import Trait, TraitRef

if TYPE_CHECKING:
    from hardwon.core.fact import Fact
    from hardwon.core.game import AnyGame


class Party(Struct, kw_only=True):
    """What a game keeps for the whole table. Its fields are flat, like a character's."""


class Seat(Struct):
    """What one character has for one session."""

    meters: dict[str, int] = {}
    tally: dict[str, Points] = {}  # whatever a game counts, or allows once, in a session


class Session(Struct):
    number: int = 0
    open: bool = False
    seats: dict[str, Seat] = {}


S = TypeVar("S", bound=Struct)
R = TypeVar("R", bound=Rules)
C = TypeVar("C", bound=Character)
P = TypeVar("P", bound=Party)


def copied(struct: S) -> S:
    """A copy that shares nothing mutable, given that the struct's containers are flat."""
    twin = copy.copy(struct)
    for field in struct.__struct_fields__:
        if type(value := getattr(struct, field)) in (dict, set, list):
            setattr(twin, field, value.copy())
    return twin


class NotYetAdded(Refused):
    """A fact names a character that the log hasn't added at that point."""

    def __init__(self, character: str) -> None:
        super().__init__(Reason("unknown", "That character has not been added at this point of the log."))
        self.character = character


class Roster(dict[str, C]):
    def __missing__(self, character: str) -> NoReturn:
        raise NotYetAdded(character)


class State(Generic[R, C, P]):
    def __init__(self, rulebook: Rulebook) -> None:
        self.game: AnyGame = rulebook.game
        self.rulebook = rulebook
        self.rules: R = rulebook.rules
        self.characters: Roster[C] = Roster()
        self.party: P = rulebook.game.party_type()
        self.session = Session()
        self.spending_open: bool = rulebook.game.spending_starts_open
        self.known: dict[str, Trait] = {}  # unlisted traits that the campaign has met
        self.requests: dict[int, Fact] = {}
        self.dismissed: Mapping[FindingKey, Accepted] = {}  # replaced, never changed
        self.upcoming = 0  # the number of the entry being decided

    def copy(self, only: Iterable[str] | None = None) -> "State[R, C, P]":
        """A state to change freely. With `only`, the other characters are shared and must be left alone."""
        twin = copy.copy(self)
        twin.characters = Roster(self.characters)
        twin.party, twin.session = copied(self.party), copied(self.session)
        twin.known, twin.requests = self.known.copy(), self.requests.copy()
        for character in self.characters if only is None else only:
            if character in self.characters:
                twin.characters[character] = copied(self.characters[character])
            if character in self.session.seats:
                twin.session.seats[character] = copied(self.session.seats[character])
        return twin

    def named(self, name: str) -> C | None:
        if name in self.characters:
            return self.characters[name]
        key = fold(name)
        return next((character for character in self.characters.values() if fold(character.name) == key), None)

    def find(self, name: str) -> C:
        """The character with this name or id."""
        if character := self.named(name):
            return character
        raise unknown("character", name, (character.name for character in self.characters.values()))

    def in_play(self) -> list[C]:
        return [character for character in self.characters.values() if character.status != "retired"]

    def played_by(self, player: str | None) -> list[C]:
        """A player's characters that are in play."""
        if player is None:
            return []
        spellings = {
            name for name in {each.player for each in self.characters.values()} if name and fold(name) == fold(player)
        }
        return [each for each in self.characters.values() if each.player in spellings and each.status != "retired"]

    def present(self) -> list[C]:
        return [self.characters[character] for character in self.session.seats] if self.session.open else []

    def is_present(self, character: str) -> bool:
        return self.session.open and character in self.session.seats

    def seat(self, character: Character) -> Seat:
        return self.session.seats[character.id]

    def absence(self, character: Character) -> Problems:
        """Why this character can't act in a session now."""
        if not self.session.open:
            yield lapses("wrong-time", "No session is open. Start one first.")
        elif character.status == "retired":
            yield from character.retirement()
        elif character.id not in self.session.seats:
            yield lapses("wrong-time", f"{character.name} is not in session {self.session.number}. Use attend first.")

    def kind(self, trait: Trait) -> Kind:
        return self.rulebook.kinds[trait.kind]

    def level(self, character: Character, trait: Trait) -> int:
        return self.rulebook.kinds[trait.kind].level(character, trait)

    def trait(self, character: Character, ref: TraitRef) -> Trait | None:
        """The trait that a fact names, in the character's own version. None if the rules no longer have it."""
        if isinstance(ref, str):
            return character.own.get(ref) or self.rulebook.listed.get(ref) or self.known.get(ref)
        return character.own.get(ref.id) or (ref if ref.kind in self.rulebook.kinds else None)

    def held(self, character: Character, ref: TraitRef) -> Trait:
        """Like `trait`, where a check or the character's own sheet vouches for it."""
        trait = self.trait(character, ref)
        assert trait is not None
        return trait

    def traits(self, character: Character) -> Iterator[Trait]:
        """Every trait that this character has, or could name."""
        # The listed ones twice: first for their order, then to win over a known trait of the same id.
        return iter({**self.rulebook.listed, **self.known, **self.rulebook.listed, **character.own}.values())

    def ref(self, trait: Trait) -> TraitRef:
        return trait.id if self.rulebook.listed.get(trait.id) == trait else trait

    def meet(self, trait: Trait) -> None:
        """From now on the campaign knows this trait by name."""
        if trait.id not in self.known and trait.id not in self.rulebook.listed:
            self.known[trait.id] = self.kind(trait).shared(trait)

    def give(self, character: Character, trait: Trait) -> None:
        """Make this version of a trait the character's own."""
        self.meet(trait)
        if self.rulebook.listed.get(trait.id) != trait:
            character.own[trait.id] = trait

    def lookup(self, character: Character, name: str) -> Trait | None:
        """The trait that someone means by a name. What the character has comes before any list."""
        key = fold(name)
        if key in character.levels:
            return self.trait(character, key)
        own = [trait for trait in character.own.values() if trait.answers_to(key)]
        own = [trait for trait in own if fold(trait.name) == key] or own
        if len(own) > 1:
            raise refusal("invalid", f'"{name}" could mean {listing((trait.name for trait in own), "or")}. Say which.')
        if own:
            return own[0]
        listed = (trait for trait in self.rulebook.listed.values() if trait.answers_to(key))
        return self.trait(character, key) or next(listed, None)

    def resolve(
        self, character: Character, name: str, kind: str | None = None, facts: Mapping[str, Any] | None = None
    ) -> Trait:
        """The trait that an action means. An unheard-of name needs its kind, so that a typo creates nothing."""
        kind = kind and pick(kind, self.rulebook.kinds, "a kind of trait in this game")
        trait = self.lookup(character, name)
        listed = trait and self.rulebook.listed.get(trait.id)
        if trait and kind and kind != trait.kind and not listed:
            if trait.id in character.own:
                raise refusal("invalid", f"{character.name}'s {trait.name} is of the kind {trait.kind}, not {kind}.")
            trait = None
        if trait is None:
            if kind is None:
                advice = f"If it is new, give its kind: {listing(self.rulebook.kinds, 'or')}."
                raise unknown("trait", name, (trait.name for trait in self.traits(character)), advice)
            return Trait(fold(name), name, kind, self.rulebook.kinds[kind].define(self, name, facts or {}))
        if not facts:
            return trait
        wanted = {**trait.facts, **facts, **(listed.facts if listed else {})}
        defined = {**trait.facts, **self.kind(trait).define(self, trait.name, wanted)}
        return Trait(trait.id, trait.name, trait.kind, defined, trait.aliases)


AnyState = State[Any, Any, Any]
