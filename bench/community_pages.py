"""The party and log pages of a large community, against those of a small one."""

import tempfile
from functools import partial
from pathlib import Path

import httpx

from bench.load import serving
from bench.timing import compare, race, report
from hardwon.ledger import recording
from hardwon.ledger.access import Access, Person
from hardwon.ledger.admin import people
from hardwon.ledger.batch import batch
from hardwon.ledger.ledger import Ledger
from hardwon.ledger.open_ledger import OpenLedger

SMALL, LARGE = 70, 3_000
SEATS = 6
TARGET = 1.5
# Void Pirates has a figure that adds up the whole crew.
ROLLS = {"wanderstar": {"trait": "Piloting"}, "void-pirates": {"tn": 18}}


def community(ledger, game, size):
    """Robin runs one of three tables, where Player 0 plays. Alex is a GM with no table."""
    campaign = ledger.find(Ledger(ledger).create(f"{game} {size}", game=game).id)
    owner = Access(ledger, campaign)
    with batch(owner) as adding:
        for number in range(size):
            fields = {"character": f"Character {number}", "player": f"Player {number * 4 // 7}"}
            adding.add("add", {**fields, "opening": {"balance": 5}})
    for table, gm in enumerate(("Robin", "Dana", "Lee")):
        access = Access(ledger, campaign, Person(gm))
        present = [f"Character {table * SEATS + seat}" for seat in range(SEATS)]
        recording.do(access, "start-session", {"table": f"Table {table}", "present": present})
        for character in present * 5:
            recording.do(access, "roll", {"character": character, **ROLLS[game], "outcome": "success"})
    viewers = {"a GM at a table": ("Robin", True), "a GM at none": ("Alex", True), "a player": ("Player 0", False)}
    return campaign.id, {viewer: people.invite(owner, *person) for viewer, person in viewers.items()}


def fetch(client, address, token):
    response = client.get(address, headers={"Authorization": f"Bearer {token}", "Accept-Encoding": "identity"})
    response.raise_for_status()
    return len(response.content)


def measure(client, game, sizes):
    for page in ("party", "log"):
        for viewer in sizes[SMALL][1]:
            jobs = {
                str(size): partial(fetch, client, f"/c/{campaign}/{page}", tokens[viewer])
                for size, (campaign, tokens) in sizes.items()
            }
            large, small = (job() for job in jobs.values())
            report(f"{game}: {page}, {viewer}", f"{large:,} / {small:,} bytes", large / small, most=TARGET)
            compare(f"{game}: {page}, {viewer}", *race(31, **jobs).values(), most=TARGET)


def community_pages():
    """The party and log pages at 3,000 characters, to the same at 70."""
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "ledger.db"))
        ledger = OpenLedger(path)
        with ledger.database:
            made = {game: {size: community(ledger, game, size) for size in (LARGE, SMALL)} for game in ROLLS}
        with (
            serving(path, 1) as (port, _),
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False) as client,
        ):
            for game, sizes in made.items():
                measure(client, game, sizes)
