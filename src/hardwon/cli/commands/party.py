"""`hardwon party`"""

from typing import TYPE_CHECKING

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, heading, hint, print_json, say, table
from hardwon.core.names import listing

if TYPE_CHECKING:
    from hardwon.ledger.results import SessionView


@click.command("party", cls=Command, section="Look", example="party")
@json_option
def command(as_json: bool) -> None:
    """Show the open sessions, and everyone's points."""
    campaign = here().campaign
    party = campaign.party()
    if as_json:
        print_json(party)
        return
    from hardwon.cli.receipts import figure
    from hardwon.core.session import MAIN

    game, tables = here().game, [each for each in campaign.sessions() if each.open]
    seats = {name: each.table for each in tables for name in each.present}
    has_tables = any(each.table != MAIN for each in tables)
    closed = "" if party.spending_open else " · spending is closed"
    heading(campaign.name, f"{game.title} · {_moment(tables, party.session)}{closed}")
    rows: list[list[Piece]] = []
    for sheet in campaign.sheets():
        attendance = "present" if sheet.name in seats else "absent"
        seat = seats.get(sheet.name, "") if has_tables else attendance
        status = {"creation": "in creation", "active": seat if tables else "", "retired": "retired"}[sheet.status]
        name = Span(sheet.name, "dim" if sheet.status == "retired" else "bold")
        balance = Span(figure(sheet.balance), "bad" if sheet.balance < 0 else "good")
        totals = map(figure, (sheet.earned, sheet.spent, *(sheet.accounts.get(each) for each in game.accounts)))
        badges = ", ".join(badge.text for badge in sheet.badges)
        marked = ", ".join(name for name, row in sheet.traits.items() if row.marks)
        rows.append([name, sheet.player or "", balance, *totals, status, badges, marked])
    headers = ["Character", "Player", game.currency, "Earned", "Spent", *game.accounts, "", "", "Marked"]
    table(rows, headers, right=range(2, 5 + len(game.accounts)))
    if not rows:
        hint("Nobody yet. Add a character", game.actions["add"].example)
    if figures := game.figures(party.derived):
        say()
        table([Span(label, "dim"), shown] for label, shown in figures.items())
    for waiting, count in {"findings": len(campaign.findings()), "requests": len(campaign.requests())}.items():
        if count:
            hint(f"{count} to look at", waiting)


def _moment(tables: list["SessionView"], latest: int) -> str:
    if numbers := listing(str(each.number) for each in tables):
        return f"sessions {numbers} are open" if tables[1:] else f"session {numbers} is open"
    return f"after session {latest}" if latest else "before the first session"
