"""The exact chances of a roll, for each game's `Habits.odds`."""

from functools import lru_cache
from typing import Any, Literal

from hardwon.core.names import fold
from hardwon.core.state import AnyState

Chances = tuple[float, ...]  # one for each outcome, best first

ASSUMED_TEST = "That test is a house rule, and Hardwon's default for it is not from the rulebook."


def level_of(state: AnyState, character: Any, name: str | None) -> int:
    """The level of the trait that a skill names as its attribute, or 0 if it names none."""
    trait = state.trait(character, fold(name or ""))
    return state.level(character, trait) if trait else 0


def d(sides: int) -> range:
    return range(1, sides + 1)


def chance_of(dice: int, faces: range | tuple[int, ...], comparison: Literal[">=", "<="], total: int) -> float:
    """The chance of so many dice adding up to at least, or at most, a total."""
    return float(_added(dice, faces).probability(comparison, total))


@lru_cache(maxsize=128)
def _added(dice: int, faces: range | tuple[int, ...]) -> Any:
    import icepool  # type: ignore[import-untyped]  # slow to load, and only odds need it

    return dice @ icepool.Die(faces)


def yes_or_no(chance: float) -> Chances:
    return chance, 1 - chance
