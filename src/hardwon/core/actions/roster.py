"""A character joining the campaign, new or as a veteran."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Annotated, Any, ClassVar

from msgspec import Struct
from pydantic import Field

from hardwon.core import limits
from hardwon.core.accounts import account_meant, missing_account
from hardwon.core.action import (
    CHARACTERS,
    Action,
    TraitFacts,
    describe,
    name_of,
    with_trait_facts,
)
from hardwon.core.character import CHARACTER_ID, character_id
from hardwon.core.fact import CharacterFact, Fact
from hardwon.core.fields import AccountName, FieldRole, Level, Model, Name, Price, read
from hardwon.core.game import AnyGame
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.core.pools import account_pool
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, Reason, Refused, refusal, refuses_new, skips
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording


def name_problems(state: AnyState, character: str, name: str) -> Problems:
    other = state.named(name)
    if CHARACTER_ID.fullmatch(fold(name)):
        yield refuses_new("invalid", f'"{name}" has the form of a character\'s id. Choose another name.')
    elif other and other.id != character:
        yield refuses_new("duplicate", f"There is already a character called {other.name}.")


def added_for_another(named: str | None, player: str) -> Problems:
    if fold(named or "") != fold(player):
        yield refuses_new("not-allowed", f"{player} can add only their own characters.")


class StartingTrait(TraitFacts):
    level: Level | None = None
    """Its level."""
    marks: Price | None = None
    """The marks that a veteran has on it."""


@lru_cache(maxsize=512)
def starting_trait(game: AnyGame) -> type[StartingTrait]:
    """What `add` takes for one trait of this game."""
    model: type[StartingTrait] = with_trait_facts(game, game.starting_trait or StartingTrait)
    return model


class Opening(Model):
    balance: Price
    """Unspent points."""
    earned: Price = 0
    """Points earned in play so far."""
    spent: Price = 0
    """Points spent so far."""
    accounts: dict[AccountName, Price] = {}
    """What it holds in each account."""


class Holding(Struct, frozen=True, omit_defaults=True, gc=False):
    trait: TraitRef
    level: int
    marks: Points = 0


class OpeningPoints(Struct, frozen=True, kw_only=True, omit_defaults=True, gc=False):
    """A veteran's points on the day it was brought in."""

    balance: Points
    earned: Points = 0
    spent: Points = 0
    accounts: dict[str, Points] = {}


class Add(Action):
    """Add a new character, or bring in a veteran as it stands."""

    verb = "add"
    label = "Add a character"
    group = CHARACTERS
    example = "add Mara --player Sam"
    positional = ("character",)
    who = "player"
    may_wait = True
    names_player = True
    gm_fields: ClassVar[tuple[str, ...]] = ("player",)
    opening_type: ClassVar[type[OpeningPoints]] = OpeningPoints

    character: Name
    """The character's name."""
    player: Name | None = None
    """Who plays it."""
    traits: Annotated[dict[Name, Any], Field(max_length=2_000), FieldRole("traits")] = {}
    """Each trait's level, or an object with its kind, level and other facts."""
    opening: Opening | None = None
    """A veteran's points. It is active at once, gets no creation points and is charged nothing."""

    def decide(self, state: AnyState) -> Fact:
        opening = self.opening and self._opening_points(state, self.opening)
        fact = self.record(
            state, character=character_id(state.upcoming), name=self.character, opening=opening, traits=()
        )
        assert isinstance(fact, Added)
        holdings = self._holdings(state, fact.newcomer(state))
        return self.record(state, character=fact.character, name=fact.name, opening=opening, traits=holdings)

    def _opening_points(self, state: AnyState, opening: Opening) -> OpeningPoints:
        accounts = {account_meant(state, name): amount for name, amount in opening.accounts.items()}
        return self.opening_type(**{**dict(opening), "accounts": accounts})

    def _holdings(self, state: AnyState, character: Any) -> tuple[Holding, ...]:
        wanted: dict[str, tuple[Trait, StartingTrait]] = {}
        reasons: list[Reason] = []
        for name, given in self.traits.items():
            try:
                asked = read(starting_trait(state.game), _as_object(given))
                trait = asked.meant(state, character, name)
                if wanted.setdefault(trait.id, (trait, asked))[1] is not asked:
                    raise refusal("invalid", f"{trait.name} is given twice.")
                if asked.marks and not self.opening:
                    raise refusal("invalid", "Only a veteran starts with marks. Give an opening balance.")
            except Refused as refused:
                reasons += [Reason(reason.code, f"{name}: {reason.message}") for reason in refused.reasons]
        if reasons:
            raise Refused(*reasons[:20])
        kinds, holdings = list(state.rulebook.kinds), []
        for trait, asked in sorted(wanted.values(), key=lambda pair: kinds.index(pair[0].kind)):
            kind = state.kind(trait)
            level = kind.read(state, character, trait, asked)
            holdings.append(Holding(state.ref(trait), kind.start if level is None else level, asked.marks or 0))
            _hold(state, character, trait, holdings[-1])
        return tuple(holdings)

    def denied(self, history: History, player: str) -> Problems:
        yield from added_for_another(self.player, player)

    def judged(self, state: AnyState) -> bool:
        return True

    @classmethod
    def recall(cls, fact: Any, state: AnyState) -> dict[str, Any]:
        traits = {}
        for holding in fact.traits:
            trait = state.rulebook.listed.get(holding.trait) if isinstance(holding.trait, str) else holding.trait
            level = state.kind(trait).ask(trait, holding.level) if trait and trait.kind in state.rulebook.kinds else {}
            marks = {"marks": str(holding.marks)} if holding.marks else {}
            traits[name_of(holding.trait, state)] = {**describe(holding.trait, state), **level, **marks}
        return {**super().recall(fact, state), "character": fact.name, "traits": traits}

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: AnyState, now: AnyState) -> dict[str, Any]:
        if isinstance(traits := patch.get("traits"), Mapping):
            known = {name: now.lookup(now.characters[fact.character], str(name)) for name in traits}
            objects = {
                trait.name if (trait := known[name]) else name: given if given is None else _as_object(given)
                for name, given in traits.items()
            }
            patch = {**patch, "traits": objects}
        return super().amended(fact, patch, then, now)


