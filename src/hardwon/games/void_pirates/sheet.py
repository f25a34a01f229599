"""What a sheet shows beside the traits, and how each figure comes about."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

from hardwon.core.display import Progress
from hardwon.core.ladder import next_threshold, reached
from hardwon.core.names import listing
from hardwon.core.points import show_points
from hardwon.games.void_pirates.rules import Pirate, PirateState
from hardwon.games.void_pirates.spending import level, level_at
from hardwon.games.void_pirates.threat import relief, threat, total_skill_ranks
from hardwon.games.void_pirates.traits import Attribute, modifier, ranks_of


def derived(state: PirateState, character: Pirate) -> dict[str, Any]:
    levels, now, added = state.rules.levels, level(state, character), threat(state, character)
    return {
        "age": character.age,
        "backstory": character.backstory,
        "level": now,
        **({"title": levels.top_title} if now == len(levels.xp) else {}),
        "level_xp": character.level_xp,
        "turn": levels.turns[now - 1],
        "non_combat_attack": levels.non_combat_attack,
        "tsr": total_skill_ranks(character),
        "threat": added,
        "tns": {name: tn + added for name, tn in state.rules.difficulties.items()},
    }


def explanations(state: PirateState, character: Pirate) -> dict[str, str]:
    rules, xp = state.rules, state.rules.currency
    starts = listing(f"{number} from {start}" for number, start in enumerate(rules.levels.xp, 1))
    learned = [f"{state.held(character, skill).name} {ranks}" for skill, ranks in character.learned.items() if ranks]
    difficulties = listing(f"{name} {tn}" for name, tn in rules.difficulties.items())
    return {
        **dict(_traits_explained(state, character)),
        "age": "Given when the character was added.",
        "backstory": (
            f"{show_points(rules.creation.backstory_per_year)} {xp} for each year past"
            f" {rules.creation.backstory_after_age}, for creation only. A veteran has none."
        ),
        "level": f"It follows the {show_points(character.level_xp)} {xp} spent in play: {starts}.",
        "title": "The highest level has a name.",
        "level_xp": f"The {xp} spent on skills and attributes after creation.",
        "turn": f"What level {level(state, character)} allows.",
        "non_combat_attack": "For a non-combat action that is used to attack, unless the GM says otherwise.",
        "tsr": f"All skill ranks but those that were granted: {' + '.join(learned) or 'none yet'}.",
        "threat": _threat_explained(state, character),
        "tns": f"Threat +{threat(state, character)} on each of {difficulties}.",
    }


def _traits_explained(state: PirateState, character: Pirate) -> Iterator[tuple[str, str]]:
    for trait in state.traits(character):
        if trait.kind == Attribute.name:
            yield trait.id, f"Rolled at creation, or {state.rules.attribute.start} where none was given."
        elif rank := character.levels.get(trait.id):
            ranks = ranks_of(state, trait)
            working = f"{ranks.per_rank} × rank {rank}" + (f" {ranks.plus:+}" if ranks.plus else "")
            yield trait.id, f"Its modifier is {working} = {modifier(state, trait, rank)}."


def _threat_explained(state: PirateState, character: Pirate) -> str:
    rules = state.rules.threat
    steps, ranks = rules.steps, total_skill_ranks(character)
    told = f"+{character.threat_step} when last rechecked. It rises by 1 at {listing(map(str, steps))} skill ranks."
    if (due := reached(steps, ranks)) != character.threat_step:
        told += f" With {ranks} ranks it will be +{due} from the next session or job."
    if eased := relief(state):
        told += f" Reputation with {state.party.faction} takes off {eased}, never below 0."
    elif friends := [name for name, value in state.party.reputation.values() if value >= rules.reputation]:
        told += f" It would be {rules.relief} lower on a job that names {listing(friends, 'or')}."
    return told


def progress(state: PirateState, character: Pirate) -> Iterator[Progress]:
    steps, ranks = state.rules.threat.steps, total_skill_ranks(character)
    if goal := next_threshold(state.rules.levels.xp, character.level_xp):
        label = f"{state.rules.currency} spent toward level {level(state, character) + 1}"
        yield Progress(label, character.level_xp, goal, "level_xp")
    if goal := next_threshold(steps, ranks):
        yield Progress(f"Skill ranks until Threat +{reached(steps, goal)}", ranks, goal, "tsr")


def party_derived(state: PirateState) -> dict[str, Any]:
    spent = Counter([character.level_xp for character in state.in_play()])  # a large roster has few different sums
    return {
        "pcr": sum(level_at(state, xp) * characters for xp, characters in spent.items()),
        "job": state.party.job,
        "faction": state.party.faction,
        "reputation": dict(state.party.reputation.values()),
    }
