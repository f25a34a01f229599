"""Skills, characteristics, Boons, Banes and Masteries: what each costs and needs."""

from collections.abc import Mapping
from typing import Any

from hardwon.core.action import TraitFacts
from hardwon.core.character import Character
from hardwon.core.fields import Text, TraitName
from hardwon.core.journal import Journal
from hardwon.core.kinds import Kind, Ranked
from hardwon.core.ladder import Ladder
from hardwon.core.names import fold, listing, unknown
from hardwon.core.points import Points
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, lapses, refusal, refuses_new, unmet
from hardwon.core.traits import Trait
from hardwon.games.wanderstar.rules import WanderstarRules, WanderstarState

UNTRAINED = 0
DISADVANTAGE, NEUTRAL, ADVANTAGE = range(3)


class MasteryFacts(TraitFacts):
    skill: TraitName | None = None
    """The skill of a Mastery that isn't listed."""
    note: Text | None = None
    """What a Mastery, Boon or Bane does."""


class Skill(Ranked):
    name = "skill"
    rolled = True
    most_marks = 1

    def __init__(self, rules: WanderstarRules) -> None:
        self.ladder = Ladder(rules.ranks)

    def price(self, state: WanderstarState, character: Character, trait: Trait, to: int) -> Points:
        return state.rules.costs.rank

    def starting_problems(self, state: WanderstarState, character: Character, trait: Trait) -> Problems:
        yield from super().starting_problems(state, character, trait)
        if trait.id in character.marks and self.level(character, trait) == UNTRAINED:
            yield refuses_new("invalid", f"{trait.name} is {self.label(UNTRAINED)}, and so can't be marked.")


class Characteristic(Ranked):
    name = "characteristic"
    rolled = True
    ladder = Ladder(["Disadvantage", "Neutral", "Advantage"])
    start = NEUTRAL
    never_sold = "Only the GM changes a characteristic, and only in creation."

    def grant_problems(self, state: WanderstarState, character: Character, trait: Trait, level: int | None) -> Problems:
        if (self.level(character, trait), level) != (NEUTRAL, ADVANTAGE):
            yield lapses("forbidden", f"{trait.name} can change only from Neutral to Advantage.")
        if character.status != "creation":
            yield unmet("forbidden", f"{character.name}'s creation is over, and characteristics no longer change.")


class Boon(Kind):
    name = "boon"
    judged = True
    facts = personal = ("note",)

    def price(self, state: WanderstarState, character: Character, trait: Trait, to: int) -> Points:
        return state.rules.costs.boon


class Bane(Kind):
    name = "bane"
    facts = personal = ("note",)
    never_sold = "A Bane comes from creation or the story. Between sessions one can be bought off."

    def granted(self, state: WanderstarState, character: Character, trait: Trait, level: int, out: Journal) -> None:
        """One that a character gains during creation is a Bane that it starts with."""
        if character.status == "creation" and trait.id not in character.levels and state.rules.edition >= 2:
            pay_for_starting_bane(state, character, trait, out)
        super().granted(state, character, trait, level, out)


def pay_for_starting_bane(state: WanderstarState, character: Character, bane: Trait, out: Journal) -> None:
    if xp := state.rules.creation.xp_per_bane:
        post(character, xp, f"Starts with the Bane {bane.name}", out)


class Mastery(Kind):
    name = "mastery"
    judged = True
    facts = ("skill", "note")

    def define(self, state: WanderstarState, name: str, facts: Mapping[str, Any]) -> dict[str, Any]:
        kept = super().define(state, name, facts)
        if fold(name) in state.rulebook.listed:
            return kept
        if "skill" not in facts:
            raise refusal("invalid", f"Say which skill the Mastery {name} belongs to.")
        skill = state.rulebook.listed.get(fold(facts["skill"])) or state.known.get(fold(facts["skill"]))
        return {**kept, "skill": skill.name} if skill else kept

    def price(self, state: WanderstarState, character: Character, trait: Trait, to: int) -> Points:
        return state.rules.costs.mastery

    def requirements(self, state: WanderstarState, character: Character, trait: Trait, to: int) -> Problems:
        ranks, skills = Ladder(state.rules.ranks), skills_of(trait)
        if not any((found := state.trait(character, fold(skill))) and found.kind == Skill.name for skill in skills):
            known = (each.name for each in state.traits(character) if each.kind == Skill.name)
            yield refuses_new("unknown", str(unknown("skill", skills[0], known)))
        best = max(character.levels.get(fold(skill), UNTRAINED) for skill in skills)
        if best < ranks.top:
            needed = f"{listing(skills, 'or')} at {ranks.name(ranks.top)}"
            yield unmet("requirement", f"{trait.name} needs {needed}, and {character.name} is {ranks.name(best)}.")
        if state.in_session(character):
            yield unmet("wrong-time", "A Mastery is bought at a session's end, so wait until this one has ended.")
        elif not (character.sessions or character.veteran):
            yield unmet("wrong-time", f"{character.name} must play a session before buying a Mastery.")

    def starting_problems(self, state: WanderstarState, character: Character, trait: Trait) -> Problems:
        yield from super().starting_problems(state, character, trait)
        if not character.veteran:
            yield unmet("forbidden", f"{trait.name} is a Mastery, and only a veteran starts with one.")


def skills_of(mastery: Trait) -> list[str]:
    """The skills of which a Mastery needs one."""
    return list(mastery.facts.get("skills") or [mastery.facts["skill"]])
