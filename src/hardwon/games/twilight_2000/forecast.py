"""Odds and habits: either of two dice succeeds, questions are answered as before, and a step needs use and rest."""

from collections.abc import Iterable, Sequence
from math import prod
from typing import Any

from hardwon.core.actions.purchases import Bought
from hardwon.core.actions.rests import Rested
from hardwon.core.traits import Trait
from hardwon.forecast.habits import Habits, Preparation, about
from hardwon.forecast.odds import Chances, chance_of, d, level_of, yes_or_no
from hardwon.games.twilight_2000.lessons import Taught
from hardwon.games.twilight_2000.session import SessionEnded
from hardwon.games.twilight_2000.traits import Skill
from hardwon.games.twilight_2000.unit import CUF, Survivor, TwilightState


def _either(state: TwilightState, *levels: int) -> float:
    """The chance that the die of any of these levels succeeds."""
    dice = filter(None, map(state.rules.die, levels))
    return 1.0 - prod(chance_of(1, d(sides), "<=", state.rules.success_at - 1) for sides in dice)


class TwilightHabits(Habits):
    def odds(self, state: TwilightState, character: Survivor, trait: Trait, **fields: Any) -> Chances:
        attribute = level_of(state, character, trait.facts.get("attribute"))
        return yes_or_no(_either(state, state.level(character, trait), attribute))

    def ending(self, state: TwilightState, past: SessionEnded, source: str, target: str) -> SessionEnded:
        return SessionEnded(answers={target: past.answers.get(source, ())})

    def ending_words(self, state: TwilightState, endings: Sequence[SessionEnded]) -> Iterable[str]:
        yeses = sum(len(yeses) for ending in endings for yeses in ending.answers.values())
        yield f"Questions answered yes: {about(yeses / len(endings))} a session."

    def grows(self, state: TwilightState, trait: Trait) -> bool:
        return trait.id == CUF

    def preparations(self, state: TwilightState, character: Survivor, purchase: Bought) -> Iterable[Preparation]:
        trait = state.held(character, purchase.trait)
        if trait.kind == Skill.name:
            if trait.id not in character.marks:
                yield Preparation(f"Marks on {trait.name} come from successes. A lesson is quicker.", rolled=trait)
        elif trait.id not in character.taught:
            ordinary = state.rules.ladder.rung(state.rules.start.attribute)
            chance = _either(state, ordinary, ordinary)
            lesson = Taught(character=character.id, trait=purchase.trait, outcome="success")
            assumed = f"A teacher of {trait.name} gives one lesson after each session, with {chance:.0%} success."
            yield Preparation(assumed, lesson, chance)
        yield Preparation("There is a shift of rest whenever a step can be bought.", Rested(characters=(character.id,)))


HABITS = TwilightHabits()
