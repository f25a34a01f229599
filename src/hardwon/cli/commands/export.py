"""`hardwon export`"""

from pathlib import Path

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import print_json, say


@click.command("export", cls=Command, section="Keep", example="export deep-six.jsonl")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@json_option
def command(file: Path, as_json: bool) -> None:
    """Write the campaign to a file, or its log to .csv or .xlsx."""
    campaign = here().campaign
    campaign.export(file)
    if as_json:
        print_json({"campaign": campaign.name, "file": str(file)})
    else:
        say(f"{campaign.name} is written to {file}")
