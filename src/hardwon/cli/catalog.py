"""Which commands there are: the modules of `commands`, and the actions of the campaign's game."""

import pkgutil
from importlib import import_module
from typing import TYPE_CHECKING

import click

from hardwon.cli import commands
from hardwon.cli.command import Command
from hardwon.cli.context import game_if_any

if TYPE_CHECKING:
    from hardwon.core.action import Action
    from hardwon.ledger.views.catalog import GameSpec


def _modules() -> dict[str, str]:
    """Each command's module. `import_` is `import`, and `check_game` is `check-game`."""
    return {each.name.rstrip("_").replace("_", "-"): each.name for each in pkgutil.iter_modules(commands.__path__)}


def fixed_names() -> list[str]:
    return list(_modules())


def fixed(name: str) -> Command | None:
    """A command that is the same in every game."""
    if module := _modules().get(name):
        found: Command = import_module(f"{commands.__name__}.{module}").command
        return found
    return None


def actions(game: "GameSpec | None") -> dict[str, type["Action"]]:
    """A game's actions that can be typed, or with no game the shared ones. A file's action is left to `import`."""
    from hardwon.ledger.views.catalog import shared_actions

    taken = {*_modules(), game.file_verb if game else None}
    return {verb: action for verb, action in (game.actions if game else shared_actions()).items() if verb not in taken}


def find(ctx: click.Context, name: str) -> Command | None:
    if found := fixed(name):
        return found
    from hardwon.cli.actions import ActionCommand
    from hardwon.ledger.views.catalog import shipped_games

    game = game_if_any(ctx)
    action = actions(game).get(name)
    if action is None and game is None:
        action = next((action for each in shipped_games() if (action := actions(each).get(name))), None)
    return ActionCommand(action) if action else None
