"""Actions: what someone asks for. One declaration makes the command, the API schema, the form and the reference."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from random import Random
from typing import Any, ClassVar, Literal

import msgspec
from pydantic import create_model

from hardwon.core.dice import NO_DICE, Diced, Totals, settle
from hardwon.core.fact import Fact
from hardwon.core.fields import CharacterName, Model, Name, TraitName, read
from hardwon.core.game import AnyGame
from hardwon.core.history import History
from hardwon.core.merge import merge
from hardwon.core.names import label_of, slug, unknown
from hardwon.core.refusal import Problems, refusal, refuse_any, refuses_new
from hardwon.core.state import AnyState
from hardwon.core.traits import ASSUMED, Trait, TraitRef

Choices = dict[str, dict[str, str]]  # a field, its values and their labels
POINTS, SESSION, CHARACTERS, LOG, RULES = "Points and traits", "The session", "Characters", "The log", "House rules"


@dataclass(frozen=True)
class Draft:
    """A checked fact, and where in the log it takes effect."""

    fact: Fact
    before: int | None = None
    details: dict[str, Any] = field(default_factory=dict)


class Action(Model):
    """Refused, or recorded as exactly one fact of the same `verb`. The docstring's first line is its help."""

    verb: ClassVar[str]
    example: ClassVar[str]  # a command line, without the program's name
    label: ClassVar[str] = ""  # its title in a menu and on its button. By default, the verb
    group: ClassVar[str] = ""  # its heading in a menu. By default, the game's title
    reviewed: ClassVar[bool] = False  # it is previewed and confirmed, as is anything with a price
    priced: ClassVar[bool] = False  # it may have a price, though its fact has no field of that name
    positional: ClassVar[Sequence[str]] = ()
    who: ClassVar[Literal["gm", "player"]] = "gm"
    askable: ClassVar[bool] = False  # a player may ask the GM for it
    gm_fields: ClassVar[tuple[str, ...]] = ()  # those that a player's form leaves out
    rare_fields: ClassVar[tuple[str, ...]] = ()  # those that a form folds away
    trait_kind: ClassVar[str] = ""  # its `trait` is one of the character's own, of this kind
    asked_fields: ClassVar[tuple[str, ...]] = ()  # optional ones that a door asks for all the same
    open_choices: ClassVar[tuple[str, ...]] = ()  # those whose `choices` are only suggestions
    is_form: ClassVar[bool] = True  # a mistake is told by the field's label, and not by its key
    decided_as_seen: ClassVar[bool] = False  # a player's is checked against their own view alone
    players_may_preview: ClassVar[bool] = False
    may_wait: ClassVar[bool] = False  # a purchase or a new character, which `approval` may hold back
    names_player: ClassVar[bool] = False  # a player who leaves `player` out means themselves

    @classmethod
    def is_useful(cls, state: AnyState) -> bool:
        """Whether the rules in force give it a point. Doors leave the others out of their menus."""
        return True

    @classmethod
    def open_to_players(cls, state: AnyState) -> bool:
        return cls.who == "player"

    @classmethod
    def needs_review(cls, state: AnyState) -> bool:
        return cls.reviewed or "price" in state.game.facts[cls.verb].__struct_fields__

    @classmethod
    def may_have_price(cls, game: AnyGame) -> bool:
        """Whether its receipt's details can have a `price`."""
        return cls.priced or "price" in game.facts[cls.verb].__struct_fields__

    @classmethod
    def choices(cls, state: AnyState) -> Choices:
        """What the rules in force offer for some fields."""
        return {}

    @classmethod
    def from_words(cls, words: Sequence[str]) -> dict[str, Any]:
        """The fields that a command's bare words stand for."""
        if len(words) > len(cls.positional):
            extra = words[len(cls.positional)]
            raise refusal("invalid", f'"{extra}" is one word too many. Put quotes around a name with spaces.')
        return dict(zip(cls.positional, words, strict=False))

    def decide(self, state: AnyState) -> Fact:
        """Settle names, defaults and prices."""
        return self.record(state)

    def record(self, state: AnyState, /, **settled: Any) -> Fact:
        """This game's fact for the action, from the fields of the same name and those `settled`."""
        fact = state.game.facts[self.verb]
        given = {name: value for name, value in self if name in fact.__struct_fields__ and value is not None}
        return fact(**{**given, "dice": {}, **settled} if issubclass(fact, Diced) else {**given, **settled})

    def checked(self, state: AnyState, rng: Random | None, kept: Totals = NO_DICE) -> Fact:
        """The fact with its dice, or a refusal."""
        fact = self.decide(state)
        refuse_any(fact.check(state))
        if isinstance(fact, Diced):
            return settle(fact, state, rng, getattr(self, "dice", None) or {}, kept)
        return fact

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        state = history.state_before(before)
        fact = self.checked(state, rng)
        return Draft(fact, before, history.details(fact, state))

    def denied(self, history: History, player: str) -> Problems:
        """Why this player may not do what players in general may."""
        yield from ()

    def waits(self, state: AnyState, by_gm: bool) -> bool:
        """Whether it becomes a request."""
        approval = state.rules.approval
        return self.may_wait and not by_gm and (approval == "all" or (approval == "judged" and self.judged(state)))

    def judged(self, state: AnyState) -> bool:
        """Whether it needs the GM's judgement, and so waits under the default `approval`."""
        return False

    @classmethod
    def recall(cls, fact: Any, state: AnyState) -> dict[str, Any]:
        """The fields that would ask for this fact again, to amend it or to approve it."""
        names = [name for name in fact.__struct_fields__ if name in cls.model_fields and name != "dice"]
        return {name: _plain(value) for name in names if (value := getattr(fact, name)) is not None}

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: AnyState, now: AnyState) -> dict[str, Any]:
        """The fields of an earlier fact with some changed."""

        def same(key: str) -> str:
            return character.id if (character := now.named(key)) else slug(key)

        return merge(cls.recall(fact, then), patch, same)


