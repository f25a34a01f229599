"""A database, and the campaigns of it that are in memory."""

import threading
import uuid
from collections import OrderedDict
from contextlib import AbstractContextManager
from dataclasses import dataclass
from random import Random, SystemRandom

from sqlalchemy import Connection

from hardwon.core.fields import Model, Name, check_size, read
from hardwon.core.history import History
from hardwon.core.names import fold, unknown
from hardwon.core.refusal import refusal
from hardwon.core.state import AnyState
from hardwon.formats.files import FilePath
from hardwon.ledger.book import Book
from hardwon.store import rows
from hardwon.store.rows import CampaignRow, EntryRow
from hardwon.store.upkeep import open_ledger

# What stays in memory. Past either, the campaigns that were used longest ago are dropped.
MOST_BOOKS = 1_000
MOST_ENTRIES = 2_000_000


class _Named(Model):
    name: Name


def checked_name(name: object) -> str:
    check_size(name)
    return read(_Named, {"name": name}).name


class Shelf:
    def __init__(self, where: FilePath) -> None:
        self.database = open_ledger(where)
        self.luck: Random = SystemRandom()
        self._books: OrderedDict[int, Book] = OrderedDict()
        self._mutex = threading.Lock()

    def book(self, campaign: CampaignRow) -> Book:
        with self._mutex:
            if campaign.row not in self._books:
                self._make_room()
                self._books[campaign.row] = Book(self.database, campaign)
            self._books.move_to_end(campaign.row)
            return self._books[campaign.row]

    def _make_room(self) -> None:
        entries = sum(book.size for book in self._books.values())
        while len(self._books) >= MOST_BOOKS or (self._books and entries > MOST_ENTRIES):
            entries -= self._books.popitem(last=False)[1].size

    def campaigns(self) -> list[CampaignRow]:
        with self.database.reading() as connection:
            return rows.all_campaigns(connection)

    def find(self, name_or_id: str) -> CampaignRow:
        with self.database.reading() as connection:
            if campaign := rows.find_campaign(connection, checked_name(name_or_id)):
                return campaign
        raise unknown("campaign", name_or_id, (campaign.name for campaign in self.campaigns()))

    def add(self, name: str, game: str, log: list[EntryRow], campaign_id: str | None = None) -> CampaignRow:
        with self.database.writing() as connection:
            campaign = rows.add_campaign(connection, campaign_id or uuid.uuid4().hex, checked_name(name), game)
            rows.append(connection, campaign, log)
        return campaign


@dataclass(frozen=True)
class Person:
    """Who acts or looks. The ledger's owner has no name."""

    name: str | None = None
    gm: bool = True

    def is_gm(self, state: AnyState) -> bool:
        return self.gm or state.rules.gm_less

    def sees_marks(self, state: AnyState) -> bool:
        return not state.game.hides_marks or self.is_gm(state)

    def is_called(self, name: str | None) -> bool:
        return fold(name or "") == fold(self.name or "")


@dataclass(frozen=True)
class Access:
    """One person's way into one campaign."""

    shelf: Shelf
    campaign: CampaignRow
    person: Person = Person()

    def only_gm(self, doing: str) -> None:
        """Refuse a player. A GM passes without a replay, so that even a damaged campaign can be exported."""
        if not self.person.gm:
            with self.reading() as history:
                if not self.person.is_gm(history.state):
                    raise refusal("not-allowed", f"Only the GM may {doing}.")

    def reading(self) -> AbstractContextManager[History]:
        return self.shelf.book(self.campaign).reading()

    def consulting(self) -> AbstractContextManager[tuple[History, Connection]]:
        return self.shelf.book(self.campaign).consulting()

    def writing(self) -> AbstractContextManager[tuple[History, Connection]]:
        return self.shelf.book(self.campaign).writing()
