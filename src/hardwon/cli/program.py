"""`hardwon` itself: it finds the command, and turns a refusal into words and an exit status."""

from dataclasses import asdict
from itertools import takewhile
from typing import Any

import click

from hardwon.cli import catalog, completion
from hardwon.cli.command import Command, Context
from hardwon.cli.context import game_if_any, here
from hardwon.cli.output import Span, hint, print_json, say
from hardwon.core.names import listing, slug, suggestion
from hardwon.core.refusal import Reason, Refused

_ANYWHERE = ("--db", "--campaign", "--as-player")
_HELP = ["-h", "--help"]
_ALSO_CALLED = {
    "strike": ("undo", "delete", "cancel"),
    "amend": ("edit", "fix", "correct", "change"),
    "party": ("status", "list", "characters"),
    "sheet": ("show", "character"),
    "log": ("history",),
    "award": ("xp", "give"),
    "buy": ("spend", "raise", "level-up"),
}


class Program(click.Group):
    context_class = Context

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        front, others = _global_options_first(args)
        if others[:1] == ["--json"] and others[1:]:
            others = [others[1], "--json", *others[2:]]  # it is the command's flag
        here(ctx).as_json = "--json" in takewhile(lambda arg: arg != "--", others)
        if others[:1] == ["help"]:
            others = [*others[1:2], "--help"]
        # Help is eager, and must find the ledger and the campaign already read.
        if others[:1] and others[0] in _HELP:
            super().parse_args(ctx, [*front, "help"])
            click.echo(ctx.get_help())
            ctx.close()
            ctx.exit()
        if others[:1] and others[0].startswith("-") and others[0] not in ("--", "--version"):
            others.insert(0, "--")  # so that `resolve_command` says what is wrong
        return super().parse_args(ctx, front + others)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted([*catalog.fixed_names(), *catalog.actions(game_if_any(ctx))])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return catalog.find(ctx, slug(cmd_name))

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        command = None if args[0].startswith("-") else self.get_command(ctx, args[0])
        if not ctx.resilient_parsing:
            if command is None:
                ctx.fail(self._no_such_command(ctx, args[0]))
            if command.name not in catalog.fixed_names() and not any(flag in args for flag in _HELP):
                _ = here(ctx).access  # without a campaign, no flag of an action can be judged
        return command.name if command else None, command, args[1:]

    def _no_such_command(self, ctx: click.Context, name: str) -> str:
        from hardwon.ledger.views.catalog import shipped_games

        if name.startswith("-"):
            return f"Give a command first, and its flags after it.{suggestion(name, _ANYWHERE)}"
        owners = [game.title for game in shipped_games() if slug(name) in catalog.actions(game)]
        if owners and (game := game_if_any(ctx)):
            return f"{slug(name)} is a command of {listing(owners)}, and this campaign plays {game.title}."
        names = self.list_commands(ctx)
        meant = [each for each in names if slug(name) in (*each.split("-"), *_ALSO_CALLED.get(each, ()))]
        offer = f" Did you mean {listing(meant, 'or')}?" if meant else suggestion(name, names)
        return f'There is no command called "{name}".{offer}'

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        from hardwon.cli import overview

        overview.write(ctx, formatter)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refused as refused:
            _print_for_scripts(ctx, refused.reasons)
            for reason in refused.reasons:
                say(Span(reason.message, "bad"), err=True)
            ctx.exit(1)
        except click.UsageError as error:
            _print_for_scripts(ctx, [Reason("invalid", error.format_message())])
            say(Span(error.format_message(), "bad"), err=True)
            if isinstance(command := (error.ctx or ctx).command, Command):
                hint("For example", command.example, err=True)
            hint("For help", " ".join([*(error.ctx or ctx).command_path.split()[1:], "--help"]), err=True)
            ctx.exit(2)


def _global_options_first(args: list[str]) -> tuple[list[str], list[str]]:
    """Set --db and its like apart, wherever they were typed, since they decide which commands there are."""
    front: list[str] = []
    others: list[str] = []
    rest = iter(args)
    for arg in rest:
        if arg == "--":
            others += [arg, *rest]
        elif arg in _ANYWHERE:
            if (value := next(rest, None)) is None:
                return [*front, arg], []  # click says that its value is missing
            front += [arg, value]
        elif arg.partition("=")[0] in _ANYWHERE:
            front.append(arg)
        else:
            others.append(arg)
    return front, others


def _print_for_scripts(ctx: click.Context, reasons: list[Reason]) -> None:
    if here(ctx).as_json:
        print_json({"reasons": [asdict(reason) for reason in reasons]})


@click.group(
    "hardwon",
    cls=Program,
    context_settings={"help_option_names": _HELP, "max_content_width": 110},
    options_metavar="[--db PATH_OR_URL] [--campaign NAME]",
)
@click.option(
    "--db",
    envvar="HARDWON_DB",
    type=click.Path(readable=False),
    metavar="PATH_OR_URL",
    help="The ledger, or HARDWON_DB. Default: your own.",
)
@click.option(
    "--campaign",
    envvar="HARDWON_CAMPAIGN",
    metavar="NAME",
    shell_complete=completion.campaigns,
    help="Which of several, or HARDWON_CAMPAIGN.",
)
@click.option("--as-player", metavar="NAME", help="Look and act as this player, and not as the GM.")
@click.version_option(package_name="hardwon", message="Hardwon %(version)s")
def program(db: str | None, campaign: str | None, as_player: str | None) -> None:
    """Keep the character advancement of a tabletop campaign."""
