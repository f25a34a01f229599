import click

from hardwon.cli.command import Command
from hardwon.cli.context import here
from hardwon.cli.output import say, table


@click.command("token", cls=Command, section="Share", example="token Robin --gm")
@click.argument("name", required=False)
@click.option("--gm", is_flag=True, help="With the GM's rights.")
@click.option("--owner", is_flag=True, help="In place of NAME: for the whole ledger, and good for a day.")
@click.option("--revoke", is_flag=True, help="End the person's tokens, or the one with this id.")
@click.option("--list", "listed", is_flag=True, help="In place of NAME: show who has a token.")
def command(name: str | None, gm: bool, owner: bool, revoke: bool, listed: bool) -> None:
    """Print a new token that lets a person into the campaign.

    It is a bearer token for the HTTP API, and the server's /join/TOKEN is a sign-in link. It is shown only this once.
    A player acts for the characters whose player has that name.
    """
    from hardwon.ledger import people

    if (name is not None) + owner + listed != 1:
        raise click.UsageError("Give one of NAME, --owner and --list.")
    if listed and (gm or revoke):
        raise click.UsageError("--list takes no other option.")
    if listed:
        invited = people.invitations(here().access)
        rows = [(each.id, each.name, "GM" if each.gm else "player", each.made_at[:10]) for each in invited]
        table(rows, headers=["Id", "Name", "Role", "Made"])
        if not rows:
            say("Nobody has a token for this campaign.")
    elif name is not None and revoke:
        for ended in people.revoke(here().access, name):
            say(f"Revoked {ended.name}'s token {ended.id}.")
    elif name is not None:
        say(people.invite(here().access, name, gm))
    elif revoke:
        people.revoke_owner(here().shelf)
        say("Revoked the owner's tokens, and signed out the owner's browsers.")
    else:
        say(people.owner_token(here().shelf))
