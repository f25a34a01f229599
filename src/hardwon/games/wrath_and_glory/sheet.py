"""What a sheet shows beside the ratings, and how each figure comes about."""

from collections.abc import Iterator
from typing import Any

from hardwon.core.display import Progress
from hardwon.core.names import listing, look_up
from hardwon.core.points import show_points
from hardwon.games.wrath_and_glory.rank_and_tier import can_ascend
from hardwon.games.wrath_and_glory.rules import Agent, PastAscension, WrathState
from hardwon.games.wrath_and_glory.session import objective
from hardwon.games.wrath_and_glory.traits import Attribute, derived_figure, working


def derived(state: WrathState, character: Agent) -> dict[str, Any]:
    return {
        "species": character.species,
        "faction": character.faction,
        "archetype": character.archetype,
        "tier": character.tier,
        "tier_xp": character.tier_xp,
        "can_ascend": can_ascend(state, character),
        "ascensions": [_ascension(state, each) for each in character.ascensions],
        "rank": character.rank,
        "title": character.title,
        **{key: derived_figure(state, character, formula) for key, formula in state.rules.derived},
        **objective(state, character),
    }


def _ascension(state: WrathState, past: PastAscension) -> dict[str, Any]:
    package = look_up(state.rules.packages, past.name) if past.road == "package" else None
    return {"tier": past.tier, past.road: past.name, **({"note": package.note} if package and package.note else {})}


def figure_words(key: str, value: Any) -> str | None:
    if key != "ascensions" or not value:
        return None
    told = []
    for each in value:
        road = next(road for road in each if road not in ("tier", "note"))
        note = f" ({each['note']})" if "note" in each else ""
        told.append(f"Tier {each['tier']} {PastAscension(each['tier'], road, each[road]).words}{note}")
    return "; ".join(told)


def explanations(state: WrathState, character: Agent) -> dict[str, str]:
    rules, xp = state.rules, state.rules.currency
    ranks = listing(f"{title} from {start}" for title, start in zip(rules.ranks.titles, rules.ranks.xp, strict=True))
    wrath = f"{rules.wrath.for_objective} Wrath"
    attributes = (trait for trait in state.traits(character) if trait.kind == Attribute.name)
    return {
        **{
            trait.id: f"The {character.species} cap is {state.kind(trait).top(state, character, trait)}."
            for trait in attributes
        },
        "species": "Given when the character was added. It caps the attributes.",
        "faction": "Given when the character was added. Objectives and any new archetype come from it.",
        "archetype": "Given when the character was added, or taken in an Ascension.",
        "tier": f"It starts at the archetype's Tier, and Ascension raises it as far as {rules.ascension.highest_tier}.",
        "tier_xp": f"The {xp} earned since reaching Tier {character.tier}. Spending doesn't lower it.",
        "can_ascend": (
            f"It takes {show_points(rules.ascension.xp)} {xp} earned in this Tier ({show_points(character.tier_xp)} so"
            f" far), a milestone, or being in creation below the campaign's Tier. The roads are a package or, from Rank"
            f" {rules.ascension.archetype_rank}, a new archetype."
        ),
        "ascensions": "Each Ascension, with its package, its archetype or its story at a milestone.",
        "rank": f"It follows the {show_points(character.earned)} {xp} earned, and never falls: {ranks}.",
        "title": f"The title of Rank {character.rank}.",
        **{key: working(state, character, formula) for key, formula in rules.derived},
        "objective": f"A d{rules.objectives.die} on the Faction's table of Objectives, rolled as a session starts.",
        "objective_text": f"From the house rules' Objectives of {character.faction}.",
        "objective_done": f"Completing the Objective gives {wrath}, once a session.",
        "wrath": f"Each session starts with {rules.wrath.start}. The Objective gives {wrath}.",
    }


def progress(state: WrathState, character: Agent) -> Iterator[Progress]:
    ranks, ascension, xp = state.rules.ranks, state.rules.ascension, state.rules.currency
    if character.rank < len(ranks.xp):
        goal = f"Rank {character.rank + 1}, {ranks.titles[character.rank]}"
        yield Progress(f"{xp} toward {goal}", character.earned, ranks.xp[character.rank], "rank")
    if character.tier < ascension.highest_tier:
        yield Progress(f"{xp} toward Tier {character.tier + 1}", character.tier_xp, ascension.xp, "tier_xp")
