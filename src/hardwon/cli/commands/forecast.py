"""`hardwon forecast`"""

from collections.abc import Sequence
from typing import Any

import click

from hardwon.cli import completion, simulating
from hardwon.cli.command import Command, json_option
from hardwon.cli.context import here
from hardwon.cli.output import heading, print_json, say, table


@click.command("forecast", cls=Command, section="Advance", example="forecast Mara --set session_xp=2")
@click.argument("character", shell_complete=completion.characters)
@click.option("--sessions", type=int, metavar="N", help="How far to look ahead. By default 20.")
@simulating.roll_option
@simulating.simulation_options(runs="1,000")
@simulating.svg_option
@json_option
def command(
    rolls: Sequence[str],
    rules: str | None,
    changes: Sequence[str],
    processes: int,
    svg: str | None,
    as_json: bool,
    **asked: Any,
) -> None:
    """Foresee the points that a character will earn.

    With house rules to try, it shows the forecast with and without them. Nothing is recorded.
    """
    from hardwon.ledger import forecasts

    asked |= {"rolls": simulating.read_rolls(rolls), "rules": simulating.read_rules(rules, changes)}
    with simulating.working(processes) as runner:
        forecast = forecasts.forecast(here().access, asked, runner)
    if svg is not None:
        simulating.write_chart(forecasts.charts.forecast_chart(forecast), svg)
    if as_json:
        print_json(forecast)
        return
    heading(forecast.character, f"{forecast.currency} from now, in {forecast.runs:,} runs with seed {forecast.seed}")
    say()
    rows = []
    for at in forecasts.charts.landmarks(forecast.earned):
        sides = [forecast.earned[at], *([forecast.without.earned[at]] if forecast.without else [])]
        cells = (cell for side in sides for cell in (str(forecasts.charts.spread_words(side)), f"{side.mean:,.1f}"))
        rows.append([str(sides[0].session), *cells])
    sides_called = ["With the house rules", "Mean", "Without"] if forecast.without else ["Likely (8 futures in 10)"]
    table(rows, ["By session", *sides_called, "Mean"], right=[0, 2, 4])
    simulating.print_assumed(forecast.assumed)
