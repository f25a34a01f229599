"""Using the table's lists of Talents and archetypes, and adding to them from what the GM has just entered."""

from collections.abc import Iterator, Mapping
from typing import Any

from hardwon.core.action import Choices, name_of
from hardwon.core.actions.purchases import Bought
from hardwon.core.actions.roster import Added
from hardwon.core.fact import Fact
from hardwon.core.names import fold, listing, look_up
from hardwon.core.points import as_stored
from hardwon.core.refusal import Reason, Refused
from hardwon.core.traits import Trait
from hardwon.games.wrath_and_glory.ascension import Ascended
from hardwon.games.wrath_and_glory.lists import Archetype
from hardwon.games.wrath_and_glory.rules import WrathState
from hardwon.games.wrath_and_glory.traits import Talent

Patch = dict[str, Any]  # for set-rules


def archetype_choices(state: WrathState) -> Choices:
    """The listed archetypes and the Factions that the campaign has met. Any other can be typed."""
    rules = state.rules
    factions = [*rules.objectives.factions, *(each.faction for each in rules.archetypes.values())]
    factions += filter(None, (character.faction for character in state.characters.values()))
    offered = {
        "archetype": {name: f"{name} ({each.faction}, Tier {each.tier})" for name, each in rules.archetypes.items()},
        "faction": {name: name for name in {fold(name): name for name in reversed(factions)}.values()},
    }
    return {field: choices for field, choices in offered.items() if choices}


def refuse_differences(
    name: str, listed: Archetype, faction: str | None, tier: int | None, stats: Mapping[str, int]
) -> None:
    """What is given for a listed archetype must be as the list has it."""
    differences = [f"of {listed.faction}, not {faction}"] if faction and fold(faction) != fold(listed.faction) else []
    differences += [f"of Tier {listed.tier}, not {tier}"] if tier not in (None, listed.tier) else []
    for rating, level in stats.items() if listed.stats else ():
        if (least := look_up(listed.stats, rating)) != level:
            differences.append(f"with no {rating}" if least is None else f"with {rating} {least}, not {level}")
    if stats and (lacking := [rating for rating in listed.stats if look_up(stats, rating) is None]):
        differences.append(f"with {listing(lacking)} too. Leave the stat line out")
    if differences:
        raise Refused(*(Reason("invalid", f"The house rules list {name} as an archetype {it}.") for it in differences))


def listings(state: WrathState, fact: Fact) -> dict[str, Patch]:
    """The unlisted Talents and archetype that a fact describes in full, each with the house rule that would list it."""
    found: dict[str, Patch] = {}
    for talent, price in _priced(fact):
        if talent.kind == Talent.name and talent.id not in state.rulebook.listed:
            found[talent.name] = {"talents": {talent.name: {"price": price}}}
    return found | (_archetype_listing(state, fact) if isinstance(fact, Ascended | Added) else {})


def _archetype_listing(state: WrathState, fact: Any) -> dict[str, Patch]:
    archetype = _archetype(state, fact)
    return {fact.archetype: {"archetypes": {fact.archetype: archetype}}} if archetype else {}


def _archetype(state: WrathState, fact: Any) -> Patch | None:
    """Only an Ascension gives a stat line, since a new character's ratings are its own as much as its archetype's."""
    listed = look_up(state.rules.archetypes, fact.archetype)
    if not (fact.archetype and fact.faction) or (listed and listed.stats):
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
    for trait in (holding.trait for holding in fact.traits) if isinstance(fact, Added) else ():
        if isinstance(trait, Trait) and "price" in trait.facts:
            yield trait, trait.facts["price"]
