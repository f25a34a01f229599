"""Load on loopback: many campaigns with open feeds, and a steady stream of actions. Run `python -m bench.load`.

The clients speak HTTP by hand, because a full client would take more of the machine than the server does.
"""

import asyncio
import json
import re
import resource
import signal
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from random import Random

import click

from hardwon.ledger import people
from hardwon.ledger.access import Access
from hardwon.ledger.ledger import Ledger
from hardwon.ledger.open_ledger import OpenLedger

PLAYERS = ("Sam", "Kim", "Alex", "Noor")
SKILLS = ("Piloting", "Recon", "Engineering")
PATIENCE_SECONDS = 30
LAST_NOTICE_SECONDS = 5


@dataclass
class Table:
    id: str
    tokens: dict[str, str]
    feeds: list[dict[int, float]] = field(default_factory=list)  # for each, when each entry arrived
    asked: dict[int, float] = field(default_factory=dict)  # when each entry's action was due


def seat_tables(db: str, count: int) -> list[Table]:
    tables, ledger = [], OpenLedger(db)
    with closing(ledger.database):
        for _ in range(count):
            campaign = Ledger(ledger).create(f"Load {uuid.uuid4().hex}", game="wanderstar")
            for player in PLAYERS:
                traits = dict.fromkeys(SKILLS, "Trained")
                campaign.do("add", character=f"{player}'s", player=player, traits=traits, opening={"balance": 0})
            campaign.do("start-session")
            access = Access(ledger, ledger.find(campaign.id))
            tokens = {name: people.invite(access, name, gm=name == "GM") for name in ("GM", *PLAYERS)}
            tables.append(Table(campaign.id, tokens))
    return tables


