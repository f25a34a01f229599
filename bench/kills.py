"""Kill a writer at random moments, and see that no acknowledged entry is lost and none is half there.

python -m bench.kills [--kills 200]
"""

import argparse
import multiprocessing
import tempfile
import time
from pathlib import Path
from random import Random

import hardwon
from hardwon.ledger.transfer import integrity
from hardwon.store import rows
from tests.postgres import Postgres, programs


def write_until_killed(where, life, acknowledgements):
    with hardwon.open(where) as ledger:
        campaign = ledger.campaign("Kills")
        for turn in range(100_000):
            key = f"{life}.{turn}"
            acknowledgements.send((campaign.do("award", amount=1, reason=key, key=key).entry, key))


def one_life(context, where, life, rng):
    """The entries that a writer acknowledged before it was killed."""
    ours, theirs = context.Pipe(duplex=False)
    writer = context.Process(target=write_until_killed, args=(where, life, theirs))
    writer.start()
    theirs.close()
    acknowledged = [ours.recv()]
    time.sleep(rng.uniform(0, 0.03))
    writer.kill()
    writer.join()
    try:
        while True:
            acknowledged.append(ours.recv())
    except EOFError:
        return acknowledged


def run(where, kills, seed=1):
    with hardwon.open(where) as ledger:
        ledger.create("Kills", game="wanderstar").do("add", character="Mara", opening={"balance": 0})
    context, rng = multiprocessing.get_context("forkserver"), Random(seed)
    context.set_forkserver_preload(["hardwon.ledger.ledger", "hardwon.games.wanderstar", "psycopg"])
    acknowledged = [entry for life in range(kills) for entry in one_life(context, where, life, rng)]
    with hardwon.open(where) as ledger:
        campaign = ledger.campaign("Kills")
        row = campaign._access.campaign
        with ledger._ledger.database.reading() as connection:
            stored = {entry.number: entry.key for entry in rows.whole_log(connection, row) if entry.key}
            with_receipts = rows.notices(connection, row, 1, 2**31 - 1)
        return {
            "acknowledged": len(acknowledged),
            "lost": sum(stored.get(number) != key for number, key in acknowledged),
            "half there": len(stored.keys() ^ with_receipts.keys()) + abs(campaign.sheet("Mara").balance - len(stored)),
            "faults": sum(len(verdict.faults) for verdict in integrity.check(ledger._ledger)),
            "recorded, but killed before saying so": len(stored) - len(acknowledged),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    kills = parser.parse_args().kills
    with tempfile.TemporaryDirectory() as folder:
        results = {"SQLite": run(str(Path(folder) / "kills.db"), kills)}
    if programs():
        with Postgres() as postgres:
            results["PostgreSQL"] = run(postgres.new_database(), kills)
    else:
        print("PostgreSQL is not installed, and was left out.")
    for database, counts in results.items():
        print(f"{database}, {kills} kills:", ", ".join(f"{count:,} {what}" for what, count in counts.items()))
    raise SystemExit(any(counts["lost"] or counts["half there"] or counts["faults"] for counts in results.values()))


if __name__ == "__main__":
    main()
