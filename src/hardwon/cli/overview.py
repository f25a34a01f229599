"""The list of commands in `hardwon --help`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, get_args

import click

from hardwon.cli import catalog
from hardwon.cli.actions import ActionCommand
from hardwon.cli.command import Command, Section
from hardwon.cli.context import game_if_any

if TYPE_CHECKING:
    from hardwon.ledger.views.catalog import GameSpec

_FIRST = ("demo", "games", "new", "add", "start-session", "roll", "award", "end-session", "options", "buy", "sheet")


def sections(game: "GameSpec | None") -> dict[str, list[Command]]:
    """The commands by section, with those that only this game has under its title."""
    shared, actions = catalog.actions(None), catalog.actions(game)
    found: dict[str, list[Command]] = {section: [] for section in get_args(Section)}
    for verb, action in actions.items():
        command = ActionCommand(action)
        found.setdefault(game.title if game and verb not in shared else command.section, []).append(command)
    for fixed in filter(None, map(catalog.fixed, catalog.fixed_names())):
        found[fixed.section].append(fixed)
    return {title: _in_order(commands) for title, commands in found.items() if commands}


def _in_order(commands: Iterable[Command]) -> list[Command]:
    return sorted(commands, key=lambda command: _FIRST.index(command.name) if command.name in _FIRST else len(_FIRST))


def write(ctx: click.Context, formatter: click.HelpFormatter) -> None:
    game = game_if_any(ctx)
    found = sections(game)
    width = max(len(command.name or "") for commands in found.values() for command in commands)
    for title, commands in found.items():
        with formatter.section(title):
            formatter.write_dl(
                [((each.name or "").ljust(width), each.summary.partition(". ")[0].rstrip(".")) for each in commands]
            )
    formatter.write_paragraph()
    formatter.write_text("hardwon COMMAND --help shows a command's flags and an example.")
    if game is None:
        formatter.write_text("A campaign's game adds commands and flags of its own. To see them at work: hardwon demo")
