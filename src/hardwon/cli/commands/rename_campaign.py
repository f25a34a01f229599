"""`hardwon rename-campaign`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.commands.campaigns import describe
from hardwon.cli.context import here
from hardwon.cli.output import print_json, say


@click.command("rename-campaign", cls=Command, section="Keep", example='rename-campaign "Deep Six" "The Long Dark"')
@click.argument("campaign")
@click.argument("name")
@json_option
def command(campaign: str, name: str, as_json: bool) -> None:
    """Give a campaign another name.

    Its id stays, and so every link and invitation goes on working.
    """
    before = here().api.campaign(campaign)
    renamed = here().api.rename_campaign(before.id, name)
    if as_json:
        print_json(describe(renamed))
    else:
        say(f"{before.name} is now called {renamed.name}")
