"""The benchmark: `make bench`, or `python -m bench opening memory` for parts. Each figure is a ratio in one run."""

import argparse
import os
import platform
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from functools import cache, partial
from itertools import cycle
from pathlib import Path

import hardwon
from bench import campaigns, peers
from bench.campaigns import GAMES, NAME
from bench.community_pages import community_pages
from bench.files import importing
from bench.forecast import forecasting
from bench.open_pages import watching
from bench.roster import recapping, roster
from bench.timing import compare, race, report

SMALL, USUAL, LARGE = 1_000, 6_000, 100_000
SCRATCH = tempfile.TemporaryDirectory()


@cache
def played(game, entries):
    path = Path(SCRATCH.name, f"{game}-{entries}.db")
    return path, campaigns.make(path, game, entries).roll


@cache
def peer(events):
    return peers.EventSourcing(Path(SCRATCH.name, f"peer-{events}.db"), events)


def open_campaign(path):
    with hardwon.open(path) as ledger:
        ledger.campaign(NAME).party()


def rounds_for(entries):
    return 21 if entries <= USUAL else 5


def opening():
    """Opening a campaign: against a bare select with json.loads, and eventsourcing against it."""
    for entries in (USUAL, LARGE):
        for game in GAMES:
            path, _ = played(game, entries)
            jobs = {"ours": partial(open_campaign, path), "bare": partial(peers.bare_select, path)}
            times = race(rounds_for(entries), **jobs, peer=peer(entries).rebuild)
            compare(f"{game}, {entries:,}: to bare", times["ours"], times["bare"], most=2)
            compare(f"{game}, {entries:,}: eventsourcing to it", times["peer"], times["ours"], least=4)


def strike_or_restore(campaign, entry, verbs):
    campaign.do(next(verbs), entry=entry)


def correcting():
    """Correcting the oldest entry that can be struck, against opening the campaign."""
    for entries in (USUAL, LARGE):
        for game in GAMES:
            path, _ = played(game, entries)
            with hardwon.open(path) as ledger:
                campaign = ledger.campaign(NAME)
                oldest = next(entry.entry for entry in campaign.log() if entry.action == "roll" and not entry.struck)
                correct = partial(strike_or_restore, campaign, oldest, cycle(["strike", "restore"]))
                times = race(rounds_for(entries) + 1, correct=correct, open=partial(open_campaign, path))
            compare(f"{game}, {entries:,}", times["correct"], times["open"], most=1.2)


class Rolling:
    """A loaded campaign in a fresh session."""

    def __init__(self, stack, game, entries):
        path, self.next_roll = played(game, entries)
        self.campaign = stack.enter_context(hardwon.open(path)).campaign(NAME)
        self.campaign.do("end-session")
        self.campaign.do("start-session")
        self.rolled = []

    def roll(self):
        self.rolled.append(self.campaign.do("roll", **self.next_roll()).entry)

    def strike(self):
        self.campaign.do("strike", entry=self.rolled.pop())


def recording():
    """Recording a roll durably, and striking it."""
    for game in GAMES:
        with ExitStack() as stack:
            small, large = Rolling(stack, game, SMALL), Rolling(stack, game, LARGE)
            rolls = race(160, small=small.roll, large=large.roll, peer=peer(SMALL).append)
            strikes = race(160, small=small.strike, large=large.strike)
        compare(f"{game}: a roll to eventsourcing", rolls["large"], rolls["peer"], most=3)
        compare(f"{game}: a roll, 100,000 to 1,000", rolls["large"], rolls["small"], most=1.2)
        compare(f"{game}: a strike, 100,000 to 1,000", strikes["large"], strikes["small"], most=1.2)


def python(*arguments):
    settings = {**os.environ, "PYTHONDONTWRITEBYTECODE": ""}  # as installed, with its bytecode kept
    command = [sys.executable, *map(str, arguments)]
    return subprocess.run(command, check=True, capture_output=True, text=True, env=settings).stdout


def starting():
    """The whole process of `hardwon sheet` at 6,000 entries, against importing click, pydantic and SQLAlchemy."""
    for game in GAMES:
        path, next_roll = played(game, USUAL)
        sheet = partial(python, "-m", "hardwon", "--db", path, "sheet", next_roll()["character"])
        imports = partial(python, "-c", "import click, pydantic, sqlalchemy")
        compare(game, *race(11, sheet=sheet, imports=imports).values(), most=1.5)


def peak_megabytes(path):
    """Of a process that opens a campaign and corrects its oldest roll. Linux only."""
    script = f"""
import pathlib, re, hardwon
hardwon.open({str(path)!r}).campaign({NAME!r}).preview("amend", entry=9, fields={{"practice": True}})
print(re.findall(r"VmHWM:\\s*(\\d+)", pathlib.Path("/proc/self/status").read_text())[0])"""
    return int(python("-c", script)) * 1024 / 1e6


def memory():
    """Peak memory of a whole process, and its growth for each entry late in the log against early."""
    for game in GAMES:
        small, middle, large = (peak_megabytes(played(game, entries)[0]) for entries in (SMALL, LARGE // 2, LARGE))
        report(f"{game}: at 100,000, to 150 MB", f"{large:.0f} MB", large / 150, most=1)
        early, late = (middle - small) / (LARGE // 2 - SMALL) * 1e6, (large - middle) / (LARGE // 2) * 1e6
        report(f"{game}: growth", f"{late:.0f} / {early:.0f} bytes", late / early, most=1.1)


PARTS = (
    opening,
    correcting,
    starting,
    memory,
    recording,
    roster,
    recapping,
    forecasting,
    importing,
    community_pages,
    watching,
)


def main():
    parts = {part.__name__: part for part in PARTS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=", ".join(parts))
    asked = parser.parse_args().parts or parts
    print(f"Python {platform.python_version()} on {platform.system()}, {platform.machine()}")
    with SCRATCH:
        for name in asked:
            print(f"\n{parts[name].__doc__}")
            parts[name]()


if __name__ == "__main__":
    main()
