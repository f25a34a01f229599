"""`hardwon quote`"""

from typing import Any

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import game_if_any, here
from hardwon.cli.output import Span, heading, hint, print_json, say, table


class QuoteCommand(Command):
    """It also takes the flags of the game's training action."""

    def get_params(self, ctx: click.Context) -> list[click.Parameter]:
        from hardwon.cli.flags import flags_of

        game = game_if_any(ctx)
        own = (
            flags_of(game.actions[game.quote_verb], leaving=["character", "trait"]) if game and game.quote_verb else ()
        )
        return [*ctx.meta.setdefault("hardwon.quote", list(own)), *super().get_params(ctx)]


@click.command("quote", cls=QuoteCommand, section="Advance", example="quote Aldo Riding")
@click.argument("character", shell_complete=completion.characters)
@click.argument("trait", shell_complete=completion.traits)
@json_option
@click.pass_context
def command(ctx: click.Context, /, character: str, trait: str, as_json: bool, **given: Any) -> None:
    """List every way to train a trait, in a game that has training.

    The flags of the game's training command narrow it down.
    """
    from hardwon.cli.flags import read_flags

    access = here().access
    quotes = here().campaign.quote(character, trait, **read_flags(ctx.command.get_params(ctx), given, access))
    if as_json:
        print_json(quotes)
        return
    heading(here().campaign.sheet(character).name, f"ways to learn {trait}")
    offered, closed = [each for each in quotes if not each.reasons], [each for each in quotes if each.reasons]
    terms = [{row.label: row for each in quote.tables for row in each.rows} for quote in offered]
    labels = list(dict.fromkeys(label for own in terms for label in own))
    cells = (
        [f"{own[each].value}\n{own[each].note}".strip() if each in own else "" for each in labels] for own in terms
    )
    table(([Span(quote.way, "bold"), *row] for quote, row in zip(offered, cells, strict=True)), ["Way", *labels])
    if offered:
        hint("To take one, see", f"{offered[0].action} --help")
    if closed:
        say()
        say(Span("Closed", "warn"))
        table([quote.way, "\n".join(reason.message for reason in quote.reasons)] for quote in closed)
