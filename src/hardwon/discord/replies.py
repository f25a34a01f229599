"""What the bot answers with, as plain values. `drawing` turns them into Discord's own."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar

from hardwon.core.refusal import Refused
from hardwon.discord.text import Line

T = TypeVar("T")

MOST_CHOICES = 25  # in a menu, or in a list of completions
MOST_ROWS = 5  # of controls in a message: a menu, or up to five buttons
MOST_INPUTS = 5  # in a dialog


@dataclass(frozen=True)
class Button:
    label: str
    id: str
    style: Literal["primary", "secondary", "success", "danger"] = "secondary"


@dataclass(frozen=True)
class Choice:
    value: str
    label: str
    note: str = ""
    chosen: bool = False


@dataclass(frozen=True)
class Menu:
    placeholder: str
    id: str
    choices: Sequence[Choice]
    several: bool = False


@dataclass(frozen=True)
class Message:
    lines: Sequence[Line]
    buttons: Sequence[Button] = ()
    menus: Sequence[Menu] = ()


@dataclass(frozen=True)
class Input:
    id: str
    label: str
    hint: str = ""
    value: str = ""


@dataclass(frozen=True)
class Dialog:
    """Boxes to type in."""

    title: str
    id: str
    inputs: Sequence[Input]


@dataclass(frozen=True)
class Reply:
    private: Message | None = None  # for the caller alone. It replaces a private message whose control they used
    public: Message | None = None  # for the channel
    dialog: Dialog | None = None
    settles: str | None = None  # the id of a public message whose buttons have now served
    refused: bool = False


def privately(*lines: Line | str) -> Reply:
    return Reply(Message([Line(line) if isinstance(line, str) else line for line in lines]))


def refusing(refused: Refused, buttons: Sequence[Button] = ()) -> Reply:
    return Reply(Message([Line(reason.message) for reason in refused.reasons], buttons), refused=True)


def in_parts(items: Sequence[T], size: int = MOST_CHOICES) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]
