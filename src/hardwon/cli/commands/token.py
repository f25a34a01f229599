"""`hardwon token`"""

from typing import TYPE_CHECKING

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Span, print_json, say, table

if TYPE_CHECKING:
    from hardwon.ledger.admin.people import Invitation


@click.command("token", cls=Command, section="Share", example="token Robin --gm")
@click.argument("name", required=False)
@click.option("--gm", is_flag=True, help="With the GM's rights.")
@click.option("--owner", is_flag=True, help="In place of NAME: for the whole ledger, and good for a day.")
@click.option("--revoke", is_flag=True, help="End the person's tokens, or the one with this id.")
@click.option("--list", "listed", is_flag=True, help="In place of NAME: show who has a token.")
@json_option
def command(name: str | None, gm: bool, owner: bool, revoke: bool, listed: bool, as_json: bool) -> None:
    """Print a new token that lets a person into the campaign.

    It is a bearer token for the HTTP API, and the server's /join/TOKEN is a sign-in link. It is shown only this once.
    A player acts for the characters whose player has that name.
    """
    from hardwon.ledger.admin import people

    if (name is not None) + owner + listed != 1:
        raise click.UsageError("Give one of NAME, --owner and --list.")
    if listed and (gm or revoke):
        raise click.UsageError("--list takes no other option.")
    if listed:
        _print_holders(people.invitations(here().access), as_json)
    elif revoke:
        _revoke(name, as_json)
    else:
        token = people.owner_token(here().ledger) if name is None else _invite(name, gm)
        if as_json:
            print_json({"token": token})
        else:
            say(token)


def _invite(name: str, gm: bool) -> str:
    from hardwon.ledger.admin import people

    use = people.name_use(here().access, name)
    token = people.invite(here().access, name, gm)
    if use and use.is_invited:
        say(Span(f"{use.text} If this is someone else, give them another name.", "warn"), err=True)
    return token


def _print_holders(invited: list["Invitation"], as_json: bool) -> None:
    if as_json:
        print_json(invited)
    elif invited:
        rows = ([each.id, each.name, "GM" if each.gm else "player", each.made_at[:10]] for each in invited)
        table(rows, headers=["Id", "Name", "Role", "Made"])
    else:
        say("Nobody has a token for this campaign.")


def _revoke(name: str | None, as_json: bool) -> None:
    """A person's tokens, or with no name the owner's."""
    from hardwon.ledger.admin import people

    if name is None:
        people.revoke_owner(here().ledger)
    ended = [] if name is None else people.revoke(here().access, name)
    if as_json:
        print_json(ended)
    elif name is None:
        say("Revoked the owner's tokens, and signed out the owner's browsers.")
    else:
        say("\n".join(f"Revoked {each.name}'s token {each.id}." for each in ended))
