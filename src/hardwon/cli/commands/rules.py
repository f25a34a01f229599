"""`hardwon rules`"""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import print_document, print_json

if TYPE_CHECKING:
    from hardwon.ledger.views.catalog import GameSpec


@click.command("rules", cls=Command, section="Look", example="rules --game wanderstar")
@click.option("--game", metavar="GAME", shell_complete=completion.games, help="A game's defaults. Needs no campaign.")
@json_option
def command(game: str | None, as_json: bool) -> None:
    """Print the rules in force, as TOML to edit for set-rules."""
    from hardwon.ledger.views.catalog import shipped_game

    played = here().game if game is None else shipped_game(game)
    if as_json:
        print_json(played.rules)
    else:
        print_document("\n".join(_lines(played)))


def _lines(game: "GameSpec") -> Iterator[str]:
    """The TOML, with each key's meaning above it."""
    from hardwon.formats import toml

    meanings = {}
    waiting = [("", spec) for spec in game.rule_fields]
    for prefix, spec in waiting:
        meanings[prefix + spec.name] = " ".join(spec.help.split())
        waiting += [(f"{prefix}{spec.name}.", part) for part in spec.parts]
    yield "# Change what you like, then adopt it with: hardwon set-rules FILE"
    yield ""
    section = ""
    for line in toml.write(game.rules).rstrip().split("\n"):
        if header := re.fullmatch(r"\[(.+)\]", line):
            section, key = f"{header[1]}.", header[1]
        else:
            key = section + line.partition(" = ")[0]
        if meanings.get(key):
            yield f"# {meanings[key]}"
        yield line
