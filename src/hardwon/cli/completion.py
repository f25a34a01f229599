"""What the shell offers at a Tab. It never makes a ledger, and never complains."""

from collections.abc import Iterable

import click

from hardwon.cli.context import campaign_if_any, here
from hardwon.cli.output import safe
from hardwon.core.names import fold
from hardwon.core.refusal import Refused


def matching(names: Iterable[str], typed: str) -> list[str]:
    return [name for name in names if name == safe(name) and fold(name).startswith(fold(typed))]


def characters(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from hardwon.ledger.views import vocabulary

    access = campaign_if_any(ctx)
    return matching(vocabulary.characters(access), typed) if access else []


def traits(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    """The traits of the command's `character`."""
    from hardwon.ledger.views import vocabulary

    access = campaign_if_any(ctx)
    return matching(vocabulary.traits(access, ctx.params.get("character") or ""), typed) if access else []


def games(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    from hardwon.games import names

    return matching(names(), typed)


def campaigns(ctx: click.Context, param: click.Parameter, typed: str) -> list[str]:
    try:
        return matching((each.name for each in here(ctx).ledger.campaigns()), typed) if here(ctx).exists else []
    except Refused:
        return []
