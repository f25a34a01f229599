import click

from hardwon.cli.command import Command
from hardwon.cli.output import heading, print_json, say, table


@click.command("check-game", cls=Command, section="Begin", example="check-game my-game.toml")
@click.argument("file", required=False, type=click.Path())
@click.option("--example", metavar="GAME", help="Print a shipped game's file, such as dungeon-world, to start from.")
@click.option("--schema", is_flag=True, help="Print the JSON Schema of game files, for an editor.")
def command(file: str | None, example: str | None, schema: bool) -> None:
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
        book = games.defined(toml.read(file))
        heading(book.game.title, "has no mistakes")
        table(summary.summary(book))
    elif example is not None:
        files = games.shipped_files()
        say(files[pick(example, files, "a shipped game file")].read_text(encoding="utf-8").rstrip())
    else:
        print_json(summary.schema())
