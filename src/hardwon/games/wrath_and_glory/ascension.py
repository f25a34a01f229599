"""Ascending to a higher Tier, by a package or by a new archetype."""

from collections.abc import Iterator
from typing import Annotated, Any, ClassVar, Self

from msgspec import Struct
from pydantic import Field, model_validator

from hardwon.core.action import CharacterAction, name_of
from hardwon.core.fact import Fact, FirstNotice, Purchase, no_such_trait
from hardwon.core.fields import Count, Name, Positive, Price, TraitName
from hardwon.core.game import Offer
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.names import fold, look_up, spelling, suggestion
from hardwon.core.points import Points, exact, show_points
from hardwon.core.refusal import Problems, lapses, refusal, refuses_new, unmet
from hardwon.core.traits import TraitRef
from hardwon.core.wording import Wording
from hardwon.games.wrath_and_glory.rules import Agent, WrathState
from hardwon.games.wrath_and_glory.standing import can_ascend, opened_tier, rise
from hardwon.games.wrath_and_glory.traits import Rating, rating

ARCHETYPE_IS_OPEN = "Or ascend as a new archetype, for the price of the ratings that fall short"


class Minimum(Struct, frozen=True, omit_defaults=True, gc=False):
    """A rating that an archetype asks for, what the character had, and the price of the gap."""

    trait: TraitRef
    level: int
    had: int
    price: int = 0


class Ascend(CharacterAction):
    """Ascend to a higher Tier, by a package or by a new archetype."""

    verb = "ascend"
    example = 'ascend Kael --package "Stay The Course"'
    positional = ("character", "package")
    who = "player"
    may_wait = True

    tier: Positive | None = None
    """The new Tier. By default the next."""
    package: Name | None = None
    """The Ascension package."""
    multiplier: Price | None = None
    """What a package that isn't listed costs, times the new Tier."""
    price: Price | None = None
    """The flat price of a package that isn't listed."""
    archetype: Name | None = None
    """The new archetype, which must be one of the new Tier."""
    faction: Name | None = None
    """That archetype's Faction."""
    stats: Annotated[dict[TraitName, Count], Field(max_length=200)] | None = None
    """The least ratings that the archetype asks for."""

    @model_validator(mode="after")
    def _one_road(self) -> Self:
        prices = sum(given is not None for given in (self.multiplier, self.price))
        if (self.package is None) == (self.archetype is None):
            raise ValueError("Ascend by one road: give either a package or an archetype")
        if self.package and (self.faction or self.stats):
            raise ValueError("A package takes no faction or stats. Enter what it brings with grant")
        if self.package and prices > 1:
            raise ValueError("Give a package its multiplier or a flat price, not both")
        if self.archetype and prices:
            raise ValueError("An archetype takes no price: it costs the ratings that fall short")
        if self.archetype and not self.faction:
            raise ValueError(f"Say which faction {self.archetype} belongs to")
        return self

    def decide(self, state: WrathState) -> Fact:
        character = state.characters[self.character]
        step = {"start": character.tier, "tier": self._new_tier(state)}
        if self.package:
            package = spelling(state.rules.packages, self.package)
            return self.record(state, **step, package=package, price=self._price(state, package), stats=())
        stats = self._minimums(state, character)
        return self.record(state, **step, stats=stats, price=sum(minimum.price for minimum in stats))

    def _price(self, state: WrathState, package: str) -> Points:
        if self.price is not None:
            return self.price
        if self.multiplier is not None:
            return exact(self.multiplier * self._new_tier(state))
        if (listed := _listed_price(state, package, self._new_tier(state))) is None:
            near = suggestion(package, state.rules.packages)
            raise refusal("invalid", f"{package} is not a listed package: give its multiplier or its price.{near}")
        return listed

    def _new_tier(self, state: WrathState) -> int:
        return self.tier or state.characters[self.character].tier + 1

    def _minimums(self, state: WrathState, character: Agent) -> tuple[Minimum, ...]:
        minimums: dict[str, Minimum] = {}
        for name, level in (self.stats or {}).items():
            kind = state.kind(trait := state.resolve(character, name))
            if not isinstance(kind, Rating):
                raise refusal("invalid", f"{trait.name} has no rating. Stats are attributes and skills.")
            if trait.id in minimums:
                raise refusal("invalid", f"{trait.name} is given twice.")
            had = kind.level(character, trait)
            minimums[trait.id] = Minimum(state.ref(trait), level, had, kind.table.cost(had, level))
        return tuple(minimums.values())

    def denied(self, history: History, player: str) -> Problems:
        yield from super().denied(history, player)
        state = history.state
        listed = _listed_price(state, self.package, self._new_tier(state))
        if self.package and listed not in (None, self._price(state, self.package)):
            yield refuses_new("not-allowed", "Only the GM may replace a listed price.")

    def judged(self, state: WrathState) -> bool:
        return True

    @classmethod
    def recall(cls, fact: Any, state: WrathState) -> dict[str, Any]:
        fields = super().recall(fact, state)
        fields["stats"] = {name_of(minimum.trait, state): minimum.level for minimum in fact.stats}
        # An approval pays the price of its own moment, wherever the rules give one.
        if fact.archetype or look_up(state.rules.packages, fact.package):
            return {**fields, "price": None, "multiplier": None}
        return fields if fact.multiplier is None else {**fields, "price": None}


