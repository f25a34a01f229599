"""What a form's fields offer to choose from: characters, traits, levels and the rules' own lists."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from hardwon.core.action import Action
from hardwon.core.character import Character
from hardwon.core.field_specs import FieldSpec
from hardwon.core.kinds import Kind, Ranked, Rated
from hardwon.core.names import fold, listing
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.ledger.access import Access, Person
from hardwon.ledger.views import sheets
from hardwon.ledger.views.labels import plural, words

Groups = dict[str, dict[str, str]]  # headings, each with its values and their labels

FEW = 10  # characters. Among more, nobody is chosen by default and names are found by typing
MOST_LISTED = 200  # characters in one list to pick from
_MOST_NAMED = 3  # kinds of trait in one label
_CLOSED = ("kind", "meter", "outcome")


@dataclass(frozen=True)
class Picker:
    """What one field offers. Without options it is a box to type in."""

    groups: Groups = field(default_factory=dict)
    closed: bool = False  # nothing but these options is accepted
    blank: str = ""  # what choosing none of them means

    @cached_property
    def options(self) -> dict[str, str]:
        return {value: label for group in self.groups.values() for value, label in group.items()}


@dataclass(frozen=True)
class KindView:
    name: str
    facts: tuple[str, ...]  # the fields that describe a new trait of this kind
    starting_fields: tuple[str, ...]  # what else a new character may give for one
    levels: list[str]  # empty where levels are numbers, or there are none
    has_levels: bool
    holds_marks: bool
    innate: bool
    listed: list[str]


class Pickers:
    """One form's pickers. Each is made when it is drawn, so that a small form costs little in a large campaign."""

    def __init__(
        self, state: AnyState, person: Person, action: type[Action] = Action, about: Character | None = None
    ) -> None:
        """`about` is the character whose own traits are offered first."""
        self._state, self._person, self._action, self._about = state, person, action, about
        self.choices = action.choices(state)

    def of(self, spec: FieldSpec, choices: Mapping[str, str] | None = None) -> Picker:
        """The picker of a field. `choices` replace those that the field would have."""
        if spec.role == "account":
            return Picker({"": _as_they_are(self._state.rules.accounts)}, True, self._state.rules.currency)
        if spec.role == "table":
            return Picker({"": {each.table: each.table for each in self._state.open.values()}}, closed=True)
        closed = bool(spec.choices) or spec.role == "character" or spec.name in _CLOSED
        if choices is None and spec.choices:
            choices = _as_they_are(spec.choices)
        if choices is not None:
            return Picker({"": {key: words(text) if text == key else text for key, text in choices.items()}}, closed)
        if spec.role == "character":
            # A named field other than `character` is about someone else, such as a buddy or a teacher.
            characters = self.own if spec.name in ("character", "") else _names(_in_play(self._state))
            return Picker({"": characters} if len(characters) <= MOST_LISTED else {}, closed)
        if spec.role == "level":
            ladders = {tuple(kind.levels): kind.name for kind in self.kinds.values() if kind.levels}
            return Picker({words(plural(kind)): _as_they_are(levels) for levels, kind in ladders.items()})
        return Picker(self._traits, bool(self._action.trait_kind)) if spec.role == "trait" else Picker()

    @cached_property
    def own(self) -> dict[str, str]:
        """The characters in play that this person acts for, by id."""
        return _names(_acted_for(self._state, self._person))

    @cached_property
    def are_many(self) -> bool:
        return any(islice(_acted_for(self._state, self._person), FEW, None))

    @cached_property
    def free(self) -> dict[str, str]:
        """Those of `own` that sit at no session."""
        return _names(each for each in _acted_for(self._state, self._person) if each.table is None)

    def id_of(self, character: object) -> object:
        """The id of a character that is given by name or by id. Anything else comes back as it is."""
        found = isinstance(character, str) and self._state.named(character)
        return found.id if found else character

    def name_of(self, character: object) -> str:
        found = self._state.characters.get(str(character))
        return found.name if found else str(character)

    def named(self, chosen: Iterable[object]) -> dict[str, str]:
        """These characters' names by id. What is no character's name or id stands for itself."""
        return {str(self.id_of(each)): self.name_of(self.id_of(each)) for each in chosen}

    @cached_property
    def kinds(self) -> dict[str, KindView]:
        return {name: _kind(self._state, kind) for name, kind in self._state.rulebook.kinds.items()}

    @cached_property
    def recognised(self) -> list[str]:
        """The unlisted traits that their name alone describes."""
        return sorted(self._state.game.recognised_names(self._state))

    def missing_facts(self, name: str, given: Mapping[str, object]) -> list[str]:
        """The facts that a trait's kind asks for and that aren't given, if nobody knows a trait of this name."""
        kind = self._state.rulebook.kinds.get(str(given.get("kind")))
        missing = [fact for fact in kind.asked_facts if not given.get(fact)] if kind else []
        return missing if missing and not self._state.lookup(self._character, name) else []

    def is_always_priced(self, kind: object) -> bool:
        """Whether the rules price every new trait of this kind, or without one of any kind."""
        state = self._state
        kinds = [each for name, each in state.rulebook.kinds.items() if kind in (None, name)]
        open_ended = (each for each in kinds if each.judged and not each.never_sold)
        return all(
            each.price(state, self._character, Trait.named("?", each.name), each.start + 1) is not None
            for each in open_ended
        )

    @cached_property
    def _character(self) -> Character:
        return self._about or self._state.new_character("", "")

    @cached_property
    def ratings(self) -> dict[str, object]:
        """The traits that a stat line asks about, with the character's own levels."""
        state, about = self._state, self._about
        rated = (trait for trait in state.rulebook.listed.values() if isinstance(state.kind(trait), Rated))
        return {trait.name: about and state.kind(trait).label(state.level(about, trait)) for trait in rated}

    @property
    def trait_title(self) -> str:
        """What the game calls the traits that the action is for, if a few words say it."""
        return words(listing(self._trait_kinds, "or")) if 0 < len(self._trait_kinds) <= _MOST_NAMED else "Trait"

    @property
    def _trait_kinds(self) -> list[str]:
        only = self._action.trait_kind
        return [only] if only else list(self.choices.get("kind") or self._state.rulebook.kinds)

    @cached_property
    def _traits(self) -> Groups:
        state, only, kinds = self._state, self._action.trait_kind, self._trait_kinds
        shown = sheets.shown_traits(state, self._about, sees_marks=False) if self._about else []
        groups = {"On the sheet": [trait.name for trait in shown if trait.kind in kinds]}
        for kind in () if only and self._about else kinds:
            names = {trait.name for trait in {**state.known, **state.rulebook.listed}.values() if trait.kind == kind}
            groups[words(plural(kind))] = sorted(names.difference(groups["On the sheet"]))
        if not only:
            groups["Others"] = sorted(set(self.recognised).difference(*groups.values()))
        return {heading: _as_they_are(names) for heading, names in groups.items() if names}


