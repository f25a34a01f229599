"""`hardwon sheet`"""

from itertools import groupby
from typing import TYPE_CHECKING

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, heading, print_json, say, table
from hardwon.core.names import fold

if TYPE_CHECKING:
    from hardwon.ledger.access import Access
    from hardwon.ledger.results import ProgressBar, Sheet, TraitRow
    from hardwon.ledger.views.catalog import GameSpec

MOST_DOTS = 5


@click.command("sheet", cls=Command, section="Look", example="sheet Mara")
@click.argument("character", shell_complete=completion.characters)
@json_option
def command(character: str, as_json: bool) -> None:
    """Show a character as it stands."""
    sheet = here().campaign.sheet(character)
    if as_json:
        print_json(sheet)
    else:
        print_sheet(here().access, sheet)


def print_sheet(access: "Access", sheet: "Sheet") -> None:
    from hardwon.ledger.views.catalog import game_of
    from hardwon.ledger.views.changes import in_words

    game = game_of(access)
    heading(sheet.name, sheet.subtitle())
    say(
        Span(f"  {in_words(sheet.balance)} {game.currency}", "bad" if sheet.balance < 0 else "good"),
        Span(f"  earned {in_words(sheet.earned)} · spent {in_words(sheet.spent)}", "dim"),
    )
    for name, amount in sheet.other_balances():
        say(Span(f"  {in_words(amount)} {name}", "bad" if amount < 0 else "good"))
    table([_bar(bar), f"{in_words(bar.have)} of {in_words(bar.need)} {bar.label}"] for bar in sheet.progress)
    for kind, traits in groupby(sheet.traits.items(), lambda trait: trait[1].kind):
        say()
        _print_traits(game, kind, dict(traits))
    if figures := game.figures(sheet.derived, leaving=sheet.shown_apart()):
        say()
        table([Span(label, "dim"), shown] for label, shown in figures.items())


def _bar(bar: "ProgressBar") -> Span:
    return Span(bar.drawn(), "good" if bar.have >= bar.need else "plain")


def _print_traits(game: "GameSpec", kind: str, traits: dict[str, "TraitRow"]) -> None:
    from hardwon.cli.receipts import figure

    extras = list(dict.fromkeys(key for row in traits.values() for key in row.model_extra or ()))
    rows: list[list[Piece]] = []
    for name, row in traits.items():
        marks = row.marks or 0
        dots = "●" * int(marks) if marks in range(MOST_DOTS + 1) else figure(marks)
        own = (figure((row.model_extra or {}).get(key) or None) for key in extras)
        rows.append([name, Span(figure(row.level), "bold"), Span(dots, "warn"), *own])
    if [fold(name) for name in traits] == [kind]:  # such as a character's level: a heading would only repeat it
        table(rows)
    else:
        table(rows, [kind.capitalize(), "Level", "Marks", *map(game.label, extras)])
