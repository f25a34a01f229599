"""`hardwon findings`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import hint, print_json, say


@click.command("findings", cls=Command, section="Correct", example="findings")
@json_option
def command(as_json: bool) -> None:
    """List what the GM should look at in the log."""
    from hardwon.cli.receipts import print_findings

    findings = here().campaign.findings()
    if as_json:
        print_json(findings)
    elif findings:
        print_findings(findings)
        hint("Correct the entry, or accept it as it is", f"dismiss {findings[0].entry}")
    else:
        say("There are no findings.")
