"""`hardwon options`"""

from collections import Counter
from collections.abc import Collection
from typing import TYPE_CHECKING

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, heading, print_json, say, table
from hardwon.core.names import fold, listing, pick, unknown
from hardwon.core.refusal import Reason, besides_price

if TYPE_CHECKING:
    from hardwon.ledger.results import Option

ALIKE = 4  # so many options that differ only in name are told as one


@click.command("options", cls=Command, section="Advance", example="options Mara")
@click.argument("character", shell_complete=completion.characters)
@click.argument("trait", required=False, shell_complete=completion.traits)
@click.option("--kind", metavar="KIND", help="Only traits of this kind, such as skill.")
@click.option("--now", is_flag=True, help="Only what can be bought now.")
@json_option
def command(character: str, trait: str | None, kind: str | None, now: bool, as_json: bool) -> None:
    """List what a character can buy next, and what stands in the way."""
    from hardwon.core.points import show_points

    options, game = here().campaign.options(character), here().game
    if trait is not None:
        options = _about(trait, options)
    kind = kind and pick(kind, game.kinds, "a kind of trait in this game")
    options = [option for option in options if kind in (None, option.kind) and not (now and option.reasons)]
    if as_json:
        print_json(options)
        return
    kinds = {kind: place for place, kind in enumerate(game.kinds)}
    options.sort(key=lambda option: (kinds.get(option.kind, len(kinds)), fold(option.trait)))
    buyer, currency = here().campaign.sheet(character), game.currency
    heading(buyer.name, f"has {show_points(buyer.balance)} {currency} to spend")
    footnotes = _footnotes(options)
    options = [_with_signs(option, footnotes) for option in options]
    ready, barred = [each for each in options if not each.reasons], [each for each in options if each.reasons]
    say()
    say(Span("Can buy now", "good") if ready else Span("Nothing can be bought now.", "warn"))
    _print_table([_row(option) for option in ready], currency)
    if barred:
        say()
        say(Span("Not yet", "warn"))
        _print_barred(barred, currency)
    for assumed in dict.fromkeys(option.odds.assumed for option in options if option.odds and option.odds.assumed):
        say()
        say(Span(assumed, "dim"))
    if footnotes:
        say()
        table([Span(sign, "warn"), warning] for warning, sign in footnotes.items())


def _footnotes(options: list["Option"]) -> dict[str, str]:
    """A sign for each warning that many options share."""
    counted = Counter(warning for option in options for warning in option.warnings)
    common = (warning for warning, count in counted.items() if count >= ALIKE)
    return {warning: "*" * place for place, warning in enumerate(common, 1)}


def _with_signs(option: "Option", footnotes: dict[str, str]) -> "Option":
    signs = [footnotes[warning] for warning in option.warnings if warning in footnotes]
    own = [warning for warning in option.warnings if warning not in footnotes]
    return option.model_copy(update={"trait": " ".join([option.trait, *signs]), "warnings": own})


def _about(trait: str, options: list["Option"]) -> list["Option"]:
    if found := [option for option in options if fold(trait) in fold(option.trait)]:
        return found
    raise unknown("next purchase", trait, (option.trait for option in options))


def _print_barred(options: list["Option"], currency: str) -> None:
    """The nearest come first, and what stands against all of them is said once."""
    shared = [why for why in options[0].reasons if len(options) > 1 and all(why in each.reasons for each in options)]
    table([reason.message] for reason in shared)
    groups: dict[object, list[Option]] = {}
    for option in sorted(options, key=lambda option: len(besides_price(option.reasons))):
        notes = _notes(option).replace(option.trait.rstrip(" *"), "")
        groups.setdefault((option.kind, option.to, option.price, notes), []).append(option)
    rows = []
    for group in groups.values():
        if len(group) < ALIKE:
            rows += [_row(option, shared) for option in group]
        else:
            rows.append(_row(group[0], shared, f"Likewise {listing(option.trait for option in group[1:])}."))
    _print_table(rows, currency)


def _row(option: "Option", told: Collection[Reason] = (), more: str = "") -> list[Piece]:
    from hardwon.cli.receipts import figure

    step = figure(option.to) or (option.kind if option.action == "buy" else option.action)
    chances = (option.odds.before, option.odds.after) if option.odds else ()
    shown = dict.fromkeys(f"{chance:.0%}" for chance in chances)
    odds = " → ".join(shown) if len(shown) > 1 else ""
    return [Span(option.trait, "bold"), step, figure(option.price), odds, f"{_notes(option, told)}\n{more}".strip()]


def _notes(option: "Option", told: Collection[Reason] = ()) -> str:
    against = (why.message for why in option.reasons if why not in told)
    return "\n".join(filter(None, [", ".join(option.effects), *option.warnings, *against]))


def _print_table(rows: list[list[Piece]], currency: str) -> None:
    table(rows, ["Trait", "Next", currency, "Odds", ""], right=[2])
