"""`hardwon recap`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import print_json, say


@click.command("recap", cls=Command, section="Look", example="recap 3")
@click.argument("session", type=int, required=False)
@json_option
def command(session: int | None, as_json: bool) -> None:
    """Print what a session brought each character, for a group chat. By default, the one that ended last."""
    from hardwon.ledger.views.recap import of_session

    recap = of_session(here().access, session)
    if as_json:
        print_json({"session": recap.session, "text": recap.text(here().campaign.name)})
    else:
        say(recap.text(here().campaign.name))
