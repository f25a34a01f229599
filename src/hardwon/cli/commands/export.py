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
    """Write the whole campaign to a file that import reads."""
    from hardwon.core.refusal import refusal

    campaign = here().campaign
    ledger = Path(here().shelf.database.label).resolve()
    if str(file.resolve()) in (f"{ledger}{part}" for part in ("", "-wal", "-shm")):
        raise refusal("invalid", f"{file} is the ledger itself. Choose another name, such as campaign.jsonl.")
    campaign.export(file)
    if as_json:
        print_json({"campaign": campaign.name, "file": str(file)})
    else:
        say(f"{campaign.name} is written to {file}")
