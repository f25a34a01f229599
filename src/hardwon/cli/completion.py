"""What the shell offers at a Tab. It never makes a ledger, and never complains."""

from collections.abc import Iterable

import click

from hardwon.cli.context import here, state_in_play
from hardwon.cli.output import safe
from hardwon.core.names import fold
from hardwon.core.refusal import Refused


def matching(names: Iterable[str], typed: str) -> list[str]:
    return [name for name in names if name == safe(name) and fold(name).startswith(fold(typed))]


def characters(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    state = state_in_play(ctx)
    return matching((character.name for character in state.characters.values()), typed) if state else []


def traits(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """Those of the command's `character`."""
    state = state_in_play(ctx)
    character = state and state.named(ctx.params.get("character") or "")
    return matching((trait.name for trait in state.traits(character)), typed) if state and character else []


def games(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from hardwon.games import names

    return matching(names(), typed)


def campaigns(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    try:
        return matching((each.name for each in here(ctx).ledger.campaigns()), typed) if here(ctx).exists else []
    except Refused:
        return []
