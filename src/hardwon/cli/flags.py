"""The flags that stand for an action's fields."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import click

from hardwon.cli import completion
from hardwon.cli.context import state_in_play
from hardwon.cli.pairs import put
from hardwon.cli.values import DIE, EVERYONE, Reader
from hardwon.core.action import Action
from hardwon.core.blanks import Blank, blanks
from hardwon.core.names import listing
from hardwon.core.state import AnyState

_METAVARS = {"whole": "N", "entry": "N", "number": "NUMBER", "dice": DIE, "traits": "TRAIT=LEVEL", "document": "FILE"}
_OWN_NAMES = {"dice": ["--die"], "traits": ["--set"]}
_TRAITS_HELP = "A starting trait: NAME=LEVEL, NAME alone if it has no levels, or with facts: NAME=LEVEL,kind=KIND."


class Flag(click.Option):
    """The flag of a field, or of one part of a group."""

    def __init__(self, action: type[Action], blank: Blank, path: tuple[str, ...], names: list[str]) -> None:
        self.action, self.blank, self.path = action, blank, path
        self.repeats = blank.shape != "one" or blank.role in _OWN_NAMES
        key = "_".join(("field", *path))
        if blank.role == "yes-no":
            super().__init__([f"{names[0]}/--no-{names[0][2:]}", key], default=None, help=_help(blank))
        else:
            super().__init__([*names, key], multiple=True, metavar=_metavar(blank), help=_help(blank))
        if self.repeats:
            self.help = f"{self.help} Repeat for more."

    @property
    def is_word(self) -> bool:
        """Whether the field is usually given without its flag."""
        return self.path[0] in self.action.positional

    @property
    def usage(self) -> str:
        if not self.is_flag:
            return f"{self.opts[0]} {self.metavar}"
        return self.opts[0] if self.blank.default is False else f"{self.opts[0]}, {self.secondary_opts[0]}"

    def meaning(self, ctx: click.Context) -> str:
        """The help, with what the campaign's rules offer."""
        state = state_in_play(ctx)
        if state and self.blank.role == "traits":
            facts = (each.name for each in blanks(state.game.starting_trait) if each.name != "level")
            return f"{self.help} Kinds: {', '.join(state.book.kinds)}. Facts: {', '.join(facts)}."
        offered = self.action.choices(state).get(self.blank.name) if state and not self.blank.choices else None
        return f"{self.help} Choices: {', '.join(offered)}." if offered else self.help or ""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        return self.usage, self.meaning(ctx)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        if self.blank.role == "document":
            return [CompletionItem(incomplete, type="file")]
        return [CompletionItem(name) for name in completion.matching(self._offers(ctx), incomplete)]

    def _offers(self, ctx: click.Context) -> Iterable[str]:
        blank = self.blank.key or self.blank.item or self.blank
        if (state := state_in_play(ctx)) is None:
            return blank.choices
        if blank.role in ("character", "dice"):
            return [character.name for character in state.characters.values()]
        if blank.role in ("trait", "traits"):
            character = state.named(next(iter(ctx.params.get("words") or [""])))
            return [trait.name for trait in (state.traits(character) if character else state.book.listed.values())]
        return blank.choices or self.action.choices(state).get(self.blank.name, ())


def flags_of(action: type[Action], leaving: Iterable[str] = ()) -> Iterator[Flag]:
    fields = [blank for blank in blanks(action) if blank.name not in leaving]
    taken = {blank.name for blank in fields}
    for blank in fields:
        if blank.shape == "group":
            for part in blank.parts:
                name = f"{blank.name}_{part.name}" if part.name in taken else part.name
                told = replace(part, help=blank.help) if part.required else part
                yield Flag(action, told, (blank.name, part.name), [dashed(name)])
        else:
            names = [*_OWN_NAMES.get(blank.role, ()), dashed(blank.name)]
            if blank.shape != "one" and blank.name.endswith("s") and blank.name[:-1] not in taken:
                names.append(dashed(blank.name[:-1]))
            yield Flag(action, blank, (blank.name,), names)


def read_flags(params: Iterable[click.Parameter], given: Mapping[str, Any], state: AnyState) -> dict[str, Any]:
    """The fields that the flags of a command line give."""
    fields: dict[str, Any] = {}
    for flag in params:
        if isinstance(flag, Flag) and (value := given[flag.name]) not in (None, ()):
            name = flag.opts[0]
            put(fields, flag.path, value if flag.is_flag else Reader(name, state).field(flag.blank, value), name)
    return fields


def dashed(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _metavar(blank: Blank) -> str:
    if blank.shape == "list" and blank.item:
        return _metavar(blank.item) + ("" if blank.item.role == "text" else ",...")
    if blank.shape == "map" and blank.key and blank.item:
        return f"{_metavar(blank.key)}={_metavar(blank.item)}"
    return "JSON" if blank.shape == "group" else _METAVARS.get(blank.role, blank.role.upper())


def _help(blank: Blank) -> str:
    sentences = [_TRAITS_HELP if blank.role == "traits" else " ".join(blank.help.split())]
    if choices := (blank.item or blank).choices:
        sentences.append(f"One of {listing(map(str, choices), 'or')}.")
    if blank.key and blank.key.role == "character":
        sentences.append(f'"{EVERYONE}" stands for everyone present.')
    if blank.default:
        sentences.append(f"Default: {'yes' if blank.default is True else blank.default}.")
    return " ".join(sentences)
