"""`hardwon` itself: it finds a command by name, among the modules of `commands` and the actions of the game."""

import pkgutil
from importlib import import_module
from typing import Any

import click

from hardwon.cli import commands
from hardwon.cli.output import Span, say
from hardwon.core.refusal import Refused


def _modules() -> dict[str, str]:
    """Each command's module. `import_` is `import`, and `check_game` is `check-game`."""
    return {each.name.rstrip("_").replace("_", "-"): each.name for each in pkgutil.iter_modules(commands.__path__)}


class Program(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_modules())

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if module := _modules().get(cmd_name):
            found: click.Command = import_module(f"{commands.__name__}.{module}").command
            return found
        return None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refused:
            for reason in refused.reasons:
                say(Span(reason.message, "bad"), err=True)
            ctx.exit(1)


@click.group("hardwon", cls=Program)
@click.option("--db", envvar="HARDWON_DB", metavar="PATH_OR_URL", help="The ledger.")
@click.option("--campaign", envvar="HARDWON_CAMPAIGN", metavar="NAME", help="Which campaign.")
def program(db: str | None, campaign: str | None) -> None:
    """Keep the character advancement of a tabletop campaign."""
