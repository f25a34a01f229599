"""Using the table's lists of Talents and archetypes, and adding to them from what the GM has just entered."""

from collections.abc import Iterator, Mapping
from typing import Any

from hardwon.core.action import Choices, name_of
from hardwon.core.actions.purchases import Bought
from hardwon.core.actions.roster import Added
from hardwon.core.fact import Fact
from hardwon.core.names import fold, look_up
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
    for rating, level in stats.items():
        if (least := look_up(listed.stats, rating)) != level:
            differences.append(f"with no {rating}" if least is None else f"with {rating} {least}, not {level}")
    if differences:
        raise Refused(*(Reason("invalid", f"The house rules list {name} as an archetype {it}.") for it in differences))


def listings(state: WrathState, fact: Fact) -> dict[str, Patch]:
    """The unlisted Talents and archetype that a fact describes in full, each with the house rule that would list it."""
    found: dict[str, Patch] = {}
    for talent, price in _priced(fact):
        if talent.kind == Talent.name and talent.id not in state.rulebook.listed:
            found[talent.name] = {"talents": {talent.name: {"price": price}}}
    # Only an Ascension gives a stat line. A new character's ratings are its own as much as its archetype's.
    if isinstance(fact, Ascended) and fact.stats and not look_up(state.rules.archetypes, name := str(fact.archetype)):
        stats = {name_of(each.trait, state): each.level for each in fact.stats if isinstance(each.trait, str)}
        found[name] = {"archetypes": {name: {"faction": fact.faction, "tier": fact.tier, "stats": stats}}}
    return found


def _priced(fact: Fact) -> Iterator[tuple[Trait, int | str]]:
    if isinstance(fact, Bought) and isinstance(fact.trait, Trait):
        yield fact.trait, as_stored(fact.price)
    for trait in (holding.trait for holding in fact.traits) if isinstance(fact, Added) else ():
        if isinstance(trait, Trait) and "price" in trait.facts:
            yield trait, trait.facts["price"]
