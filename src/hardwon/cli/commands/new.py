"""`hardwon new`"""

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Span, print_json, say


@click.command("new", cls=Command, section="Begin", example='new "Deep Six" --game wanderstar')
@click.argument("name")
@click.option(
    "--game",
    required=True,
    metavar="GAME",
    shell_complete=completion.games,
    help="A name from hardwon games, or a game's .toml file.",
)
@click.option("--rules", type=click.Path(readable=False), metavar="FILE", help="House rules, as TOML.")
@json_option
def command(name: str, game: str, rules: str | None, as_json: bool) -> None:
    """Begin a campaign."""
    from hardwon.cli.commands.campaigns import describe, print_how_to_choose
    from hardwon.formats import toml
    from hardwon.ledger.shelf import Access

    campaign = here().ledger.create(name, game, None if rules is None else toml.read(rules))
    if as_json:
        print_json(describe(campaign))
        return
    with Access(here().shelf, here().shelf.find(campaign.id)).reading() as history:
        played = history.state.game
    say(Span(campaign.name, "bold"), f" begins, a campaign of {played.title}.")
    say(Span(f"It is kept in {here().shelf.database.label}", "dim"))
    print_how_to_choose(campaign)
    say(f"Next, add a character: hardwon {played.actions['add'].example}")