def _listed_price(state: WrathState, package: str | None, tier: int) -> Points | None:
    listed = look_up(state.rules.packages, package)
    return None if listed is None else exact(listed.multiplier * tier)


class Ascended(Purchase, frozen=True, kw_only=True):
    verb: ClassVar[str] = "ascend"
    first_notice: ClassVar[FirstNotice] = "repeats"
    start: int
    tier: int
    package: str | None = None
    multiplier: Points | None = None
    archetype: str | None = None
    faction: str | None = None
    stats: tuple[Minimum, ...] = ()

    @property
    def road(self) -> str:
        return f"by {self.package}" if self.package else f"as {self.archetype}"

    def check(self, state: WrathState) -> Problems:
        character = state.characters[self.character]
        yield from self._tier_problems(state, character)
        yield from (
            self._package_problems(state, character) if self.package else self._archetype_problems(state, character)
        )
        yield from self.spending_problems(state, None, f"Ascending to Tier {self.tier} {self.road}")

    def _tier_problems(self, state: WrathState, character: Agent) -> Problems:
        rules, now = state.rules.ascension, f"{character.name} is of Tier {character.tier}"
        if character.tier != self.start:
            yield lapses("requirement", f"{now}, and this Ascension started from Tier {self.start}.")
        elif self.tier <= character.tier:
            yield lapses("invalid", f"{now}, so Tier {self.tier} is no Ascension.")
        if self.tier > rules.highest_tier:
            yield unmet("at-cap", f"{now}, and nobody passes Tier {rules.highest_tier}.")
        opened = opened_tier(state, character, by_package=bool(self.package))
        if character.tier_xp < rules.xp and self.tier > max(opened, character.tier):
            needs = f"Ascending needs {show_points(rules.xp)} {state.rules.currency} earned in this Tier"
            free = f" Without them the way is open up to Tier {opened}." if opened > character.tier else ""
            yield unmet("requirement", f"{needs}, and {character.name} has {show_points(character.tier_xp)}.{free}")

    def _package_problems(self, state: WrathState, character: Agent) -> Problems:
        listed = look_up(state.rules.packages, self.package)
        for name, least in listed.needs.items() if listed else ():
            if (has := rating(state, character, name)) < least:
                yield unmet("requirement", f"{self.package} needs {name} {least}, and {character.name} has {has}.")

    def _archetype_problems(self, state: WrathState, character: Agent) -> Problems:
        name, rank = character.name, state.rules.ascension.archetype_rank
        if character.rank < rank:
            yield unmet("requirement", f"A new archetype needs Rank {rank}, and {name} has Rank {character.rank}.")
        if fold(self.faction or "") != fold(character.faction or ""):
            own = f"is of {character.faction}" if character.faction else "has no Faction. Amend its add to give one"
            yield unmet("requirement", f"{self.archetype} is of {self.faction}, and {name} {own}.")
        for minimum in self.stats:
            trait = state.trait(character, minimum.trait)
            if trait is None:
                yield no_such_trait(minimum.trait)
            elif (has := state.level(character, trait)) != minimum.had and minimum.had < minimum.level:
                yield lapses("requirement", f"{name} has {trait.name} {has}, and this raised it from {minimum.had}.")
            elif minimum.had < minimum.level:
                yield from state.kind(trait).ceiling(state, character, trait, minimum.level)
            elif has < minimum.level:
                yield unmet(
                    "requirement", f"{self.archetype} needs {trait.name} {minimum.level}, and {name} has {has}."
                )

    def apply(self, state: WrathState, out: Journal) -> None:
        character = state.characters[self.character]
        if self.package:
            state.game.pay(state, character, None, self.price, f"Ascended to Tier {self.tier} {self.road}", out)
        else:
            character.archetype = self.archetype
        for minimum in self.stats:
            if minimum.had < minimum.level:
                trait = state.held(character, minimum.trait)
                raised = f"Raised {trait.name} to {minimum.level} {self.road}"
                state.give(character, trait)
                state.game.pay(state, character, trait, minimum.price, raised, out)
                state.kind(trait).set(state, character, trait, minimum.level)
        rise(character, self.tier, self.road, out)

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} ascends to Tier {self.tier} {self.road} for {words.points(self.price)}"


def ascension_offers(state: WrathState, character: Agent) -> Iterator[Offer]:
    """Each listed package, for the Tier that has been opened or else the next."""
    if can_ascend(state, character):
        tier = max(character.tier + 1, opened_tier(state, character))
        yield from package_offers(state, character, tier)


def package_offers(state: WrathState, character: Agent, tier: int) -> Iterator[Offer]:
    # An archetype has no price until its stats are typed in, so it can only be pointed to.
    step: dict[str, Any] = {"character": character.id, "start": character.tier, "tier": tier}
    by_archetype = Ascended(**step, archetype="Any", faction=character.faction, price=0)
    other_road = [] if any(by_archetype.check(state)) or not character.faction else [ARCHETYPE_IS_OPEN]
    for name, package in state.rules.packages.items():
        fact = Ascended(**step, package=name, price=exact(package.multiplier * tier))
        yield Offer(name, "ascension", tier, fact, {"package": name, "tier": tier}, other_road)
