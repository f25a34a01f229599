"""`hardwon why`"""

from typing import TYPE_CHECKING

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, heading, print_json, say, table
from hardwon.core.names import fold, slug

if TYPE_CHECKING:
    from hardwon.ledger.results import Sheet


@click.command("why", cls=Command, section="Look", example="why Mara Piloting")
@click.argument("character", shell_complete=completion.characters)
@click.argument("trait", required=False, shell_complete=completion.traits)
@json_option
def command(character: str, trait: str | None, as_json: bool) -> None:
    """Explain a balance, a trait, an account or any other number on a sheet."""
    from hardwon.ledger.views.changes import in_words

    lines = here().campaign.why(character, trait)
    if as_json:
        print_json(lines)
        return
    sheet = here().campaign.sheet(character)
    account = next((name for name in sheet.accounts if fold(name) == fold(trait or "")), None)
    currency = here().game.currency
    heading(sheet.name, f"has {in_words(sheet.balance)} {currency}" if trait is None else _subject(sheet, trait))
    rows: list[list[Piece]] = []
    total: float = 0
    for line in lines:
        total += line.amount
        amount = Span(f"+{in_words(line.amount)}", "good") if line.amount > 0 else in_words(line.amount)
        running = in_words(round(total, 9)) if trait is None or account else ""
        rows.append([Span(str(line.entry or ""), "dim"), amount if line.amount else "", running, line.text])
    table(rows, ["Entry", "Change", account or currency, ""], right=[0, 1, 2])
    if not rows:
        say("  Nothing in the log has moved it.")


def _subject(sheet: "Sheet", typed: str) -> str:
    """What is explained, with its present value."""
    from hardwon.cli.receipts import figure

    figures = {"balance": sheet.balance, "earned": sheet.earned, "spent": sheet.spent, **sheet.derived}
    named = [(name, name, row.level) for name, row in sheet.traits.items()]
    named += [(name, name, amount) for name, amount in sheet.accounts.items()]
    named += [(key, here().game.label(key), value) for key, value in figures.items()]
    found = (f"{label} {figure(value)}" for key, label, value in named if slug(typed) in (slug(key), slug(label)))
    return next(found, typed)
