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
    from hardwon.core.rules import Rulebook


@click.command("rules", cls=Command, section="Look", example="rules --game wanderstar")
@click.option("--game", metavar="GAME", shell_complete=completion.games, help="A game's defaults. Needs no campaign.")
@json_option
def command(game: str | None, as_json: bool) -> None:
    """Print the rules in force, as TOML to edit for set-rules."""
    from hardwon import games

    book = here().state.book if game is None else games.defaults(game)
    if as_json:
        print_json(book.document)
    else:
        print_document("\n".join(_lines(book)))


def _lines(book: "Rulebook") -> Iterator[str]:
    """The TOML, with each key's meaning above it."""
    from hardwon.core.blanks import blanks
    from hardwon.formats import toml

    meanings = {}
    waiting = [("", blank) for blank in blanks(type(book.rules))]
    for prefix, blank in waiting:
        meanings[prefix + blank.name] = " ".join(blank.help.split())
        waiting += [(f"{prefix}{blank.name}.", part) for part in blank.parts]
    yield "# Change what you like, then adopt it with: hardwon set-rules FILE"
    yield ""
    section = ""
    for line in toml.write(book.document).rstrip().split("\n"):
        if header := re.fullmatch(r"\[(.+)\]", line):
            section, key = f"{header[1]}.", header[1]
        else:
            key = section + line.partition(" = ")[0]
        if meanings.get(key):
            yield f"# {meanings[key]}"
        yield line
