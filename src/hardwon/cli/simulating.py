"""What `forecast`, `plan` and `pace` share: their flags, the progress bar, and the list of assumptions."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any, TypeVar

import click

from hardwon.cli.context import here
from hardwon.cli.output import Span, say, table
from hardwon.notation.pairs import pair, put

if TYPE_CHECKING:
    from hardwon.ledger.forecasts import Chart, Runner

F = TypeVar("F", bound=Callable[..., Any])

PATIENCE = 0.5  # seconds before a progress bar is worth showing

roll_option = click.option(
    "--roll",
    "rolls",
    multiple=True,
    metavar="TRAIT=COUNT@CHANCE",
    help='A session\'s rolls, in place of those in the log: Piloting=3, Piloting=3@50%, or "none". Repeatable.',
)
svg_option = click.option("--svg", type=click.Path(readable=False), metavar="FILE", help="Also draw a chart.")


def simulation_options(runs: str) -> Callable[[F], F]:
    options = (
        click.option("--rules", type=click.Path(readable=False), metavar="FILE", help="House rules to try, as TOML."),
        click.option("--set", "changes", multiple=True, metavar="KEY=VALUE", help="A house rule to try. Repeatable."),
        click.option("--runs", type=int, metavar="N", help=f"How many futures to play. By default {runs}."),
        click.option("--seed", type=int, metavar="N", help="The same seed gives the same answer."),
        click.option("--processes", type=int, default=1, metavar="N", help="Share the runs among so many processes."),
    )

    def decorate(command: F) -> F:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def read_rolls(texts: Sequence[str]) -> dict[str, Any] | None:
    if [text.lower() for text in texts] == ["none"]:
        return {}
    rolls: dict[str, Any] = {}
    for text in texts:
        trait, value = pair(text, "--roll")
        count, _, chance = (value or "").partition("@")
        put(rolls, [trait], {"per_session": count or None, "success": chance or None}, "--roll")
    return rolls or None


def read_rules(file: str | None, changes: Sequence[str]) -> dict[str, Any]:
    from hardwon.notation.values import house_rules

    return house_rules(file, changes, here().access) or {}


@contextmanager
def working(processes: int) -> Iterator["Runner"]:
    """At a terminal, a long run shows a bar on standard error."""
    from hardwon.ledger.forecasts import using

    began, drawn = time.monotonic(), 0

    def draw(done: float) -> None:
        nonlocal drawn
        if time.monotonic() - began > PATIENCE:
            bar = f"\rPlaying [{'#' * int(24 * done):.<24}] {done:4.0%}"
            click.echo(bar, nl=False, err=True)
            drawn = len(bar)

    try:
        with using(processes, draw if sys.stderr.isatty() else None) as runner:
            yield runner
    finally:
        if drawn:
            click.echo(f"\r{' ' * drawn}\r", nl=False, err=True)


def write_chart(chart: "Chart", path: str) -> None:
    from hardwon.formats import files

    here().ledger.refuse_own_file(path)
    with files.replacing(path) as file:
        file.write(chart.for_a_file().encode())


def print_assumed(assumed: Iterable[str], title: str = "Assumed") -> None:
    say()
    say(Span(title, "dim"))
    table([line] for line in assumed)
