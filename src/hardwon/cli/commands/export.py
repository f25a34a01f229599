"""`hardwon export`"""

import warnings
from pathlib import Path

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Span, print_json, say


@click.command("export", cls=Command, section="Keep", example="export deep-six.jsonl")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Write the campaign to a file, or its log to .csv or .xlsx.

    A damaged campaign is written too, with a warning, and the file says which entries are damaged.
    """
    from hardwon.ledger.transfer.campaign_files import DamagedExport

    campaign = here().campaign
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", DamagedExport)
        campaign.export(file)
    for warning in caught:
        say(Span(f"Warning: {warning.message}", "warn"), err=True)
    if as_json:
        print_json({"campaign": campaign.name, "file": str(file)})
    else:
        say(f"{campaign.name} is written to {file}")
