"""Odds and habits: either of two dice succeeds, questions are answered as before, and a step needs use and rest."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from hardwon.core.actions.purchases import Bought
from hardwon.core.habits import Chances, Errand, Habits, about, yes_or_no
from hardwon.core.names import fold
from hardwon.core.traits import Trait
from hardwon.games.twilight_2000.session import SessionEnded
from hardwon.games.twilight_2000.shifts import Rested, Taught
from hardwon.games.twilight_2000.traits import Skill
from hardwon.games.twilight_2000.unit import CUF, Survivor, Table


@cache
def _either(dice: tuple[int, ...], at_least: int) -> float:
    import icepool

    return float(icepool.highest([0, *(icepool.d(sides) for sides in dice if sides)]).probability(">=", at_least))


class TwilightHabits(Habits):
    def odds(self, state: Table, character: Survivor, trait: Trait, **fields: Any) -> Chances:
        levels = state.level(character, trait), character.levels.get(fold(trait.facts.get("attribute", "")), 0)
        return yes_or_no(_either(tuple(map(state.rules.die, levels)), state.rules.success_at))

    def ending(self, state: Table, past: SessionEnded, source: str, heir: str) -> SessionEnded:
        return SessionEnded(answers={heir: past.answers.get(source, ())})

    def ending_words(self, state: Table, endings: Sequence[SessionEnded]) -> Iterable[str]:
        yeses = sum(len(yeses) for ending in endings for yeses in ending.answers.values())
        yield f"Questions answered yes: {about(yeses / len(endings))} a session."

    def grows(self, state: Table, trait: Trait) -> bool:
        return trait.id == CUF

    def errands(self, state: Table, character: Survivor, purchase: Bought) -> Iterable[Errand]:
        trait = state.held(character, purchase.trait)
        if trait.kind == Skill.name:
            if trait.id not in character.marks:
                yield Errand(f"Marks on {trait.name} come from successes. A lesson is quicker.", rolled=trait)
        elif trait.id not in character.taught:
            ordinary = state.rules.die(state.rules.ladder.rung(state.rules.start.attribute))
            chance = _either((ordinary, ordinary), state.rules.success_at)
            lesson = Taught(character=character.id, trait=purchase.trait, outcome="success")
            assumed = f"A teacher of {trait.name} gives one lesson after each session, with {chance:.0%} success."
            yield Errand(assumed, lesson, chance)
        yield Errand("There is a shift of rest whenever a step can be bought.", Rested(characters=(character.id,)))


HABITS = TwilightHabits()