def read_action(action: type[Action], fields: Mapping[str, Any], state: AnyState) -> Action:
    """Null means "not given", as forms and JSON clients send it."""
    declared = action.model_fields
    given = {
        name: value
        for name, value in fields.items()
        if value is not None or name not in declared or declared[name].is_required()
    }
    return read(action, given, state)


def _plain(value: object) -> Any:
    return msgspec.to_builtins(value, enc_hook=str)


class CharacterAction(Action):
    """An action about one character. A player may do it only for their own."""

    character: CharacterName
    """The character's name."""

    def denied(self, history: History, player: str) -> Problems:
        yield from not_theirs(history.state, self.character, player)


def not_theirs(state: AnyState, character: str, player: str) -> Problems:
    found = state.characters[character]
    if not found.is_played_by(player):
        yield refuses_new("not-allowed", f"{found.name} is not {player}'s character. Ask the GM.")


class TraitFacts(Model):
    """What describes a trait that the campaign hasn't met. A game adds its own facts."""

    is_form: ClassVar[bool] = True

    kind: Name | None = None
    """The kind of a trait that is new to the campaign."""

    def meant(self, state: AnyState, character: Any, name: str) -> Trait:
        facts = self.model_dump(include=set(state.game.trait_facts.model_fields) - {"kind"}, exclude_none=True)
        return state.resolve(character, name, self.kind, facts)


def describe(ref: TraitRef, state: AnyState) -> dict[str, Any]:
    """The `TraitFacts` that bring back a trait which a fact names."""
    if isinstance(ref, str):
        return {}
    given = state.game.trait_facts.model_fields.keys() - ref.facts.get(ASSUMED, ())
    facts = {key: fact for key, fact in ref.facts.items() if key in given}
    return {"kind": ref.kind, **facts}


def name_of(ref: TraitRef, state: AnyState) -> str:
    trait = state.rulebook.listed.get(ref) if isinstance(ref, str) else ref
    return trait.name if trait else str(ref)


class TraitAction(TraitFacts, CharacterAction):
    """An action about one trait of one character. The game's trait facts join its fields."""

    trait: TraitName
    """The trait's name."""

    @classmethod
    def choices(cls, state: AnyState) -> Choices:
        return {"kind": {kind: kind.capitalize() for kind in state.rulebook.kinds}}

    def find_trait(self, state: AnyState) -> Trait:
        return self.meant(state, state.characters[self.character], self.trait)

    @classmethod
    def recall(cls, fact: Any, state: AnyState) -> dict[str, Any]:
        fields = super().recall(fact, state)
        if fact.trait is None:
            return fields
        return {**fields, **describe(fact.trait, state), "trait": name_of(fact.trait, state)}

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: AnyState, now: AnyState) -> dict[str, Any]:
        if "trait" in patch and fact.trait is not None:
            # The old trait's kind must not turn a typo into a new trait.
            patch = {**dict.fromkeys(describe(fact.trait, then)), **patch}
        return super().amended(fact, patch, then, now)


def title_of(action: type[Action]) -> str:
    return action.label or label_of(action.verb)


@lru_cache(maxsize=512)
def actions_of(game: AnyGame) -> dict[str, type[Action]]:
    """A game's actions by verb. Those about a trait take the game's own trait facts too."""
    declared = {each.verb: each for each in (*game.shared, *game.declarations) if issubclass(each, Action)}
    return {
        verb: with_trait_facts(game, action) if issubclass(action, TraitAction) else action
        for verb, action in declared.items()
    }


def find_action(game: AnyGame, verb: str) -> type[Action]:
    actions = actions_of(game)
    if action := actions.get(verb) or actions.get(slug(verb)):
        return action
    raise unknown(f"action of {game.title}", verb, actions, most=len(actions))


def with_trait_facts(game: AnyGame, model: Any) -> Any:
    if issubclass(model, game.trait_facts):
        return model
    return create_model(model.__name__, __base__=(model, game.trait_facts), __doc__=model.__doc__)
