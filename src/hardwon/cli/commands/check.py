"""`hardwon check`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Span, print_json, table
from hardwon.core.refusal import Reason, Refused, refusal


@click.command("check", cls=Command, section="Keep", example="check")
@json_option
def command(as_json: bool) -> None:
    """Verify the ledger, and replay each campaign from its first entry."""
    from hardwon.ledger.transfer import integrity

    if not here().exists:
        raise refusal("unknown", f"There is no ledger at {here().where} to check.")
    verdicts = list(integrity.check(here().ledger))
    names = [verdict.campaign or "The database" for verdict in verdicts]
    if as_json:
        print_json(verdicts)
        here().as_json = False  # the faults are in that one document
    else:
        states = [Span("damaged", "bad") if verdict.faults else Span("sound", "good") for verdict in verdicts]
        sizes = [f"{verdict.entries:,}" if verdict.entries else "" for verdict in verdicts]
        table([list(row) for row in zip(names, sizes, states, strict=True)], headers=["", "Entries", ""], right=[1])
    faults = [f"{name}: {fault}" for name, verdict in zip(names, verdicts, strict=True) for fault in verdict.faults]
    if faults:
        raise Refused(*(Reason("unavailable", fault) for fault in faults))
