"""What open pages add to the cost of a roll."""

import asyncio
import tempfile
from collections import Counter
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from random import Random

from bench.pages import PATIENCE_SECONDS, Page
from bench.served import Seat, cpu_seconds, seat_campaign, serving
from bench.timing import compare
from hardwon.ledger.open_ledger import OpenLedger

ROLLS = 40
BETWEEN_ROLLS_SECONDS = 0.25  # the same with and without pages, since a processor that has idled is slower


def watching() -> None:
    """The server's CPU for a roll with 30 pages open, against the roll alone. Linux only."""
    with tempfile.TemporaryDirectory() as scratch:
        db = str(Path(scratch, "pages.db"))
        with closing(OpenLedger(db)) as ledger:
            nights = {
                "five tables of a GM and 5": seat_campaign(ledger, players=5, tables=5),
                "one table of a GM and 29": seat_campaign(ledger, players=29),
                "five tables, all on the party screen": [
                    replace(seat, watches_party=bool(seat.character))
                    for seat in seat_campaign(ledger, players=5, tables=5)
                ],
            }
        with serving(db, workers=1) as (port, process):
            for night, seats in nights.items():
                alone, watched = (asyncio.run(_cost(port, process, seats, is_open)) for is_open in (False, True))
                compare(night, watched, alone, most=12)


async def _cost(port: int, process: int, seats: list[Seat], is_open: bool) -> float:
    """Milliseconds of the server's CPU for each roll, until every open page shows it."""
    errors: Counter[str] = Counter()
    rng, pages = Random(1), [Page(port, seat, errors) for seat in seats]
    players, watchers = [page for page in pages if page.seat.character], pages if is_open else []
    listening = [await page.open() for page in watchers]
    readings = []
    for rolls in range(1, ROLLS + 2):  # the first warms the server up
        await rng.choice(players).tap(rng)
        await asyncio.sleep(BETWEEN_ROLLS_SECONDS)
        async with asyncio.timeout(PATIENCE_SECONDS):
            while any(len(page.shown) < rolls for page in watchers):
                await asyncio.sleep(0.02)
        readings.append(cpu_seconds(process) * 1000)
    for task in listening:
        task.cancel()
    for page in pages:
        page.close()
    assert not errors, errors
    return (readings[-1] - readings[0]) / ROLLS
