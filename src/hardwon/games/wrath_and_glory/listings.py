"""Adding to the table's lists of Talents and archetypes, from what the GM has just entered."""

from collections.abc import Iterator
from typing import Any

from hardwon.core.action import name_of
from hardwon.core.actions.purchases import Bought
from hardwon.core.fact import Fact
from hardwon.core.names import look_up
from hardwon.core.points import as_stored
from hardwon.core.traits import Trait
from hardwon.games.wrath_and_glory.ascension import Ascended
from hardwon.games.wrath_and_glory.creation import Added
from hardwon.games.wrath_and_glory.rules import WrathState
from hardwon.games.wrath_and_glory.traits import Talent

Patch = dict[str, Any]  # for set-rules


def listings(state: WrathState, fact: Fact) -> dict[str, Patch]:
    """The unlisted Talents and archetype that a fact describes in full, each with the house rule that would list it."""
    found: dict[str, Patch] = {}
    for talent, price in _priced(fact):
        if talent.kind == Talent.name and talent.id not in state.rulebook.listed:
            found[talent.name] = {"talents": {talent.name: {"price": price}}}
    if isinstance(fact, Ascended | Added) and fact.archetype and (archetype := _archetype(state, fact)):
        found[fact.archetype] = {"archetypes": {fact.archetype: archetype}}
    return found


def _archetype(state: WrathState, fact: Ascended | Added) -> Patch | None:
    """Only an Ascension gives a stat line, since a new character's ratings are its own as much as its archetype's."""
    listed = look_up(state.rules.archetypes, fact.archetype)
    if not fact.faction or (listed and listed.stats):
        return None
    if isinstance(fact, Ascended):
        stats = {name_of(each.trait, state): each.level for each in fact.stats if isinstance(each.trait, str)}
        return {"faction": fact.faction, "tier": fact.tier, "stats": stats} if stats or not listed else None
    # A veteran may have ascended, so its Tier says nothing of its archetype's.
    tier = fact.archetype_tier or (None if fact.opening else fact.tier or state.rules.tier)
    return {"faction": fact.faction, "tier": tier} if tier and not listed else None


def _priced(fact: Fact) -> Iterator[tuple[Trait, int | str]]:
    if isinstance(fact, Bought) and isinstance(fact.trait, Trait):
        yield fact.trait, as_stored(fact.price)
    elif isinstance(fact, Added):
        for trait in (holding.trait for holding in fact.traits):
            if isinstance(trait, Trait) and "price" in trait.facts:
                yield trait, trait.facts["price"]
