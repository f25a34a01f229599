"""`hardwon options`"""

from collections.abc import Collection
from typing import TYPE_CHECKING

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, heading, print_json, say, table

if TYPE_CHECKING:
    from hardwon.core.refusal import Reason
    from hardwon.ledger.results import Option


@click.command("options", cls=Command, section="Advance", example="options Mara")
@click.argument("character", shell_complete=completion.characters)
@click.option("--kind", metavar="KIND", help="Only traits of this kind, such as skill.")
@click.option("--now", is_flag=True, help="Only what can be bought now.")
@json_option
def command(character: str, kind: str | None, now: bool, as_json: bool) -> None:
    """List what a character can buy next, and what stands in the way."""
    from hardwon.core.names import pick
    from hardwon.ledger.changes import in_words

    options = here().campaign.options(character)
    with here().access.reading() as history:
        state = history.state
    kind = kind and pick(kind, state.book.kinds, "a kind of trait in this game")
    options = [option for option in options if kind in (None, option.kind) and not (now and option.reasons)]
    if as_json:
        print_json(options)
        return
    sheet, currency = here().campaign.sheet(character), state.rules.currency
    heading(sheet.name, f"has {in_words(sheet.balance)} {currency}")
    ready, barred = [each for each in options if not each.reasons], [each for each in options if each.reasons]
    say()
    say(Span("Can buy now", "good") if ready else Span("Nothing can be bought now.", "warn"))
    _print_options(ready, currency)
    if barred:
        shared = [
            reason for reason in barred[0].reasons if len(barred) > 1 and all(reason in each.reasons for each in barred)
        ]
        say()
        say(Span("Not yet", "warn"))
        table([reason.message] for reason in shared)
        _print_options(barred, currency, shared)


def _print_options(options: list["Option"], currency: str, told: Collection["Reason"] = ()) -> None:
    from hardwon.cli.receipts import figure

    rows: list[list[Piece]] = []
    for option in options:
        step = figure(option.to) or (option.kind if option.action == "buy" else option.action)
        odds = f"{option.odds.before:.0%} → {option.odds.after:.0%}" if option.odds else ""
        notes = [
            ", ".join(option.effects),
            *option.warnings,
            *(why.message for why in option.reasons if why not in told),
        ]
        rows.append([Span(option.trait, "bold"), step, figure(option.price), odds, "\n".join(filter(None, notes))])
    table(rows, ["Trait", "Next", currency, "Odds", ""], right=[2])
