"""`hardwon pace`"""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import click

from hardwon.cli import simulating
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import Piece, Span, heading, print_json, say, table

if TYPE_CHECKING:
    from hardwon.ledger.forecasts import Pace


@click.command("pace", cls=Command, section="Advance", example="pace --svg pace.svg")
@click.option("--sessions", type=int, metavar="N", help="How far to look ahead. By default 10.")
@simulating.simulation_options(runs="up to 200")
@simulating.svg_option
@json_option
def command(
    rules: str | None, changes: Sequence[str], processes: int, svg: str | None, as_json: bool, **asked: Any
) -> None:
    """Show the party's pace, and who is falling behind.

    It also tells when each character's next milestone is likely. Nothing is recorded.
    """
    from hardwon.ledger.forecasts import charts, party_pace

    asked["rules"] = simulating.read_rules(rules, changes)
    with simulating.working(processes) as runner:
        pace = party_pace(here().access, asked, runner)
    if svg is not None:
        simulating.write_chart(charts.pace_chart(pace), svg)
    if as_json:
        print_json(pace)
    elif not pace.characters:
        say("Nobody is in play. Add a character first.")
    else:
        heading("The party's pace", f"{pace.currency} earned, in {pace.runs:,} runs with seed {pace.seed}")
        _print_party(pace, "With the house rules" if pace.without else "")
        if pace.without:
            _print_party(pace.without, "Without")
        for each in pace.characters:
            simulating.print_assumed(each.assumed, f"Assumed for {each.character}")


def _print_party(pace: "Pace", title: str) -> None:
    from hardwon.ledger.forecasts import about
    from hardwon.ledger.forecasts.charts import spread_words, wait_words

    rows: list[list[Piece]] = []
    for each in pace.characters:
        steps = (f"{step.goal}: {wait_words(step.sessions, pace.horizon)}" for step in each.milestones)
        coming = str(spread_words(each.coming[-1]))
        rows.append([Span(each.character, "bold"), about(each.earned), coming, "\n".join(steps)])
    say()
    if title:
        heading(title)
    table(rows, ["", "Now", f"By session {pace.characters[0].coming[-1].session}", "Next"], right=[1])
    for each in pace.characters:
        if each.behind:
            say("  ", Span(f"{each.character}: {each.behind}", "warn"))
