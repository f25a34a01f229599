"""`hardwon games`"""

import click

from hardwon.cli import catalog
from hardwon.cli.command import Command, json_option
from hardwon.cli.output import Span, print_json, table


@click.command("games", cls=Command, section="Begin", example="games")
@json_option
def command(as_json: bool) -> None:
    """List the games that Hardwon knows."""
    from hardwon.ledger.views.catalog import shipped_games

    games, shared = shipped_games(), catalog.actions(None)
    own = [[verb for verb in catalog.actions(game) if verb not in shared] for game in games]
    if as_json:
        print_json(
            [
                {"name": game.name, "title": game.title, "commands": verbs}
                for game, verbs in zip(games, own, strict=True)
            ]
        )
        return
    rows = ((Span(game.name, "bold"), game.title, ", ".join(verbs)) for game, verbs in zip(games, own, strict=True))
    table(rows, ["Name", "Game", "Its own commands"], indent=0)
