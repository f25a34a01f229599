"""A new character: its Tier, its creation XP, and the ratings that are paid for out of it."""

from collections.abc import Iterator, Mapping
from typing import Any

from msgspec.structs import replace

from hardwon.core.action import Choices
from hardwon.core.actions import roster
from hardwon.core.actions.creation import Built
from hardwon.core.fact import Fact
from hardwon.core.fields import Name, Positive, Price, read
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.names import fold, listing, look_up, spelling, suggestion
from hardwon.core.points import Points, as_stored, exact, show_points
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, refusal, refuses_new, unmet
from hardwon.core.traits import Trait
from hardwon.games.wrath_and_glory.archetypes import archetype_choices, refuse_differences
from hardwon.games.wrath_and_glory.lists import Archetype
from hardwon.games.wrath_and_glory.rank_and_tier import announce_ascension, review_rank
from hardwon.games.wrath_and_glory.rules import Agent, WrathState
from hardwon.games.wrath_and_glory.traits import Talent, rating


class Opening(roster.Opening):
    tier_xp: Price | None = None
    """XP earned in its present Tier. By default, all that it has earned."""


class OpeningPoints(roster.OpeningPoints, frozen=True, kw_only=True):
    tier_xp: Points | None = None


class StartingTrait(roster.StartingTrait):
    price: Price | None = None
    """A Talent's price, if it isn't listed. Without one it is free, as an archetype's gift is."""

    def meant(self, state: WrathState, character: Agent, name: str) -> Trait:
        trait = super().meant(state, character, name)
        if self.price is None:
            return trait
        if trait.kind != Talent.name:
            raise refusal("invalid", "Only a Talent takes a price. A rating costs what the table of totals says.")
        if state.rules.edition < 2:
            raise refusal(
                "invalid", "Starting Talents are free until the GM adopts the corrected rulings. Buy it after."
            )
        return replace(trait, facts={**trait.facts, "price": as_stored(self.price)})


class Add(roster.Add):
    """Add a new character and pay for its ratings, or bring in a veteran as it stands."""

    example = "add Kael --player Sam --faction Scum --set Toughness=3 --set Stealth=2"
    opening_type = OpeningPoints
    gm_fields = ("player", "tier")
    open_choices = ("archetype", "faction", "species")

    opening: Opening | None = None
    """A veteran's XP. It is active at once, gets no creation XP and is charged nothing."""
    tier: Positive | None = None
    """The Tier that it is built for. By default the campaign's, and only the GM gives another."""
    archetype_tier: Positive | None = None
    """The Tier that it starts at, if its archetype is of a lower one."""
    archetype: Name | None = None
    """Its archetype. A listed one brings its Faction, Tier and ratings."""
    faction: Name | None = None
    """Its Faction."""
    species: Name | None = None
    """Its species, which caps its attributes. By default Human."""

    @classmethod
    def choices(cls, state: WrathState) -> Choices:
        return {"species": {name: name for name in state.rules.species}, **archetype_choices(state)}

    def decide(self, state: WrathState) -> Fact:
        if self.archetype and (listed := look_up(state.rules.archetypes, self.archetype)):
            tier = None if self.opening else self.archetype_tier  # a veteran may have ascended
            refuse_differences(self.archetype, listed, self.faction, tier, {})
        return super().decide(state)

    @classmethod
    def recall(cls, fact: Any, state: WrathState) -> dict[str, Any]:
        fields = super().recall(fact, state)
        for trait in (holding.trait for holding in fact.traits):
            if isinstance(trait, Trait) and "price" in trait.facts:
                fields["traits"][trait.name]["price"] = trait.facts["price"]
        return fields

    def denied(self, history: History, player: str) -> Problems:
        yield from super().denied(history, player)
        if self.tier not in (None, tier := history.state.rules.tier):
            yield refuses_new("not-allowed", f"This is a Tier {tier} campaign. Only the GM may give another Tier.")
        for name, given in self.traits.items():
            listed = look_up(history.state.rules.talents, name)
            if listed and isinstance(given, Mapping) and read(StartingTrait, given).price not in (None, listed.price):
                yield refuses_new(
                    "not-allowed", f"{name} is listed at {show_points(listed.price)}. Leave its price out."
                )


class Added(Built, frozen=True, kw_only=True):
    opening: OpeningPoints | None = None
    tier: int | None = None
    archetype_tier: int | None = None
    archetype: str | None = None
    faction: str | None = None
    species: str | None = None

    def newcomer(self, state: WrathState) -> Agent:
        character: Agent = super().newcomer(state)
        character.built_for = self.tier or state.rules.tier
        character.tier = self.archetype_tier or character.built_for
        character.species = spelling(state.rules.species, self.species or state.rules.default_species)
        character.archetype, character.faction = self.archetype, self.faction
        if listed := look_up(state.rules.archetypes, self.archetype):
            self._take_archetype(state, character, listed)
        return character

    def _take_archetype(self, state: WrathState, character: Agent, listed: Archetype) -> None:
        character.archetype, character.faction = spelling(state.rules.archetypes, str(self.archetype)), listed.faction
        if not (self.opening and (self.tier or self.archetype_tier)):
            character.tier = listed.tier
        for name, least in listed.stats.items():
            character.levels[fold(name)] = max(least, rating(state, character, name))

    def bill(self, state: WrathState, character: Agent) -> Iterator[tuple[str, Trait | None, Points]]:
        if (listed := look_up(state.rules.archetypes, self.archetype)) and listed.cost:
            yield f"the archetype {character.archetype}", None, listed.cost
        yield from super().bill(state, character)

    def check(self, state: WrathState) -> Problems:
        yield from super().check(state)
        character, highest = self.newcomer(state), state.rules.ascension.highest_tier
        if character.built_for > highest:
            yield unmet("invalid", f"The highest Tier is {highest}, so its Tier can't be {character.built_for}.")
        listed = look_up(state.rules.archetypes, self.archetype)
        for trait in (state.rulebook.listed[fold(name)] for name in (listed.stats if listed else ())):
            yield from state.kind(trait).starting_problems(state, character, trait)
        if character.tier > character.built_for:
            yield unmet(
                "invalid", f"A Tier {character.built_for} character can't have a Tier {character.tier} archetype."
            )

    def apply(self, state: WrathState, out: Journal) -> None:
        super().apply(state, out)
        character = state.characters[self.character]
        out.note(character, "tier", f"Starts at Tier {character.tier}")
        review_rank(state, character, out)
        if self.opening:
            character.tier_xp = self.opening.earned if self.opening.tier_xp is None else self.opening.tier_xp
            out.note(character, "tier_xp", "Earned in this Tier before joining", character.tier_xp)
            announce_ascension(state, character, out)
        elif state.rules.edition >= 2 and (free := _unpriced_talents(state, character)):
            out.notice(f"{character.name} has {listing(free)} for nothing, since no price was given or listed")
        if character.species not in state.rules.species:
            caps = f"{character.name}'s attributes go up to {state.rules.attribute.cap}"
            near = suggestion(character.species, state.rules.species)
            out.notice(f"{character.species} is not a listed species, so {caps}.{near}")

    def allowance(self, state: WrathState, character: Agent) -> Points:
        return exact(state.rules.creation_xp_per_tier * character.built_for)

    def endow(self, state: WrathState, character: Agent, points: Points, out: Journal) -> None:
        post(character, points, f"A new character of Tier {character.built_for}", out)


def _unpriced_talents(state: WrathState, character: Agent) -> list[str]:
    talents = (trait for trait in character.own.values() if trait.kind == Talent.name)
    return [trait.name for trait in talents if Talent().creation_price(state, character, trait) is None]
