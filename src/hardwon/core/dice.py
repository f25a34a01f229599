"""Dice that a routine calls for: rolled at the table or by Hardwon, and stored with the entry."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from hardwon.core.die import Die
from hardwon.core.fact import Fact
from hardwon.core.names import fold, listing
from hardwon.core.refusal import Reason, Refused
from hardwon.core.state import AnyState

Totals = Mapping[str, Mapping[str, int]]
NO_DICE: Totals = {}


class Diced(Fact, frozen=True, kw_only=True):
    """A fact that holds dice totals, by character and folded purpose."""

    dice: dict[str, dict[str, int]] = {}

    def dice_due(self, state: AnyState) -> Iterator[Die]:
        """The dice that are called for. It is read lazily, so a die may depend on the total of the one before."""
        yield from ()

    def total(self, character: str, purpose: str) -> int | None:
        return self.dice.get(character, {}).get(fold(purpose))

    def details(self, state: AnyState) -> dict[str, Any]:
        rolled: dict[str, dict[str, int]] = {}
        needed: dict[str, list[str]] = {}
        due = []
        for die in self.dice_due(state):
            name, total = state.characters[die.character].name, self.total(die.character, die.purpose)
            if total is not None:
                rolled.setdefault(name, {})[die.purpose] = total
            elif die.needed:
                needed.setdefault(name, []).append(die.purpose)
            if die.needed:
                due.append(die.asked_of(name))
        return {"dice": rolled, "dice_needed": needed, "dice_due": due}


def roll_all(fact: Diced, state: AnyState, rng: Random) -> Diced:
    """The fact with every needed die freshly rolled. It is what `settle` comes to in a simulation, and quicker."""
    totals: dict[str, dict[str, int]] = {}
    fact = replace(fact, dice=totals)
    for die in fact.dice_due(state):
        if die.needed:
            totals.setdefault(die.character, {})[fold(die.purpose)] = die.roll(rng)
    return fact


def settle(fact: Diced, state: AnyState, rng: Random | None, given: Totals = NO_DICE, kept: Totals = NO_DICE) -> Diced:
    """The fact with its dice: those `given` now, then those `kept` from before, then fresh rolls.

    Without `rng` this is a preview, and the missing ones stay missing.
    """
    unclaimed = {(who, fold(purpose)): (purpose, total) for who in given for purpose, total in given[who].items()}
    totals = {who: dict(kept[who]) for who in kept}
    fact = replace(fact, dice=totals)
    mistakes, due = [], []
    for die in fact.dice_due(state):
        due.append(die)
        key, own = fold(die.purpose), totals.setdefault(die.character, {})
        if claim := unclaimed.pop((die.character, key), None):
            own[key] = claim[1]
            if not die.allows(claim[1]):
                name = state.characters[die.character].name
                mistakes.append(f"{name}'s {die.purpose} is rolled with {die}, which can't show {claim[1]}.")
        elif die.needed and not die.allows(own.get(key, 0)):
            own.pop(key, None)
            if rng:
                own[key] = die.roll(rng)
    for (who, _), (purpose, _) in unclaimed.items():
        others = [die.purpose for die in due if die.character == who]
        offer = f" Due: {listing(others)}." if others else ""
        mistakes.append(f"No {purpose} roll is due for {state.characters[who].name}.{offer}")
    if mistakes:
        raise Refused(*(Reason("invalid", mistake) for mistake in mistakes))
    return replace(fact, dice={who: own for who, own in totals.items() if own})
