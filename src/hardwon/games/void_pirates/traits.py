"""Attributes and skills: what each costs, and which ranks count toward Threat."""

from collections.abc import Iterable, Mapping
from typing import Any

from hardwon.core.action import TraitFacts
from hardwon.core.fields import Name
from hardwon.core.journal import Journal
from hardwon.core.kinds import Rated
from hardwon.core.names import listing
from hardwon.core.points import Points, exact
from hardwon.core.refusal import Problems, refusal, unmet
from hardwon.core.traits import Trait
from hardwon.games.void_pirates.rules import Difficulty, Pirate, PirateRules, PirateState, RankRules
from hardwon.games.void_pirates.threat import next_rank_warning


class SkillFacts(TraitFacts):
    difficulty: Difficulty | None = None
    """How hard a skill that isn't listed is to learn."""
    attribute: Name | None = None
    """The attribute of a skill that isn't listed."""


class Attribute(Rated):
    name = "attribute"
    rolled = innate = True
    lowest = 1

    def __init__(self, rules: PirateRules) -> None:
        self.start = rules.attribute.start

    def price(self, state: PirateState, character: Pirate, trait: Trait, to: int) -> Points:
        return state.rules.creation.attribute_price if character.status == "creation" else state.rules.attribute.price

    def requirements(self, state: PirateState, character: Pirate, trait: Trait, to: int) -> Problems:
        if character.status != "creation":
            return
        points, attributes = state.rules.creation.points_per_attribute, state.rules.creation.attributes_raised
        if character.raised.get(trait.id, 0) >= points:
            yield unmet("at-cap", f"In creation {character.name}'s {trait.name} rises by at most {points}.")
        elif len({*character.raised, trait.id}) > attributes:
            yield unmet("at-cap", f"In creation {character.name} may raise at most {attributes} attributes.")

    def bought(self, state: PirateState, character: Pirate, trait: Trait, to: int, out: Journal) -> None:
        super().bought(state, character, trait, to, out)
        if character.status == "creation":
            character.raised[trait.id] = character.raised.get(trait.id, 0) + 1


class Skill(Rated):
    name = "skill"
    rolled = True
    facts = ("attribute", "difficulty")

    def define(self, state: PirateState, name: str, facts: Mapping[str, Any]) -> dict[str, Any]:
        attributes = listing(state.rules.attributes, "or")
        if any(fact not in facts for fact in self.facts):
            needed = f"its difficulty (average or difficult) and its attribute ({attributes})"
            raise refusal("invalid", f"{name} is not a listed skill. Give {needed}.")
        if not (attribute := state.rules.attribute_called(facts["attribute"])):
            raise refusal("invalid", f'"{facts["attribute"]}" is not an attribute. Choose {attributes}.')
        return {"attribute": attribute, "difficulty": facts["difficulty"]}

    def price(self, state: PirateState, character: Pirate, trait: Trait, to: int) -> Points:
        # A purchase can't redefine a skill that the character already has.
        return exact(ranks_of(state, character.own.get(trait.id, trait)).price * (to + 1))

    def starting_price(self, state: PirateState, character: Pirate, trait: Trait) -> Points:
        """Every rank up to its own: the price times 2 + 3 + ... + (rank + 1)."""
        rank = self.level(character, trait)
        return exact(ranks_of(state, trait).price * (rank * (rank + 3) // 2))

    def columns(self, state: PirateState, character: Pirate, trait: Trait) -> dict[str, Any]:
        rank = self.level(character, trait)
        return {"modifier": modifier(state, trait, rank), **super().columns(state, character, trait)}

    def warnings(self, state: PirateState, character: Pirate, trait: Trait, to: int) -> Iterable[str]:
        return next_rank_warning(state, character)

    def set(self, state: PirateState, character: Pirate, trait: Trait, level: int) -> None:
        character.learned[trait.id] = character.learned.get(trait.id, 0) + level - self.level(character, trait)
        character.levels[trait.id] = level

    def bought(self, state: PirateState, character: Pirate, trait: Trait, to: int, out: Journal) -> None:
        for warning in next_rank_warning(state, character):
            out.notice(warning)
        super().bought(state, character, trait, to, out)

    def granted(self, state: PirateState, character: Pirate, trait: Trait, level: int, out: Journal) -> None:
        """Granted ranks add nothing to Threat, and are the first to go when the GM lowers a skill."""
        character.learned[trait.id] = min(character.learned.get(trait.id, 0), level)
        character.levels[trait.id] = level

    def remove(self, state: PirateState, character: Pirate, trait: Trait) -> None:
        super().remove(state, character, trait)
        character.learned.pop(trait.id, None)


def ranks_of(state: PirateState, skill: Trait) -> RankRules:
    return state.rules.ranks.difficult if skill.facts["difficulty"] == "difficult" else state.rules.ranks.average


def modifier(state: PirateState, skill: Trait, rank: int) -> int:
    ranks = ranks_of(state, skill)
    return ranks.per_rank * rank + ranks.plus if rank else 0
