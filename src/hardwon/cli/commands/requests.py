"""`hardwon requests`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.commands.log import print_entries
from hardwon.cli.context import here
from hardwon.cli.output import hint, print_json, say


@click.command("requests", cls=Command, section="Advance", example="requests")
@json_option
def command(as_json: bool) -> None:
    """List the players' requests that wait for the GM."""
    requests = here().campaign.requests()
    if as_json:
        print_json(requests)
    elif requests:
        print_entries(requests)
        hint("Approve or decline each", f"approve {requests[0].entry}")
    else:
        say("No requests are waiting.")
