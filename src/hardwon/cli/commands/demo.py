"""`hardwon demo`"""

from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.commands.sheet import print_sheet
from hardwon.cli.output import Span, heading, hint, print_json, say

if TYPE_CHECKING:
    from hardwon.ledger.samples import Sample


@click.command("demo", cls=Command, section="Begin", example="demo wanderstar")
@click.argument("game", required=False, shell_complete=completion.games)
@click.option("--seed", type=int, metavar="N", help="Another number gives other dice.")
@json_option
def command(game: str | None, seed: int | None, as_json: bool) -> None:
    """Play a sample campaign of each game, or of one. Your own are not touched."""
    from hardwon import games
    from hardwon.ledger import samples
    from hardwon.ledger.open_ledger import OpenLedger

    names = sorted(
        games.names(), key=lambda name: name not in games.shipped_files()
    )  # game files first, so the full games stay on screen
    with TemporaryDirectory() as folder:
        ledger = OpenLedger(Path(folder, "demo.db"))
        try:
            played = (
                samples.play(ledger, name, samples.SEED if seed is None else seed)
                for name in ([game] if game else names)
            )
            if as_json:
                print_json([_summary(each) for each in played])
                return
            for each in played:
                _print_sample(each)
        finally:
            ledger.close()
    if game is None:
        hint("See one game alone", "demo wanderstar")
    hint("Begin your own", f'new "Its name" --game {game or "GAME"}')


def _summary(played: "Sample") -> dict[str, Any]:
    from hardwon.ledger.campaign import Campaign

    campaign = Campaign(played.access)
    shown = {"session_end": played.session_end, "correction": played.correction, "sheets": campaign.sheets()}
    return {"name": campaign.name, "game": campaign.game, **shown}


def _print_sample(played: "Sample") -> None:
    from hardwon.cli.receipts import print_receipt
    from hardwon.ledger.campaign import Campaign
    from hardwon.ledger.views.declarations import overview

    campaign = Campaign(played.access)
    about, party = overview(played.access), campaign.party()
    heading(f"== {about.game_title} ==", f"{campaign.name} · {party.session} sessions, {about.latest_entry} entries")
    say()
    say(Span("A session's end", "dim"))
    print_receipt(played.session_end)
    say()
    say(Span("A correction, with all that follows from it", "dim"))
    print_receipt(played.correction, correction=True)
    say()
    print_sheet(played.access, campaign.sheet(party.characters[0]))
    say()
