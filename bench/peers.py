"""What Hardwon is measured against: bare SQLite, and the `eventsourcing` library."""

import json
import sqlite3
from contextlib import closing

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event


def bare_select(path):
    with closing(sqlite3.connect(path)) as connection:
        found = connection.execute("SELECT number, type, fact FROM entries WHERE campaign = 1 ORDER BY number")
        for _, _, fact in found:
            json.loads(fact)


class Tally(Aggregate):
    """The least that a roll could do: it counts failures."""

    def __init__(self):
        self.failures = {}

    @event("Rolled")
    def roll(self, character, trait, outcome):
        if outcome == "failure":
            self.failures[character, trait] = self.failures.get((character, trait), 0) + 1


class EventSourcing:
    """One aggregate in SQLite, which by default has a write-ahead log and synchronous FULL, as a ledger does."""

    def __init__(self, path, events):
        self.app = Application({"PERSISTENCE_MODULE": "eventsourcing.sqlite", "SQLITE_DBNAME": str(path)})
        self.tally = Tally()
        for number in range(events - 1):
            self.tally.roll(f"id-{number % 6}", "piloting", "failure" if number % 2 else "success")
        self.app.save(self.tally)

    def rebuild(self):
        return self.app.repository.get(self.tally.id)

    def append(self):
        self.tally.roll("id-1", "piloting", "failure")
        self.app.save(self.tally)
