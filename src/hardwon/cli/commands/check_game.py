"""`hardwon check-game`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.output import heading, print_document, print_json, table


@click.command("check-game", cls=Command, section="Begin", example="check-game my-game.toml")
@click.argument("file", required=False, type=click.Path())
@click.option("--example", metavar="GAME", help="Print a shipped game's file, such as dungeon-world, to start from.")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of game files, for an editor.")
@json_option
def command(file: str | None, example: str | None, schema: bool, as_json: bool) -> None:
    """Check a game file of your own.

    Each mistake is named with its key and its mend. A sound file is summed up, with its prices worked out.
    """
    from hardwon import games
    from hardwon.core.names import pick
    from hardwon.formats import toml
    from hardwon.games.custom import summary

    if (file is not None) + (example is not None) + schema != 1:
        raise click.UsageError("Give one of FILE, --example or --schema.")
    if file is not None:
        rulebook = games.defined(toml.read(file))
        rows = list(summary.summary(rulebook))
        if as_json:
            meanings = [{"key": key, "meaning": meaning} for key, meaning in rows]
            print_json({"name": rulebook.game.name, "title": rulebook.game.title, "summary": meanings})
        else:
            heading(rulebook.game.title, "has no mistakes")
            table(rows)
    elif example is not None:
        files = games.shipped_files()
        shipped = files[pick(example, files, "a shipped game file")]
        if as_json:
            print_json(toml.read(shipped))
        else:
            print_document(shipped.read_text(encoding="utf-8"))
    else:
        print_json(summary.schema())
