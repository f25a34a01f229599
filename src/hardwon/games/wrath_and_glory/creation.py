"""A new character: its Tier, its creation XP, and the ratings that are paid for out of it."""

from hardwon.core.actions import roster
from hardwon.core.actions.creation import Built
from hardwon.core.fields import Name, Positive, Price
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.names import spelling, suggestion
from hardwon.core.points import Points, exact
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, refuses_new, unmet
from hardwon.games.wrath_and_glory.rules import Agent, WrathState
from hardwon.games.wrath_and_glory.standing import announce_ascension, review_rank


class Opening(roster.Opening):
    tier_xp: Price | None = None
    """XP earned in its present Tier. By default, all that it has earned."""


class OpeningPoints(roster.OpeningPoints, frozen=True, kw_only=True):
    tier_xp: Points | None = None


class Add(roster.Add):
    """Add a new character and pay for its ratings, or bring in a veteran as it stands."""

    example = "add Kael --player Sam --faction Scum --set Toughness=3 --set Stealth=2"
    opening_type = OpeningPoints
    gm_fields = ("player", "tier")

    opening: Opening | None = None
    """A veteran's XP. It is active at once, gets no creation XP and is charged nothing."""
    tier: Positive | None = None
    """The Tier that it is built for. By default the campaign's, and only the GM gives another."""
    archetype_tier: Positive | None = None
    """The Tier that it starts at, if its archetype is of a lower one."""
    archetype: Name | None = None
    """Its archetype."""
    faction: Name | None = None
    """Its Faction."""
    species: Name | None = None
    """Its species, which caps its attributes. By default Human."""

    def denied(self, history: History, player: str) -> Problems:
        yield from super().denied(history, player)
        if self.tier not in (None, tier := history.state.rules.tier):
            yield refuses_new("not-allowed", f"This is a Tier {tier} campaign. Only the GM may give another Tier.")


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
        return character

    def check(self, state: WrathState) -> Problems:
        yield from super().check(state)
        character, highest = self.newcomer(state), state.rules.ascension.highest_tier
        if character.built_for > highest:
            yield unmet("invalid", f"The highest Tier is {highest}, so tier can't be {character.built_for}.")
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
        if character.species not in state.rules.species:
            caps = f"{character.name}'s attributes go up to {state.rules.attribute.cap}"
            near = suggestion(character.species, state.rules.species)
            out.notice(f"{character.species} is not a listed species, so {caps}.{near}")

    def allowance(self, state: WrathState, character: Agent) -> Points:
        return exact(state.rules.creation_xp_per_tier * character.built_for)

    def endow(self, state: WrathState, character: Agent, points: Points, out: Journal) -> None:
        post(character, points, f"A new character of Tier {character.built_for}", out)
