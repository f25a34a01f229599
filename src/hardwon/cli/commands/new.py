"""`hardwon new`"""

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Span, hint, print_json, say
from hardwon.core.names import listing


@click.command("new", cls=Command, section="Begin", example='new "Deep Six" --game wanderstar')
@click.argument("name")
@click.option(
    "--game",
    metavar="GAME",
    shell_complete=completion.games,
    help="Required: a name from hardwon games, or a game's .toml file.",
)
@click.option("--rules", type=click.Path(readable=False), metavar="FILE", help="House rules, as TOML.")
@json_option
def command(name: str, game: str | None, rules: str | None, as_json: bool) -> None:
    """Begin a campaign."""
    from hardwon import games
    from hardwon.cli.commands.campaigns import describe, print_how_to_choose
    from hardwon.formats import toml
    from hardwon.ledger.access import Access
    from hardwon.ledger.views.catalog import game_of

    if game is None:
        raise click.UsageError(f"Missing --game. Choose {listing(games.names(), 'or')}.")
    house_rules = None if rules is None else toml.read(rules)
    campaign = here().api.create(name, game, house_rules)
    if as_json:
        print_json(describe(campaign))
        return
    played = game_of(Access(here().ledger, here().ledger.find(campaign.id)))
    say(Span(campaign.name, "bold"), f" begins, a campaign of {played.title}.")
    say(Span(f"It is kept in {here().ledger.label}", "dim"))
    print_how_to_choose(campaign)
    hint("Next, add a character", played.actions["add"].example)
