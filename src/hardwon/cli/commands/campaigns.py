"""`hardwon campaigns`"""

from typing import TYPE_CHECKING

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Span, heading, print_json, quoted, say, table

if TYPE_CHECKING:
    from hardwon.ledger.campaign import Campaign


@click.command("campaigns", cls=Command, section="Keep", example="campaigns")
@json_option
def command(as_json: bool) -> None:
    """List the campaigns in the ledger."""
    campaigns = here().api.campaigns() if here().exists else []
    if as_json:
        print_json([describe(campaign) for campaign in campaigns])
    elif campaigns:
        heading("Campaigns", here().ledger.label)
        table([campaign.name, Span(campaign.game, "dim")] for campaign in campaigns)
    else:
        say("There are no campaigns yet. Begin one with hardwon new.")


def describe(campaign: "Campaign") -> dict[str, str]:
    return {"id": campaign.id, "name": campaign.name, "game": campaign.game}


def print_how_to_choose(newest: "Campaign") -> None:
    if (count := len(here().api.campaigns())) > 1:
        advice = f"add --campaign {quoted(newest.name)} to a command, or set HARDWON_CAMPAIGN"
        say(Span(f"The ledger now holds {count:,} campaigns, so {advice}.", "warn"))
