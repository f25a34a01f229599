"""Asking to ascend: settling the road, the Tier and the price from the fields and the table's lists."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from hardwon.core.action import CharacterAction, Choices, name_of
from hardwon.core.fact import Fact
from hardwon.core.fields import Count, Name, Positive, Price, TraitName
from hardwon.core.history import History
from hardwon.core.names import look_up, spelling, suggestion
from hardwon.core.points import Points, exact
from hardwon.core.refusal import Problems, refusal, refuses_new
from hardwon.games.wrath_and_glory.archetypes import archetype_choices, refuse_differences
from hardwon.games.wrath_and_glory.ascension import minimums
from hardwon.games.wrath_and_glory.rules import WrathState


class Ascend(CharacterAction):
    """Ascend to a higher Tier, by a package or by a new archetype."""

    verb = "ascend"
    example = 'ascend Kael --package "Stay The Course"'
    positional = ("character", "package")
    who = "player"
    asked_fields = ("stats",)
    open_choices = ("package", "archetype", "faction")
    may_wait = True

    tier: Positive | None = None
    """The new Tier. By default the next, or that of a listed archetype."""
    package: Name | None = None
    """The Ascension package."""
    multiplier: Price | None = None
    """What a package that isn't listed costs, times the new Tier."""
    price: Price | None = None
    """The flat price of a package that isn't listed."""
    archetype: Name | None = None
    """The new archetype, which must be one of the new Tier."""
    faction: Name | None = None
    """The Faction of an archetype that isn't listed."""
    stats: Annotated[dict[TraitName, Count], Field(max_length=200)] | None = None
    """The stat line of an archetype that isn't listed: the least ratings that it asks for."""

    @model_validator(mode="after")
    def _one_road(self) -> Self:
        prices = sum(given is not None for given in (self.multiplier, self.price))
        if (self.package is None) == (self.archetype is None):
            raise ValueError("Ascend by one road: give either a package or an archetype")
        if self.package and (self.faction or self.stats):
            raise ValueError("A package takes no faction or stats. They are for an archetype")
        if self.package and prices > 1:
            raise ValueError("Give a package its multiplier or a flat price, not both")
        if self.archetype and prices:
            raise ValueError("An archetype takes no price: it costs the ratings that fall short")
        return self

    @classmethod
    def choices(cls, state: WrathState) -> Choices:
        return {"package": {name: name for name in state.rules.packages}, **archetype_choices(state)}

    def decide(self, state: WrathState) -> Fact:
        character = state.characters[self.character]
        step = {"start": character.tier, "tier": self._new_tier(state)}
        if self.package:
            package = spelling(state.rules.packages, self.package)
            return self.record(state, **step, package=package, price=self._price(state, package), stats=())
        archetype, faction, wanted = str(self.archetype), self.faction, self.stats or {}
        if listed := look_up(state.rules.archetypes, archetype):
            archetype = spelling(state.rules.archetypes, archetype)
            refuse_differences(archetype, listed, faction, self.tier, wanted)
            faction, wanted = listed.faction, listed.stats or wanted
        elif not faction:
            near = suggestion(archetype, state.rules.archetypes)
            raise refusal("invalid", f"Say which Faction {archetype} belongs to, and give its stat line.{near}")
        stats = minimums(state, character, wanted)
        price = sum(minimum.price for minimum in stats)
        return self.record(state, **step, archetype=archetype, faction=faction, stats=stats, price=price)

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
        listed = look_up(state.rules.archetypes, self.archetype)
        return listed.tier if listed else self.tier or state.characters[self.character].tier + 1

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
        if listed := look_up(state.rules.archetypes, fact.archetype):
            fields |= {"faction": None, "stats": {} if listed.stats else fields["stats"]}
        # An approval pays the price of its own moment, wherever the rules give one.
        if fact.archetype or look_up(state.rules.packages, fact.package):
            return {**fields, "price": None, "multiplier": None}
        return fields if fact.multiplier is None else {**fields, "price": None}


def _listed_price(state: WrathState, package: str | None, tier: int) -> Points | None:
    listed = look_up(state.rules.packages, package)
    return None if listed is None else listed.price(tier)