@contextmanager
def serving(db: str, workers: int) -> Iterator[int]:
    """A real `hardwon serve`, and its port."""
    program = Path(sys.executable).with_name("hardwon")
    command = [str(program), "--db", db, "serve", "--port", "0", "--workers", str(workers), "--no-link"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            if not (address := re.search(r"http://127\.0\.0\.1:(\d+)", server.stdout.readline())):
                raise click.ClickException("The server didn't start.")
            yield int(address[1])
        finally:
            server.send_signal(signal.SIGINT)


class Load:
    def __init__(self, port: int, tables: list[Table]) -> None:
        self.port, self.tables = port, tables
        self.errors: Counter[str] = Counter()
        self.answer_times: list[float] = []
        self._idle: list[tuple[asyncio.StreamReader, asyncio.StreamWriter]] = []
        self._listening: list[asyncio.Task[None]] = []

    async def run(self, feeds: int, rate: int, seconds: int) -> None:
        for number in range(feeds):
            seat, table = divmod(number, len(self.tables))
            await self._open_feed(self.tables[table], ("GM", *PLAYERS)[seat % (len(PLAYERS) + 1)])
        rng, start = Random(1), time.monotonic()
        async with asyncio.TaskGroup() as acting:
            for number in range(rate * seconds):
                # Actions fall due by the clock and are timed from then, so a slow server can't slow the load.
                due = start + number / rate
                await asyncio.sleep(due - time.monotonic())
                acting.create_task(self._act(rng.choice(self.tables), *_action(rng), due))
        deadline = time.monotonic() + LAST_NOTICE_SECONDS
        while self.lost() and time.monotonic() < deadline:
            await asyncio.sleep(0.2)
        for task in self._listening:
            task.cancel()
        for _, writer in self._idle:
            writer.close()

    def lost(self) -> int:
        return sum(len(table.asked.keys() - feed.keys()) for table in self.tables for feed in table.feeds)

    def notice_delays(self) -> list[float]:
        pairs = ((table.asked, feed) for table in self.tables for feed in table.feeds)
        return [feed[entry] - due for asked, feed in pairs for entry, due in asked.items() if entry in feed]

    async def _open_feed(self, table: Table, person: str) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        writer.write(_request("GET", table, "feed", person))
        async with asyncio.timeout(PATIENCE_SECONDS):
            await reader.readuntil(b"retry:")
        table.feeds.append({})
        self._listening.append(asyncio.create_task(self._listen(reader, writer, table.feeds[-1])))

    async def _listen(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, heard: dict[int, float]
    ) -> None:
        with closing(writer):
            async for line in reader:
                if line.startswith(b"id: "):
                    if int(line[4:]) <= max(heard, default=0):
                        self.errors["a notice repeated or out of order"] += 1
                    heard[int(line[4:])] = time.monotonic()
        self.errors["a feed closed"] += 1

    async def _act(self, table: Table, person: str, action: dict[str, object], due: float) -> None:
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                reader, writer = (
                    self._idle.pop(0) if self._idle else await asyncio.open_connection("127.0.0.1", self.port)
                )
                writer.write(_request("POST", table, "actions", person, json.dumps(action)))
                head = (await reader.readuntil(b"\r\n\r\n")).decode()
                body = await reader.readexactly(int(re.findall(r"content-length: (\d+)", head)[0]))
        except (OSError, EOFError) as error:
            self.errors[type(error).__name__] += 1
            return
        self.answer_times.append(time.monotonic() - due)
        self._idle.append((reader, writer))
        if (status := head.split()[1]) == "200":
            table.asked[json.loads(body)["entry"]] = due
        else:
            self.errors[f"status {status}"] += 1


def _action(rng: Random) -> tuple[str, dict[str, object]]:
    """Who does what: mostly rolls, and now and then an award. Each has a key, as from a page."""
    player, key = rng.choice(PLAYERS), uuid.uuid4().hex
    if rng.random() < 0.1:
        return "GM", {"do": "award", "amount": 1, "reason": "Well played", "key": key}
    roll = {"trait": rng.choice(SKILLS), "outcome": rng.choice(("success", "failure"))}
    return player, {"do": "roll", "character": f"{player}'s", **roll, "key": key}


def _request(method: str, table: Table, route: str, person: str, body: str = "") -> bytes:
    return (
        f"{method} /api/v1/campaigns/{table.id}/{route} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
        f"Authorization: Bearer {table.tokens[person]}\r\n"
        f"Content-Type: application/json\r\nContent-Length: {len(body)}\r\n\r\n{body}"
    ).encode()


def _spread(seconds: list[float]) -> str:
    if len(seconds) < 2:
        return "too few to tell"
    cuts = statistics.quantiles(seconds, n=100, method="inclusive")
    figures = {"median": cuts[49], "95%": cuts[94], "99%": cuts[98], "slowest": max(seconds)}
    return ", ".join(f"{label} {figure * 1000:,.0f} ms" for label, figure in figures.items())


@click.command(context_settings={"show_default": True})
@click.option("--db", help="A scratch ledger, which gains the campaigns. By default, a temporary SQLite file.")
@click.option("--campaigns", type=click.IntRange(1), default=200)
@click.option("--feeds", type=click.IntRange(0), default=1000)
@click.option("--rate", type=click.IntRange(1), default=100, help="Actions a second.")
@click.option("--seconds", type=click.IntRange(1), default=60)
@click.option("--workers", type=click.IntRange(1), default=2)
def main(db: str | None, campaigns: int, feeds: int, rate: int, seconds: int, workers: int) -> None:
    """Put a server under load. It fails on any error or lost notice."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(max(soft, feeds + 4096), hard), hard))
    with tempfile.TemporaryDirectory() as scratch:
        db = db or str(Path(scratch, "load.db"))
        tables = seat_tables(db, campaigns)
        with serving(db, workers) as port:
            load = Load(port, tables)
            asyncio.run(load.run(feeds, rate, seconds))
    delays = load.notice_delays()
    click.echo(f"{campaigns:,} campaigns, {feeds:,} feeds, {rate} actions a second for {seconds} s, {workers} workers")
    click.echo(f"Actions       {len(load.answer_times):,}: {_spread(load.answer_times)}")
    click.echo(f"Notices       {len(delays):,}: {_spread(delays)}, from when the action was due")
    click.echo(f"Errors        {load.errors.total():,} {dict(load.errors) or ''}")
    click.echo(f"Lost notices  {load.lost():,}")
    sys.exit(bool(load.errors or load.lost()))


if __name__ == "__main__":
    main()
