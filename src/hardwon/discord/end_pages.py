"""A game's questions at a session's end, as pages of Discord's menus."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from hardwon.core.actions.session_end import Prompt
from hardwon.core.refusal import refusal
from hardwon.discord.replies import MOST_ROWS, Choice, in_parts
from hardwon.discord.text import clip, tag
from hardwon.ledger.guided_end import Ending

REWARDS = Prompt("rewards", "text", "Any rewards?", note="Points and accounts: for each, shared, or to those named.")

_YES_NO = {True: "Yes", False: "No"}


@dataclass(frozen=True)
class QuestionMenu:
    """One menu: up to 25 of a question's choices, for everyone or for one character."""

    prompt: Prompt
    offered: Mapping[Any, str]
    character: str | None = None

    @property
    def id(self) -> str:
        return tag(self.prompt.field, self.character, *self.offered)

    @property
    def title(self) -> str:
        """What the menu shows while nothing is chosen."""
        if self.character:
            return f"{self.character}: none"
        return "None" if self.several else "Choose one"

    @property
    def several(self) -> bool:
        return self.prompt.style not in ("yes-no", "one-of")

    def current(self, fields: Mapping[str, Any]) -> list[Any]:
        given = fields.get(self.prompt.field)
        if self.character:
            return list({**(self.prompt.suggested or {}), **(given or {})}.get(self.character, ()))
        return list(given or ()) if self.several else [given]

    def choices(self, fields: Mapping[str, Any]) -> list[Choice]:
        """A menu hides its title once something is chosen, so each choice names its character."""
        whose, current = f"{clip(self.character, 30)}: " if self.character else "", self.current(fields)
        return [Choice(tag(key), whose + label, chosen=key in current) for key, label in self.offered.items()]


@dataclass(frozen=True)
class QuestionPage:
    prompt: Prompt
    menus: Sequence[QuestionMenu] = ()


def pages(ending: Ending) -> list[QuestionPage]:
    prompts = [*ending.prompts, *([REWARDS] if ending.offers_rewards else [])]
    return [
        QuestionPage(prompt, menus)
        for prompt in prompts
        for menus in in_parts(list(_menus(prompt, ending)), MOST_ROWS - 1) or [()]  # a row is left for buttons
    ]


def suggested(ending: Ending) -> dict[str, Any]:
    """The answers to begin with. Players' own are left out, so that one who answers later still counts."""
    found = {each.field: bool(each.suggested) for each in ending.prompts if each.style == "yes-no"}
    return found | {each.field: each.suggested for each in ending.prompts if each.suggested and each.style != "grid"}


def picked(ending: Ending, fields: Mapping[str, Any], menu_id: str, chosen: Sequence[str]) -> dict[str, Any]:
    """The field that a choice in a menu makes."""
    every = (menu for prompt in ending.prompts for menu in _menus(prompt, ending))
    if not (menu := next((each for each in every if each.id == menu_id), None)):
        raise refusal("changed", "The session has changed since this was shown. Use /end-session again.")
    field, new = menu.prompt.field, [key for key in menu.offered if tag(key) in chosen]
    if not menu.several:
        return {field: new[0]}
    value = [key for key in menu.current(fields) if key not in menu.offered] + new
    return {field: {**fields.get(field, {}), menu.character: value} if menu.character else value}


def _menus(prompt: Prompt, ending: Ending) -> Iterator[QuestionMenu]:
    offered: Mapping[Any, str] = prompt.choices or {}
    if prompt.style == "yes-no":
        offered = _YES_NO
    elif prompt.style == "characters":
        offered = {name: name for name in ending.present}
    for character in ending.present if prompt.style == "grid" else [None]:
        yield from (QuestionMenu(prompt, dict(part), character) for part in in_parts(list(offered.items())))
