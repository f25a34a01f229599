"""`hardwon delete-campaign`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.commands.campaigns import describe
from hardwon.cli.context import here
from hardwon.cli.output import hint, print_json, quoted, say


@click.command("delete-campaign", cls=Command, section="Keep", example='delete-campaign "Deep Six"')
@click.argument("campaign", required=False)
@json_option
def command(campaign: str | None, as_json: bool) -> None:
    """Delete a campaign, after writing its export to the backups folder.

    Importing that file brings the campaign back, but not its invitations.
    """
    if not (named := here().named if campaign is None else campaign):
        raise click.UsageError("Name the campaign to delete, even if it is the only one.")
    found = here().api.campaign(named)
    kept = here().api.delete_campaign(found.id)
    if as_json:
        print_json({**describe(found), "file": str(kept)})
    else:
        say(f"{found.name} is deleted, and its invitations have ended.")
        hint("To bring it back", f"import {quoted(str(kept))}")
