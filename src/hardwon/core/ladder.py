"""Named levels, and titles that are reached at thresholds."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Annotated

from pydantic import AfterValidator, Field

from hardwon.core.fields import Count, Name
from hardwon.core.names import pick, slug
from hardwon.core.points import Points


@dataclass(frozen=True)
class Ladder:
    """Levels by name, lowest first. Facts store the rung, so that a house rule can rename a level."""

    names: Sequence[str]

    @property
    def top(self) -> int:
        return len(self.names) - 1

    def clamp(self, rung: int) -> int:
        return max(0, min(rung, self.top))

    def name(self, rung: int) -> str:
        return self.names[self.clamp(rung)]

    def rung(self, given: int | str, what: str = "a level") -> int:
        return self.names.index(pick(str(given), self.names, what))


def reached(thresholds: Sequence[Points], value: Points) -> int:
    """How many of the rising thresholds the value has reached."""
    return bisect_right(thresholds, value)


def next_threshold(thresholds: Sequence[Points], value: Points) -> Points | None:
    return next((threshold for threshold in thresholds if threshold > value), None)


def distinct(names: list[str]) -> list[str]:
    if len({slug(name) for name in names}) < len(names):
        raise ValueError("must not repeat a name")
    return names


def rising(numbers: list[int]) -> list[int]:
    if any(low >= high for low, high in pairwise(numbers)):
        raise ValueError("must rise from each number to the next")
    return numbers


Names = Annotated[list[Name], AfterValidator(distinct)]
Rungs = Annotated[Names, Field(min_length=2)]
Thresholds = Annotated[list[Count], Field(min_length=1), AfterValidator(rising)]