def matching(access: Access, typed: str) -> dict[str, str]:
    """The characters in play with a word of their own or their player's name that begins as typed."""
    start = f" {fold(typed)}"
    with access.reading() as history:
        own = list(_acted_for(history.state, access.person))
    found = [each for each in own if start in f" {fold(each.name)} {fold(each.player or '')}"]
    found.sort(key=lambda each: (not f" {fold(each.name)}".startswith(start), fold(each.name)))
    return {each.id: f"{each.name} ({each.player})" if each.player else each.name for each in found[:FEW]}


def _in_play(state: AnyState) -> Iterator[Character]:
    return (each for each in state.characters.values() if each.status != "retired")


def _acted_for(state: AnyState, person: Person) -> Iterable[Character]:
    return _in_play(state) if person.is_gm(state) else state.played_by(person.name)


def _names(characters: Iterable[Character]) -> dict[str, str]:
    return {each.id: each.name for each in characters}


def _as_they_are(names: Iterable[str]) -> dict[str, str]:
    return {name: name for name in names}


def _kind(state: AnyState, kind: Kind) -> KindView:
    return KindView(
        name=kind.name,
        facts=kind.facts,
        starting_fields=kind.starting_fields,
        levels=kind.levels if isinstance(kind, Ranked) else [],
        has_levels=isinstance(kind, Rated),
        holds_marks=bool(kind.most_marks),
        innate=kind.innate,
        listed=[trait.name for trait in state.rulebook.listed.values() if trait.kind == kind.name],
    )
