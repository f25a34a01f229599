"""`hardwon party`"""

import click

from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, heading, hint, print_json, say, table


@click.command("party", cls=Command, section="Look", example="party")
@json_option
def command(as_json: bool) -> None:
    """Show the session, and everyone's points."""
    campaign = here().campaign
    party = campaign.party()
    if as_json:
        print_json(party)
        return
    from hardwon.cli.receipts import figure

    game, currency = here().game, here().currency
    moment = f"session {party.session} is open" if party.in_session else f"after session {party.session}"
    closed = "" if party.spending_open else " · spending is closed"
    heading(campaign.name, f"{game.title} · {moment if party.session else 'before the first session'}{closed}")
    rows: list[list[Piece]] = []
    for sheet in campaign.sheets():
        here_now = "present" if sheet.name in party.present else "absent" if party.in_session else ""
        status = {"creation": "in creation", "active": here_now, "retired": "retired"}[sheet.status]
        name = Span(sheet.name, "dim" if sheet.status == "retired" else "bold")
        balance = Span(figure(sheet.balance), "bad" if sheet.balance < 0 else "good")
        marked = ", ".join(name for name, row in sheet.traits.items() if row.marks)
        rows.append([name, sheet.player or "", balance, figure(sheet.earned), figure(sheet.spent), status, marked])
    table(rows, ["Character", "Player", currency, "Earned", "Spent", "", "Marked"], right=[2, 3, 4])
    if not rows:
        hint("Nobody yet. Add a character", game.actions["add"].example)
    if derived := [(key, shown) for key, value in party.derived.items() if (shown := figure(value))]:
        say()
        table([Span(game.label(key), "dim"), shown] for key, shown in derived)
    for waiting, count in {"findings": len(campaign.findings()), "requests": len(campaign.requests())}.items():
        if count:
            hint(f"{count} to look at", waiting)
