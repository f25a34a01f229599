"""Odds and habits: a roll has a TN and three outcomes, and levels and Threat follow from what is bought."""

from collections.abc import Iterable, Mapping, Sequence
from math import ceil
from typing import Any

from hardwon.core.game import Offer
from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.core.traits import Trait
from hardwon.forecast.habits import Habits, Milestone
from hardwon.forecast.odds import Chances, chance_of, d, level_of
from hardwon.games.void_pirates.rules import Pirate, PirateState
from hardwon.games.void_pirates.threat import relief, threat
from hardwon.games.void_pirates.traits import Skill, modifier


class PirateHabits(Habits):
    roll_fields = ("tn",)
    awards = ("award", "bonus")

    def outcomes(self, state: PirateState) -> Sequence[str]:
        return "success", "partial", "failure"

    def usual_roll(self, state: PirateState) -> dict[str, Any]:
        return {"tn": state.rules.rolls.hard_tn}

    def odds(self, state: PirateState, character: Pirate, trait: Trait | None, **fields: Any) -> Chances | None:
        if trait is None:
            return None
        test, is_skill = state.rules.test, trait.kind == Skill.name
        attribute = level_of(state, character, trait.facts["attribute"] if is_skill else trait.id)
        added = ceil(attribute / test.attribute_divided_by) + test.modifier
        added += modifier(state, trait, state.level(character, trait)) if is_skill else 0
        needed = fields["tn"] + threat(state, character) - added
        success = chance_of(test.dice, d(test.sides), ">=", needed)
        near = chance_of(test.dice, d(test.sides), ">=", needed - state.rules.rolls.partial_within)
        return success, near - success, 1 - near

    def odds_assume(self, state: PirateState) -> str:
        added = state.rules.test.modifier
        situation = f"a modifier of {added:+}" if added else "no gravity or situational modifier"
        return (
            f"The odds assume TN {state.rules.rolls.hard_tn} plus Threat unless a roll names another, and {situation}."
        )

    def roll_words(self, fields: Mapping[str, Any]) -> str:
        return f" at TN {fields['tn']}"

    def milestones(self, state: PirateState) -> Iterable[Milestone]:
        levels = state.rules.levels
        for level, xp in enumerate(levels.xp, 1):
            yield Milestone("level", level, "level_xp", xp, levels.top_title if level == len(levels.xp) else None)
        for step, ranks in enumerate(state.rules.threat.steps, 1 - relief(state)):
            yield Milestone("threat", step, "tsr", ranks)

    def toward(self, state: PirateState, character: Pirate, figure: str, value: Points) -> Iterable[Offer]:
        """A character tends to build on the skills that it has."""
        skills = [offer for offer in state.game.offers(state, character) if offer.kind == Skill.name]
        return [offer for offer in skills if character.levels.get(fold(offer.trait))] or skills


HABITS = PirateHabits()
