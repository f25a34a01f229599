"""Twilight: 2000, 4th edition: XP comes from questions, and a skill rises only after it has been used or taught."""

from collections.abc import Iterable
from math import ceil
from typing import Any

from hardwon.core.actions import rests
from hardwon.core.actions.base_game import BaseGame
from hardwon.core.actions.purchases import next_step
from hardwon.core.display import Progress
from hardwon.core.journal import Journal
from hardwon.core.kinds import Kind
from hardwon.core.session import Session
from hardwon.core.traits import Trait
from hardwon.games.twilight_2000 import bonds, lessons, morale
from hardwon.games.twilight_2000.rules import TwilightRules
from hardwon.games.twilight_2000.session import EndSession, Rolled, SessionEnded
from hardwon.games.twilight_2000.traits import ATTRIBUTES, Attribute, Skill, SkillFacts, Specialty
from hardwon.games.twilight_2000.unit import Survivor, TwilightState, Unit, best_command

CAPACITIES = {"hit_capacity": ("str", "agl"), "stress_capacity": ("int", "emp")}


class Twilight2000(BaseGame[TwilightRules, Survivor, Unit]):
    name = "twilight-2000"
    title = "Twilight: 2000"
    rules_type = TwilightRules
    character_type = Survivor
    party_type = Unit
    trait_facts = SkillFacts
    labels = {"taught": "Specialties taught"}
    corrected_rulings = ("A character with no moral code can choose a first one between any sessions.",)
    bookkeeping = ("taught",)
    declarations = (
        *(bonds.Add, bonds.Added, bonds.Redefine, bonds.Redefined),
        *(Rolled, EndSession, SessionEnded),
        *(rests.Rest, rests.Rested, lessons.Lesson, lessons.Taught),
        *(morale.SetMorale, morale.MoraleSet),
    )

    def kinds(self, rules: TwilightRules) -> Iterable[Kind]:
        return Attribute(rules), Skill(rules), Specialty()

    def listed(self, rules: TwilightRules) -> Iterable[Trait]:
        for short, long in ATTRIBUTES.items():
            yield Trait.named(short, Attribute.name, long)
        for attribute, skills in rules.skills.items():
            yield from (Trait.named(skill, Skill.name, attribute=attribute) for skill in skills)
        for skill, specialties in rules.specialties.items():
            yield from (Trait.named(specialty, Specialty.name, skill=skill) for specialty in specialties)

    def session_started(self, state: TwilightState, session: Session, out: Journal) -> None:
        if state.party.morale is None:
            state.party.morale = best_command(state)

    def derived(self, state: TwilightState, character: Survivor) -> dict[str, Any]:
        buddy = state.characters.get(character.buddy or "")  # a forecast plays one character alone
        return {
            **{key: ceil(sum(_dice(state, character, key)) / state.rules.capacity_divisor) for key in CAPACITIES},
            "moral_code": character.moral_code,
            "big_dream": character.big_dream,
            "buddy": buddy and buddy.name,
            "resting": character.resting,
            "taught": list(character.taught.values()),
        }

    def explanations(self, state: TwilightState, character: Survivor) -> dict[str, str]:
        def capacity(key: str) -> str:
            dice = zip(CAPACITIES[key], _dice(state, character, key), strict=True)
            added = " + ".join(f"{attribute.upper()} d{sides}" for attribute, sides in dice)
            return f"({added}) ÷ {state.rules.capacity_divisor}, rounded up."

        return {
            **{key: capacity(key) for key in CAPACITIES},
            "moral_code": "Chosen at creation. It can change once after a session that betrayed it.",
            "big_dream": "Chosen by the player, who can change it between sessions.",
            "buddy": "Chosen by the player, who can change it between sessions.",
            "resting": rests.LASTS,
            "taught": "Specialties with a successful lesson, ready to be bought in a rest.",
        }

    def progress(self, state: TwilightState, character: Survivor) -> Iterable[Progress]:
        for ready in (*character.marks, *character.taught):
            trait = state.trait(character, ready)
            if trait and (step := next_step(state, character, trait)) and step.price:
                goal = f"{state.rules.currency} toward {state.kind(trait).words(trait.name, step.to)}"
                yield Progress(goal, character.balance, step.price, trait.name)

    def party_derived(self, state: TwilightState) -> dict[str, Any]:
        return {"unit_morale": None if state.party.morale is None else state.rules.ladder.name(state.party.morale)}


def _dice(state: TwilightState, survivor: Survivor, capacity: str) -> list[int]:
    return [state.rules.die(survivor.levels[attribute]) for attribute in CAPACITIES[capacity]]


GAME = Twilight2000()
