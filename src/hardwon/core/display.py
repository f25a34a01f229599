"""What a game declares for doors to draw, so that no door knows a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from hardwon.core.points import Points


@dataclass(frozen=True)
class Progress:
    """How far a character has come toward something, for a bar on the sheet."""

    label: str
    have: Points
    need: Points
    subject: str | None = None  # the trait or derived number whose `why` explains it


@dataclass(frozen=True)
class SheetFile:
    """A character builder's file, and the action that brings it in."""

    suffix: str
    verb: str
    read: Callable[[bytes], dict[str, Any]]  # a file's bytes to the action's fields


@dataclass(frozen=True)
class HeldPoints:
    """Points in one of a game's own pools."""

    key: str  # the key of `derived`, or with `trait` the figure of that trait's row, that also holds them
    label: str
    amount: Points
    trait: str | None = None  # the name of the only trait that they can buy
    ends_with_creation: bool = False


@dataclass(frozen=True)
class Training:
    """An action whose previews make a price list, and the page around it."""

    verb: str
    main_fields: tuple[str, ...]  # those that a quote asks for first
    varied: tuple[str, ...]  # those that the quotes themselves choose
    progress: str  # the subject of the running course's bar
    course_verbs: tuple[str, ...]  # the actions that move a course on or stop it


class DetailRow(NamedTuple):
    label: str
    value: str
    note: str = ""


@dataclass(frozen=True)
class DetailTable:
    title: str
    rows: Sequence[DetailRow]
    replaces_changes: bool = False  # it tells all that the sheets' changes would, but for the balance
