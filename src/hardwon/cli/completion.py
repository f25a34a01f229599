"""What the shell offers at a Tab. It never makes a ledger, and never complains."""

from collections.abc import Iterable

import click

from hardwon.cli.context import here
from hardwon.core.names import fold
from hardwon.core.refusal import Refused


def matching(names: Iterable[str], typed: str) -> list[str]:
    return [name for name in names if fold(name).startswith(fold(typed))]


def characters(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    try:
        return matching(here(ctx).campaign.party().characters, typed)
    except Refused:
        return []


def traits(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """Those of the command's `character`."""
    try:
        with here(ctx).access.reading() as history:
            character = history.state.find(ctx.params.get("character") or "")
            return matching((trait.name for trait in history.state.traits(character)), typed)
    except Refused:
        return []


def games(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from hardwon.games import names

    return matching(names(), typed)


def campaigns(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    try:
        return matching((each.name for each in here(ctx).shelf.campaigns()), typed) if here(ctx).exists else []
    except Refused:
        return []
