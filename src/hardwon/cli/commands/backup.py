"""`hardwon backup`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import print_json, say
from hardwon.core.refusal import refusal


@click.command("backup", cls=Command, section="Keep", example="backup ledger-2026-03.db")
@click.argument("file", type=click.Path(readable=False))
@json_option
def command(file: str, as_json: bool) -> None:
    """Copy the whole ledger to a new file, even while it is in use.

    The copy is a ledger itself: open it with --db. FILE may also be the URL of an empty PostgreSQL database.
    """
    if not here().exists:
        raise refusal("unknown", f"There is no ledger at {here().where} to back up.")
    ledger = here().ledger
    copy = ledger.copy_to(file)
    if as_json:
        print_json({"ledger": ledger.label, "backup": copy})
    else:
        say(f"{ledger.label} is copied to {copy}")
