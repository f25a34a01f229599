"""`hardwon sessions`"""

import click

from hardwon.cli import completion
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, print_json, say, table


@click.command("sessions", cls=Command, section="Look", example="sessions Mara")
@click.argument("character", required=False, shell_complete=completion.characters)
@json_option
def command(character: str | None, as_json: bool) -> None:
    """List the sessions, or those that one character sat at."""
    sessions = here().campaign.sessions(character)
    if as_json:
        print_json(sessions)
        return
    if not sessions:
        say("There has been no session yet.")
    has_tables, has_gms = len({each.table for each in sessions}) > 1, len({each.gm for each in sessions}) > 1
    rows: list[list[Piece]] = [
        [
            Span(str(each.number), "bold"),
            Span("open" if each.open else "", "good"),
            each.table if has_tables else "",
            each.title or "",
            each.date or "",
            each.gm if has_gms else "",
            ", ".join(each.present),
        ]
        for each in sessions
    ]
    table(rows, ["", "", "Table", "Title", "Date", "GM", "Present"], right=[0], indent=0)
