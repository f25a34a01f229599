"""`hardwon import`"""

from pathlib import Path
from typing import Any

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, dry_run_option, json_option
from hardwon.cli.commands.campaigns import describe, print_how_to_choose
from hardwon.cli.context import here
from hardwon.cli.output import Span, hint, print_json, quoted, say
from hardwon.cli.spreadsheets import SUFFIXES, import_spreadsheet, spreadsheet_options
from hardwon.notation.pairs import full_pair


@click.command("import", cls=Command, section="Keep", example="import deep-six.jsonl")
@click.argument("file", type=click.Path(readable=False, path_type=Path))
@click.option("--character", metavar="NAME", shell_complete=completion.characters, help="Whose file it is.")
@click.option(
    "--match", "matches", multiple=True, metavar="ROW=TRAIT", help="Tie a sheet's row to a trait, or with ROW= to none."
)
@click.option("--renamed", is_flag=True, help="The sheet is the character's own under a new name, and no copy.")
@click.option("--as", "copy_name", metavar="NAME", help="For an exported campaign: make a copy with this name.")
@spreadsheet_options
@dry_run_option
@json_option
def command(
    file: Path,
    character: str | None,
    matches: tuple[str, ...],
    renamed: bool,
    copy_name: str | None,
    dry_run: bool,
    as_json: bool,
    **flags: Any,
) -> None:
    """Bring in a spreadsheet, a character's file or an exported campaign."""
    is_spreadsheet = file.suffix.lower() in SUFFIXES
    if copy_name and (is_spreadsheet or _is_sheet(file)):
        raise click.UsageError("--as is for an exported campaign. Other files come into the campaign in play.")
    if is_spreadsheet:
        if matches:
            raise click.UsageError("--match is for a character builder's file. For a spreadsheet, see --name.")
        import_spreadsheet(file, {**flags, "character": character}, dry_run, as_json)
    elif any(flags.values()):
        raise click.UsageError(f"Those flags are for a spreadsheet, and {file.name} is not a .csv, .tsv or .xlsx file.")
    elif _is_sheet(file):
        _import_sheet(file, character, matches, renamed, dry_run, as_json)
    elif character or matches or dry_run:
        raise click.UsageError("An exported campaign comes in whole, so it takes no --character, --match or --dry-run.")
    else:
        _import_campaign(file, copy_name, as_json)


def _is_sheet(file: Path) -> bool:
    from hardwon.ledger.views.catalog import shipped_games

    suffixes = (game.file_suffix for game in shipped_games())
    return file.suffix.lower() in suffixes


def _import_sheet(
    file: Path, character: str | None, matches: tuple[str, ...], renamed: bool, dry_run: bool, as_json: bool
) -> None:
    from hardwon.cli.receipts import print_receipt

    tied = dict(full_pair(match, "--match", "ROW=TRAIT") for match in matches)
    receipt = here().campaign.import_sheet(file, character, tied or None, preview=dry_run, renamed=renamed)
    if as_json:
        print_json(receipt)
    else:
        print_receipt(receipt)
        if suggested := receipt.details.get("suggested_matches"):
            ties = tied | {each["row"]: each["trait"] for each in suggested}
            flags = [f"--match {quoted(f'{row}={trait}')}" for row, trait in ties.items()]
            whose = [f"--character {quoted(character)}"] if character else []
            hint("If these are the same", " ".join(["import", quoted(str(file)), *whose, *flags]))
            say(Span("For a row that is not, leave out what follows its equals sign.", "dim"))


def _import_campaign(file: Path, name: str | None, as_json: bool) -> None:
    campaign = here().api.import_campaign(file, name)
    if as_json:
        print_json(describe(campaign))
        return
    say(Span(campaign.name, "bold"), f" is imported into {here().ledger.label}")
    print_how_to_choose(campaign)
