"""Attributes, skills and specialties: what each costs and needs."""

from collections.abc import Mapping
from typing import Any

from hardwon.core.action import TraitFacts
from hardwon.core.character import Character
from hardwon.core.fields import Name
from hardwon.core.journal import Journal
from hardwon.core.kinds import Kind, Ranked
from hardwon.core.names import pick
from hardwon.core.points import Points
from hardwon.core.refusal import Problems, unmet
from hardwon.core.traits import Trait
from hardwon.games.twilight_2000.rules import TwilightRules
from hardwon.games.twilight_2000.unit import COMMAND, CUF, Survivor, TwilightState, best_command

# INT has no long name here, because Intelligence is a specialty.
ATTRIBUTES = {"STR": ["Strength"], "AGL": ["Agility"], "INT": [], "EMP": ["Empathy"], "CUF": ["Coolness Under Fire"]}


class SkillFacts(TraitFacts):
    attribute: Name | None = None
    """The attribute of a skill that isn't listed."""
    skill: Name | None = None
    """The skill of a specialty that isn't listed."""


def _unrested(survivor: Survivor) -> Problems:
    if not survivor.resting:
        advice = "The GM can record one."
        yield unmet(
            "wrong-time", f"XP is spent in a shift of rest, and {survivor.name} is not resting. {advice}", "rest"
        )


class Attribute(Ranked):
    name = "attribute"
    rolled = innate = True
    lowest = 1
    never_sold = "Attributes don't rise with XP."

    def __init__(self, rules: TwilightRules) -> None:
        self.ladder = rules.ladder
        self.start = self.ladder.rung(rules.start.attribute)
        self.cuf_start = self.ladder.rung(rules.start.cuf)

    def level(self, character: Character, trait: Trait) -> int:
        return character.levels.get(trait.id, self.cuf_start if trait.id == CUF else self.start)


class Skill(Ranked):
    name = "skill"
    rolled = True
    most_marks = 1
    facts = ("attribute",)

    def __init__(self, rules: TwilightRules) -> None:
        self.ladder = rules.ladder

    def define(self, state: TwilightState, name: str, facts: Mapping[str, Any]) -> dict[str, Any]:
        if "attribute" not in facts:
            return {}
        short_names = {name: short for short, long in ATTRIBUTES.items() for name in (short, *long)}
        return {"attribute": short_names[pick(facts["attribute"], short_names, "an attribute")]}

    def price(self, state: TwilightState, character: Survivor, trait: Trait, to: int) -> Points:
        return state.rules.step_price(to)

    def requirements(self, state: TwilightState, character: Survivor, trait: Trait, to: int) -> Problems:
        if trait.id not in character.marks:
            yield unmet("requirement", f"{character.name} must first succeed at {trait.name}, or have a lesson in it.")
        yield from _unrested(character)

    def warnings(self, state: TwilightState, character: Survivor, trait: Trait, to: int) -> list[str]:
        return ["Counts toward unit morale at the session's end"] if _lifts_command(state, trait, to) else []

    def bought(self, state: TwilightState, character: Survivor, trait: Trait, to: int, out: Journal) -> None:
        state.party.command_lifted |= _lifts_command(state, trait, to)
        character.marks.pop(trait.id, None)
        super().bought(state, character, trait, to, out)


def _lifts_command(state: TwilightState, trait: Trait, to: int) -> bool:
    return trait.id == COMMAND and state.latest_session > 0 and to > best_command(state)


class Specialty(Kind):
    name = "specialty"
    facts = ("skill",)

    def price(self, state: TwilightState, character: Survivor, trait: Trait, to: int) -> Points:
        return state.rules.costs.specialty

    def requirements(self, state: TwilightState, character: Survivor, trait: Trait, to: int) -> Problems:
        if trait.id not in character.taught:
            yield unmet("requirement", f"{character.name} must first have a successful lesson in {trait.name}.")
        yield from _unrested(character)

    def set(self, state: TwilightState, character: Survivor, trait: Trait, level: int) -> None:
        character.taught.pop(trait.id, None)
        super().set(state, character, trait, level)
