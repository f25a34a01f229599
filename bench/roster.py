"""Campaigns with thousands of characters, against small ones."""

import tempfile
from functools import partial
from pathlib import Path

import hardwon
from bench import campaigns
from bench.campaigns import NAME
from bench.timing import compare, race, race_in_turn
from hardwon.ledger.batch import batch
from hardwon.ledger.views.recap import recap

SIX = [f"Hero {number}" for number in range(6)]


def crowded(folder, characters, game="wanderstar"):
    path = Path(folder, f"{game}-{characters}.db")
    with hardwon.open(path) as ledger, batch(ledger.create(NAME, game)._access) as written:
        for number in range(characters):
            written.add("add", {"character": f"Hero {number}", "opening": {"balance": 0}})
    return path


def open_campaign(path):
    with hardwon.open(path) as ledger:
        ledger.campaign(NAME).sheet(SIX[0])


def read_recap(campaign, end):
    with campaign._access.reading() as history:
        recap(history, end)


def roster():
    """A large roster against a small one: opening it, and a session of six."""
    with tempfile.TemporaryDirectory() as folder:
        large, small = (partial(open_campaign, crowded(folder, size)) for size in (5_000, 500))
        compare("opening 5,000 characters to 500", *race(11, large=large, small=small).values(), most=12)
        for game in campaigns.GAMES:
            with hardwon.open(crowded(folder, 3_000, game)) as many, hardwon.open(crowded(folder, 6, game)) as few:
                sessions(game, many.campaign(NAME), few.campaign(NAME))


def sessions(game, many, few):
    for table in ("main", "North"):
        starts, ends = (
            {name: partial(each.do, verb, table=table, **fields) for name, each in (("many", many), ("few", few))}
            for verb, fields in (("start-session", {"present": SIX}), ("end-session", {}))
        )
        for what, times in zip(("start", "end"), race_in_turn(41, starts, ends), strict=True):
            compare(f"{game}: {what} at {table}, 3,000 to 6", times["many"], times["few"], most=2)


def recapping():
    """A roll that has to wait for the whole of an old recap, at 100,000 entries, against the roll alone."""
    with tempfile.TemporaryDirectory() as folder:
        next_roll = campaigns.make(path := Path(folder, "long.db"), "wanderstar", 100_000).roll
        with hardwon.open(path) as ledger:
            campaign = ledger.campaign(NAME)
            ends = [session.end for session in campaign.sessions()]

            def roll():
                campaign.do("roll", **next_roll())

            def wait_and_roll():
                read_recap(campaign, ends[len(ends) // 2])
                roll()

            compare("wanderstar", *race(101, waiting=wait_and_roll, alone=roll).values(), most=2)
