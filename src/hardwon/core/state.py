"""A campaign as its log has made it so far."""

import copy
from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any, Generic, NoReturn, TypeVar

from msgspec import Struct, structs

from hardwon.core.character import Character, added_in
from hardwon.core.journal import Accepted, FindingKey
from hardwon.core.kinds import Kind
from hardwon.core.names import fold, listing, look_up, pick, unknown
from hardwon.core.refusal import Problems, Reason, Refused, lapses, refusal
from hardwon.core.rulebook import Rulebook
from hardwon.core.rules import Rules
from hardwon.core.session import MAIN, Session, table_key
from hardwon.core.traits import Trait, TraitRef

if TYPE_CHECKING:
    from hardwon.core.fact import Fact
    from hardwon.core.game import AnyGame


class Party(Struct, kw_only=True):
    """What a game keeps for the whole table. Its fields are flat, like a character's."""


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
        self.names: dict[str, str] = {}  # each character's id, by its folded name
        self.open: dict[str, Session] = {}  # by table key
        self.ended: tuple[Session, ...] = ()
        self.latest_session = 0  # the number of the one that started last
        self.has_tables = False  # whether any session has named a table
        self.spending_open: bool = rulebook.game.spending_starts_open
        self.known: dict[str, Trait] = {}  # unlisted traits that the campaign has met
        self.requests: dict[int, Fact] = {}
        # These three are replaced and never changed, so copies share them.
        self.own_spending: Mapping[str, bool] = {}  # for those whose named table has set it apart
        self.dismissed: Mapping[FindingKey, Accepted] = {}
        self.notes: Mapping[int, Any] = {}  # by entry, what replay learned that its text needs
        # A copy shares its characters with the state that it came from, until it is about to change them.
        self.unshared: set[str] = set()
        self.stamp, self.copied_from = object(), object()
        self._by_player: dict[str, list[str]] | None = None  # made when it is needed, and shared until outdated
        # Of the entry being decided:
        self.upcoming = 0
        self.author: str | None = None

    def copy(self, only: Iterable[str] | None = None) -> "State[R, C, P]":
        """A state to change freely. With `only`, the other characters are shared and must be left alone."""
        twin = copy.copy(self)
        twin.characters, twin.party = Roster(self.characters), copied(self.party)
        twin.names, twin.open = self.names.copy(), self.open.copy()
        twin.known, twin.requests = self.known.copy(), self.requests.copy()
        twin.unshared, twin.stamp, twin.copied_from = set(), object(), self.stamp
        twin.unshare(self.characters if only is None else only)
        return twin

    def unshare(self, characters: Iterable[str]) -> None:
        """Make these characters this state's own, so that they can be changed."""
        for character in characters:
            if character not in self.unshared and character in self.characters:
                self.characters[character] = copied(self.characters[character])
                self.unshared.add(character)

    def changed_since(self, old: "AnyState") -> list[str]:
        """The characters that the two states don't share, in the order that they were added."""
        if self.copied_from is old.stamp:
            return sorted(self.unshared, key=added_in)
        both = {**old.characters, **self.characters}
        return [each for each in both if old.characters.get(each) is not self.characters.get(each)]

    def note(self, entry: int, value: object) -> None:
        self.notes = {**self.notes, entry: value}

    # Characters

    def new_character(self, character: str, name: str, player: str | None = None) -> C:
        """One with the traits that everybody has, and no place in the campaign yet."""
        new: C = self.game.character_type(id=character, name=name, player=player)
        for trait in self.rulebook.innate:
            kind = self.kind(trait)
            kind.set(self, new, trait, kind.level(new, trait))
        return new

    def add(self, character: C) -> None:
        self.characters[character.id] = character
        self.unshared.add(character.id)
        self.names.setdefault(fold(character.name), character.id)
        self._by_player = None

    def assign(self, character: C, player: str | None) -> None:
        character.player, self._by_player = player, None

    def rename(self, character: C, name: str) -> None:
        character.name = name
        self.names = {fold(each.name): each.id for each in reversed(self.characters.values())}

    def named(self, name: str) -> C | None:
        return self.characters.get(name) or self.characters.get(self.names.get(fold(name), ""))

    def find(self, name: str) -> C:
        """The character with this name or id."""
        if character := self.named(name):
            return character
        raise unknown("character", name, (character.name for character in self.characters.values()))

    def in_play(self) -> list[C]:
        return [character for character in self.characters.values() if character.status != "retired"]

    def played_by(self, player: str | None) -> list[C]:
        """A player's characters that are in play."""
        if not player:
            return []
        if self._by_player is None:
            self._by_player = {}
            for each in self.characters.values():
                self._by_player.setdefault(fold(each.player or ""), []).append(each.id)
        theirs = (self.characters[character] for character in self._by_player.get(fold(player), ()))
        return [character for character in theirs if character.status != "retired"]

    # Sessions

    def present(self, session: Session | None = None) -> list[C]:
        """Those who sit at this session, or at any open one."""
        sessions = self.open.values() if session is None else (session,)
        return [self.characters[character] for each in sessions for character in each.present]

    def is_present(self, character: str) -> bool:
        return character in self.characters and self.characters[character].table is not None

    def session_of(self, character: Character) -> Session | None:
        """The open session that a character sits at."""
        return None if character.table is None else self.open[character.table]

    def in_session(self, character: Character) -> bool:
        """Whether it is not "between sessions" for a character. The main table's session counts for everyone."""
        return character.table is not None or MAIN in self.open

    def may_spend(self, character: Character) -> bool:
        return self.own_spending.get(character.id, self.spending_open)

    def set_spending(self, is_open: bool) -> None:
        """For everyone, but for those whom a named table's session holds apart."""
        seated = (each for each in self.own_spending if self.characters[each].table not in (None, MAIN))
        self.spending_open, self.own_spending = is_open, {each: self.own_spending[each] for each in seated}

    def set_spending_at(self, session: Session, is_open: bool) -> None:
        if session.is_main:
            self.set_spending(is_open)
        else:
            self.own_spending = {**self.own_spending, **dict.fromkeys(session.present, is_open)}

    def sessions(self) -> list[Session]:
        """Every session, in the order that they started."""
        return sorted((*self.ended, *self.open.values()), key=lambda session: session.start)

    def session_numbered(self, number: int) -> Session:
        for session in (*self.open.values(), *reversed(self.ended)):
            if session.number == number:
                return session
        latest = f"The latest is session {self.latest_session}." if self.latest_session else "None has started yet."
        raise refusal("unknown", f"There is no session {number}. {latest}")

    def session_meant(self, table: str | None) -> Session | None:
        """The open session at a table: by default the author's own, or else the main one. None between sessions."""
        if table is not None and (session := self.open.get(table_key(table))):
            return session
        tables = listing((each.table for each in self.open.values()), "or")
        if table is not None:
            offer = f" Choose {tables}." if self.open else ""
            raise refusal("wrong-time", f"No session is open at the table {table}.{offer}")
        own = [each for each in self.open.values() if fold(each.gm or "") == fold(self.author or "")]
        meant = own or [each for each in self.open.values() if each.is_main]
        if self.open and len(meant) != 1:
            raise refusal("invalid", f"Say which table this is for: {tables}.")
        return meant[0] if meant else None

    def update_session(self, session: Session, **changes: Any) -> Session:
        changed = self.open[session.key] = structs.replace(session, **changes)
        return changed

    def absence(self, character: Character) -> Problems:
        """Why this character can't act in a session now."""
        if not self.open:
            yield lapses("wrong-time", "No session is open. The GM starts one.")
        elif character.status == "retired":
            yield from character.retirement()
        elif character.table is None:
            where = f"session {self.open[MAIN].number}" if list(self.open) == [MAIN] else "any open session"
            yield lapses("wrong-time", f"{character.name} is not in {where}. The GM can have them attend.")

    # Traits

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
        if trait := self.trait(character, key) or next(listed, None):
            return trait
        trait = self.game.recognised(self, name)
        return trait and (self.trait(character, trait.id) or trait)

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
            if kind and look_up(dict.fromkeys(self.rules.accounts, True), name):
                raise refusal("invalid", f"{name} is an account in this campaign, so no trait can have that name.")
            if kind is None:
                if mistake := self.game.unknown_trait(self, name):
                    raise refusal("unknown", mistake)
                advice = f"If it is new, give its kind: {listing(self.rulebook.kinds, 'or')}."
                names = (*(trait.name for trait in self.traits(character)), *self.game.recognised_names(self))
                raise unknown("trait", name, names, advice)
            return Trait(fold(name), name, kind, self.rulebook.kinds[kind].define(self, name, facts or {}))
        if not facts:
            return trait
        wanted = {**trait.facts, **facts, **(listed.facts if listed else {})}
        defined = {**trait.facts, **self.kind(trait).define(self, trait.name, wanted)}
        return Trait(trait.id, trait.name, trait.kind, defined, trait.aliases)


AnyState = State[Any, Any, Any]
