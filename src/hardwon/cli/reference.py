"""The command reference, made from the declarations: `python -m hardwon.cli.reference docs/commands.md`."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click

from hardwon.cli import catalog, overview
from hardwon.cli.actions import ActionCommand, common_options
from hardwon.cli.command import Command
from hardwon.cli.flags import Flag
from hardwon.ledger.views.catalog import GameSpec, shipped_games

_INTRODUCTION = """\
# Command reference

Made from the declarations by `python -m hardwon.cli.reference docs/commands.md`. For a tour, see
[the command line](command-line.md).

Every command takes `--db PATH_OR_URL`, `--campaign NAME` and `--help`. All but `serve` and `completion` take `--json`.
The command line has the GM's rights, unless `--as-player NAME` gives it a player's. **Players too** marks the actions
that a player may use, for their own characters.

An action records one entry. Each of its words can also be given as a flag, such as `--character Mara`, and it takes:
"""


def page() -> str:
    blocks = [_INTRODUCTION.strip(), _flag_table(common_options())]
    shared: dict[str, ActionCommand] = {}
    for title, commands in overview.sections(None).items():
        blocks.append(f"## {title}")
        for command in commands:
            blocks += _entry(command)
            if isinstance(command, ActionCommand):
                shared[command.action.verb] = command
    for game in shipped_games():
        blocks += _game(game, shared)
    return "\n\n".join(filter(None, blocks)) + "\n"


def _game(game: GameSpec, shared: dict[str, ActionCommand]) -> Iterator[str]:
    """The game's own actions, and the flags that it adds to shared ones."""
    yield f"## {game.title} (`{game.name}`)"
    commands = {verb: ActionCommand(action) for verb, action in catalog.actions(game).items()}
    added: dict[tuple[str, str], list[str]] = {}
    examples = []
    for verb, command in commands.items():
        if verb in shared:
            known = [_row(option) for option in _options(shared[verb])]
            for row in (row for option in _options(command) if (row := _row(option)) not in known):
                added.setdefault(row, []).append(f"`{verb}`")
            if command.example != shared[verb].example:
                examples.append(command.example)
    yield _table(["Flag", "On", "Meaning"], ([flag, ", ".join(verbs), told] for (flag, told), verbs in added.items()))
    yield _code(examples)
    for verb, command in commands.items():
        if verb not in shared:
            yield from _entry(command)


def _entry(command: Command) -> Iterator[str]:
    if isinstance(command, ActionCommand):
        words = command.words_usage
    else:
        arguments = (each for each in command.params if isinstance(each, click.Argument))
        words = " ".join(each.make_metavar(click.Context(command)) for each in arguments)
    yield f"### `{f'{command.name} {words}'.strip()}`"
    for_players = isinstance(command, ActionCommand) and command.action.who == "player"
    yield f"{command.summary}{' **Players too.**' if for_players else ''} Example: `hardwon {command.example}`"
    yield _flag_table(_options(command))


def _options(command: Command) -> list[click.Option]:
    if isinstance(command, ActionCommand):
        return [flag for flag in command.flags if not (isinstance(flag, Flag) and flag.is_word)]
    return [each for each in command.params if isinstance(each, click.Option) and each.name != "as_json"]


def _row(option: click.Option) -> tuple[str, str]:
    value = "" if option.is_flag else f" {option.make_metavar(click.Context(click.Command(None)))}"
    return f"`{option.opts[0]}{value}`", option.help or ""


def _flag_table(options: Iterable[click.Option]) -> str:
    return _table(["Flag", "Meaning"], map(_row, options))


def _table(headers: list[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [[cell.replace("|", "\\|") for cell in row] for row in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in [headers, ["---"] * len(headers), *lines]) if lines else ""


def _code(examples: list[str]) -> str:
    return "\n".join(["```sh", *(f"hardwon {example}" for example in examples), "```"]) if examples else ""


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(page(), encoding="utf-8", newline="\n")