def _as_object(given: object) -> object:
    return given if isinstance(given, Mapping) else {} if given is True else {"level": given}


def _hold(state: AnyState, character: Any, trait: Trait, holding: Holding) -> None:
    if isinstance(holding.trait, Trait):
        character.own[trait.id] = trait
    state.kind(trait).set(state, character, trait, holding.level)
    if holding.marks:
        character.marks[trait.id] = holding.marks


class Newcomer(CharacterFact, frozen=True, kw_only=True):
    """A fact that may bring a character into the campaign. It must never lapse, since later entries rest on it."""

    name: str

    def newcomer_name(self) -> str | None:
        return self.name

    def roster_problems(self, state: AnyState) -> Problems:
        yield from name_problems(state, self.character, self.name)
        if len(state.characters) >= limits.CHARACTERS:
            yield refuses_new("invalid", f"A campaign holds at most {limits.CHARACTERS:,} characters.")


class Added(Newcomer, frozen=True, kw_only=True):
    verb: ClassVar[str] = "add"
    player: str | None = None
    traits: tuple[Holding, ...] = ()
    opening: OpeningPoints | None = None

    def newcomer(self, state: AnyState) -> Any:
        """The character with its traits and no points yet. A game fills in its own fields."""
        character = state.new_character(self.character, self.name, self.player)
        if self.opening:
            character.status, character.veteran = "active", True
        for holding in self.traits:
            if found := state.trait(character, holding.trait):
                _hold(state, character, found, holding)
        return character

    def check(self, state: AnyState) -> Problems:
        yield from self.roster_problems(state)
        for account in self.opening.accounts if self.opening else ():
            yield from (skips(problem.code, problem.message) for problem in missing_account(state, account))
        character = self.newcomer(state)
        for holding in self.traits:
            if trait := state.trait(character, holding.trait):
                yield from state.kind(trait).starting_problems(state, character, trait)
            else:
                yield skips("unknown", f"The rules no longer have {name_of(holding.trait, state)}.")

    def apply(self, state: AnyState, out: Journal) -> None:
        character = self.newcomer(state)
        state.add(character)
        for trait_id, level in character.levels.items():
            trait = state.held(character, trait_id)
            state.meet(trait)
            out.note(character, trait.id, f"Starts with {state.kind(trait).words(trait.name, level)}")
            if trait.id in character.marks:
                out.mark(character, trait.id, "Brought in marked")
        if self.opening:
            character.earned, character.spent = self.opening.earned, self.opening.spent
            post(character, self.opening.balance, "Opening balance", out)
            for account, amount in self.opening.accounts.items():
                if not any(missing_account(state, account)):
                    post(character, amount, "Opening balance", out, account_pool(account))
            out.note(character, None, "Earned before joining", character.earned, "earned")
            out.note(character, None, "Spent before joining", -character.spent, "spent")
        else:
            self.create(state, character, out)

    def create(self, state: AnyState, character: Any, out: Journal) -> None:
        """Give a new character its creation points, and charge what creation costs."""

    def tell(self, words: Wording) -> str:
        player = f", played by {self.player}" if self.player else ""
        return f"{self.name} joins{' as a veteran' if self.opening else ''}{player}"
