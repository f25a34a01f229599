"""Naming an archetype, in `add` or in `ascend`: the choices, and the check against the table's list."""

from collections.abc import Mapping

from hardwon.core.action import Choices
from hardwon.core.names import fold, listing, look_up
from hardwon.core.refusal import Reason, Refused
from hardwon.games.wrath_and_glory.lists import Archetype
from hardwon.games.wrath_and_glory.rules import WrathState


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
