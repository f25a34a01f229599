"""Load on loopback: many campaigns with open pages, and a steady stream of taps. Run `python -m bench.load`."""

import asyncio
import resource
import statistics
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from random import Random

import click

from bench.pages import Page
from bench.served import Seat, cpu_seconds, seat_campaign, serving
from hardwon.ledger.open_ledger import OpenLedger
from tests import postgres

KINDS = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
PLAYERS = 4
OPENED_AT_ONCE = 20
GM_SHARE = 0.1  # of the taps
LAST_REDRAW_SECONDS = 10


@dataclass
class Table:
    pages: list[Page]  # the GM's first
    first_entry: int = 0
    due: list[float] = field(default_factory=list)  # for each recorded tap, in the order of the answers

    def delays(self) -> list[float | None]:
        """From when each tap was due until each page showed it. None if it never did."""
        taps = list(enumerate(self.due, self.first_entry))
        return [page.shown[entry] - due if entry in page.shown else None for page in self.pages for entry, due in taps]


class Load:
    def __init__(self, port: int, campaigns: list[list[Seat]], server_cpu: Callable[[], float]) -> None:
        self._server_cpu, self.cpu_seconds = server_cpu, 0.0
        self.errors: Counter[str] = Counter()
        self.tables = [Table([Page(port, seat, self.errors) for seat in seats]) for seats in campaigns]
        self.pages = [page for table in self.tables for page in table.pages]
        self.answer_times: list[float] = []

    async def run(self, rate: int, seconds: int) -> None:
        listening = []
        for first in range(0, len(self.pages), OPENED_AT_ONCE):
            listening += await asyncio.gather(*(page.open() for page in self.pages[first : first + OPENED_AT_ONCE]))
        for table in self.tables:
            table.first_entry = table.pages[0].drawn + 1
        cpu_before = self._server_cpu()
        rng, start = Random(1), time.monotonic()
        async with asyncio.TaskGroup() as tapping:
            for number in range(rate * seconds):
                # Taps fall due by the clock and are timed from then, so a slow server can't slow the load.
                due = start + number / rate
                await asyncio.sleep(due - time.monotonic())
                tapping.create_task(self._tap(rng.choice(self.tables), rng, due))
        deadline = time.monotonic() + LAST_REDRAW_SECONDS
        while None in self.delays() and time.monotonic() < deadline:
            await asyncio.sleep(0.2)
        self.cpu_seconds = self._server_cpu() - cpu_before
        for task, page in zip(listening, self.pages, strict=True):
            task.cancel()
            page.close()

    def delays(self) -> list[float | None]:
        return [delay for table in self.tables for delay in table.delays()]

    async def _tap(self, table: Table, rng: Random, due: float) -> None:
        gm, *players = table.pages
        if await (gm if rng.random() < GM_SHARE else rng.choice(players)).tap(rng):
            self.answer_times.append(time.monotonic() - due)
            table.due.append(due)


def _spread(seconds: list[float]) -> str:
    if len(seconds) < 2:
        return "too few to tell"
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    figures = {"median": cuts[49], "95%": cuts[94], "99%": cuts[98], "slowest": max(seconds)}
    return ", ".join(f"{label} {figure * 1000:,.0f} ms" for label, figure in figures.items())


def _measure(name: str, db: str, campaigns: int, rate: int, seconds: int, workers: int) -> bool:
    """Whether there was no error, and every page showed every tap."""
    with closing(OpenLedger(db)) as ledger:
        seated = [seat_campaign(ledger, PLAYERS) for _ in range(campaigns)]
    with serving(db, workers) as (port, process):
        load = Load(port, seated, partial(cpu_seconds, process))
        asyncio.run(load.run(rate, seconds))
    delays, pages = load.delays(), len(load.pages)
    shown = [delay for delay in delays if delay is not None]
    click.echo(f"\n{name}: {campaigns:,} campaigns, {pages:,} pages, {rate} taps a second for {seconds} s")
    click.echo(f"Taps answered  {len(load.answer_times):,}: {_spread(load.answer_times)}")
    click.echo(f"Pages redrawn  {len(shown):,}: {_spread(shown)}, from when the tap was due")
    click.echo(f"Within 1 s     {sum(delay <= 1 for delay in shown) / max(len(delays), 1):.1%} of redraws")
    click.echo(f"Pages fetched  {sum(page.fetches for page in load.pages) - pages:,}")
    click.echo(f"Server's CPU   {load.cpu_seconds / (rate * seconds) * 1000:.1f} ms for each tap, in {workers} workers")
    click.echo(f"Errors         {load.errors.total():,} {dict(load.errors) or ''}")
    click.echo(f"Never shown    {len(delays) - len(shown):,}")
    return not load.errors and len(shown) == len(delays)


@contextmanager
def _scratch(database: str) -> Iterator[str]:
    if database == "postgresql":
        if not postgres.programs():
            raise click.ClickException("PostgreSQL's server programs are not installed.")
        with postgres.Postgres() as server:
            yield server.new_database()
    elif database == "sqlite":
        with tempfile.TemporaryDirectory() as folder:
            yield str(Path(folder, "load.db"))
    else:
        yield database


@click.command(context_settings={"show_default": True})
@click.option(
    "--db",
    "databases",
    multiple=True,
    default=list(KINDS),
    help="A kind of database, for a temporary one, or a scratch ledger's file or URL, which gains the campaigns.",
)
@click.option("--campaigns", type=click.IntRange(1), default=200, help="Each has a GM's page open, and four players'.")
@click.option("--rate", type=click.IntRange(1), default=50, help="Taps a second.")
@click.option("--seconds", type=click.IntRange(1), default=30)
@click.option("--workers", type=click.IntRange(1), default=2)
def main(databases: tuple[str, ...], campaigns: int, rate: int, seconds: int, workers: int) -> None:
    """Put a server under load. It fails on any error, or if a page never shows a tap."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(max(soft, 15 * campaigns + 1024), hard), hard))
    sound = []
    for database in databases:
        with _scratch(database) as db:
            sound.append(_measure(KINDS.get(database, "Your ledger"), db, campaigns, rate, seconds, workers))
    sys.exit(not all(sound))


if __name__ == "__main__":
    main()
