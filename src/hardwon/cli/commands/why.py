"""`hardwon why`"""

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, heading, print_json, say, table


@click.command("why", cls=Command, section="Look", example="why Mara Piloting")
@click.argument("character", shell_complete=completion.characters)
@click.argument("trait", required=False, shell_complete=completion.traits)
@json_option
def command(character: str, trait: str | None, as_json: bool) -> None:
    """Explain a balance, a trait or any other number on a sheet."""
    from hardwon.ledger.changes import in_words

    lines = here().campaign.why(character, trait)
    if as_json:
        print_json(lines)
        return
    sheet = here().campaign.sheet(character)
    with here().access.reading() as history:
        currency = history.state.rules.currency
    heading(sheet.name, f"has {in_words(sheet.balance)} {currency}" if trait is None else trait)
    rows: list[list[Piece]] = []
    total: float = 0
    for line in lines:
        total += line.amount
        amount = Span(f"+{in_words(line.amount)}", "good") if line.amount > 0 else in_words(line.amount)
        running = in_words(round(total, 9)) if trait is None else ""
        rows.append([Span(str(line.entry or ""), "dim"), amount if line.amount else "", running, line.text])
    table(rows, ["Entry", "Change", currency, ""], right=[0, 1, 2])
    if not rows:
        say("  Nothing in the log has moved it.")
