"""Campaigns in mid-session, and a real server for them."""

import os
import re
import signal
import subprocess
import sys
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path

import click

from hardwon.ledger import recording
from hardwon.ledger.access import Access, Person
from hardwon.ledger.admin import people
from hardwon.ledger.ledger import Ledger
from hardwon.ledger.open_ledger import OpenLedger

SKILLS = ("Piloting", "Recon", "Engineering")


@dataclass(frozen=True)
class Seat:
    """A person with a page open: a player's own sheet, or the party screen."""

    campaign: str
    token: str
    character: str | None = None
    session: int = 1
    watches_party: bool = False

    @property
    def page(self) -> str:
        return f"characters/{self.character}" if self.character and not self.watches_party else "party"


def seat_campaign(ledger: OpenLedger, players: int, tables: int = 1) -> list[Seat]:
    """A Wanderstar campaign in mid-session, with a GM and so many players at each table."""
    campaign, seats = Ledger(ledger).create(f"Load {uuid.uuid4().hex}", game="wanderstar"), []
    access = Access(ledger, ledger.find(campaign.id))
    for table in range(1, tables + 1):
        gm, names = f"GM {table}", [f"Player {table}.{number}" for number in range(players)]
        seats.append(Seat(campaign.id, people.invite(access, gm, gm=True), session=table))
        for name in names:
            traits = dict.fromkeys(SKILLS, "Trained")
            campaign.do("add", character=name, player=name, traits=traits, opening={"balance": 0})
            seats.append(Seat(campaign.id, people.invite(access, name), campaign.sheet(name).id, table))
        start = {"table": f"Table {table}", "present": names} if tables > 1 else {}
        recording.do(replace(access, person=Person(gm)), "start-session", start)
    return seats


@contextmanager
def serving(db: str, workers: int) -> Iterator[tuple[int, int]]:
    """A real `hardwon serve`: its port and its process id."""
    command = [sys.executable, "-m", "hardwon", "--db", db, "serve", "--port", "0", "--workers", str(workers)]
    with subprocess.Popen([*command, "--no-link"], stdout=subprocess.PIPE, text=True) as server:
        try:
            assert server.stdout
            if not (address := re.search(r"http://127\.0\.0\.1:(\d+)", server.stdout.readline())):
                raise click.ClickException("The server didn't start.")
            yield int(address[1]), server.pid
        finally:
            server.send_signal(signal.SIGINT)


def cpu_seconds(process: int) -> float:
    """What a process and its workers have used so far. Linux only."""
    ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with suppress(OSError):  # that process has just ended
            fields = stat.read_text().rpartition(")")[2].split()
            if process in (int(stat.parent.name), int(fields[1])):
                ticks += int(fields[11]) + int(fields[12])
    return ticks / os.sysconf("SC_CLK_TCK")
