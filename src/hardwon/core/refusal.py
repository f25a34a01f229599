"""Saying no, with every reason."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

Code = Literal[
    "invalid",
    "unknown",
    "duplicate",
    "cannot-afford",
    "at-cap",
    "requirement",
    "wrong-time",
    "forbidden",
    "not-allowed",
    "unavailable",
    "changed",
]


@dataclass(frozen=True, slots=True)
class Reason:
    """One cause of a refusal. The message has the numbers and the way out."""

    code: Code
    message: str
    field: str | None = dataclasses.field(default=None, compare=False)  # the dotted path of the field at fault
    remedy: str | None = dataclasses.field(default=None, compare=False)  # the verb of an action that would lift it


class Refused(Exception):
    """Nothing was recorded, for these `reasons`."""

    def __init__(self, *reasons: Reason) -> None:
        super().__init__(*reasons)
        self.reasons = list(dict.fromkeys(reasons))

    def __str__(self) -> str:
        return " ".join(reason.message for reason in self.reasons)


def refusal(code: Code, message: str) -> Refused:
    return Refused(Reason(code, message))


def besides_price(reasons: Iterable[Reason]) -> list[Reason]:
    """What else stands against a purchase, for a list that shows prices and shortfalls in a column."""
    return [reason for reason in reasons if reason.code != "cannot-afford"]


@dataclass(frozen=True, slots=True)
class Problem:
    """What a check holds against a fact. Any problem refuses a new action; `on_replay` is the fate of an old entry."""

    code: Code
    message: str
    on_replay: Literal["lapses", "skips", "unmet", "ignored"]
    character: str | None = None  # whose part is skipped
    remedy: str | None = None

    @property
    def reason(self) -> Reason:
        return Reason(self.code, self.message, remedy=self.remedy)


Problems = Iterable[Problem]


def lapses(code: Code, message: str) -> Problem:
    """The entry can no longer be applied: it has no effect, and the GM gets a `lapsed` finding."""
    return Problem(code, message, "lapses")


def skips(code: Code, message: str, character: str | None = None) -> Problem:
    """One part of the entry is left out by its `apply`, with a `lapsed` finding. The rest stands."""
    return Problem(code, message, "skips", character)


def unmet(code: Code, message: str, remedy: str | None = None) -> Problem:
    """A prerequisite or the right moment has gone: the entry stands, with an `unmet` finding."""
    return Problem(code, message, "unmet", remedy=remedy)


def refuses_new(code: Code, message: str) -> Problem:
    """Only a new action is refused. An old entry stands without a word."""
    return Problem(code, message, "ignored")


def refuse_any(problems: Iterable[Problem]) -> None:
    if reasons := [problem.reason for problem in problems]:
        raise Refused(*reasons)
