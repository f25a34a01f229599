"""`hardwon rename-campaign`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.commands.campaigns import describe
from hardwon.cli.context import here
from hardwon.cli.output import print_json, say


@click.command("rename-campaign", cls=Command, section="Keep", example='rename-campaign "Deep Six" "The Long Dark"')
@click.argument("names", nargs=-1, required=True, metavar="[CAMPAIGN] NAME")
@json_option
def command(names: tuple[str, ...], as_json: bool) -> None:
    """Give a campaign another name.

    Its id stays, and so every link and invitation goes on working.
    """
    if len(names) > 2:
        raise click.UsageError(f'"{names[2]}" is one word too many. Put quotes around a name with spaces.')
    before = here().api.campaign(names[0]) if names[1:] else here().campaign
    renamed = here().api.rename_campaign(before.id, names[-1])
    if as_json:
        print_json(describe(renamed))
    else:
        say(f"{before.name} is now called {renamed.name}")
