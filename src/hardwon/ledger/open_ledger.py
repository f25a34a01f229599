"""An open database, with a cache of the campaigns that were used lately."""

import threading
import uuid
from collections import OrderedDict
from collections.abc import Iterable
from random import Random, SystemRandom
from typing import TypeAlias

from hardwon.core.fields import checked_name
from hardwon.core.names import unknown
from hardwon.formats.files import FilePath
from hardwon.ledger.loaded import LoadedCampaign
from hardwon.store import rows
from hardwon.store.maintenance import back_up, open_database
from hardwon.store.rows import CampaignRow, EntryRow

CampaignRef: TypeAlias = CampaignRow  # a campaign's `id`, `name` and `game`, as the doors know it

# What stays in memory. Past either, the campaigns that were used longest ago are dropped.
MOST_CAMPAIGNS = 1_000
MOST_ENTRIES = 2_000_000


class OpenLedger:
    def __init__(self, where: FilePath) -> None:
        self.database = open_database(where)
        self.rng: Random = SystemRandom()
        self._loaded: OrderedDict[int, LoadedCampaign] = OrderedDict()
        self._mutex = threading.Lock()

    @property
    def label(self) -> str:
        """Where the ledger is, for a message. It holds no password."""
        return self.database.label

    def close(self) -> None:
        self.database.close()

    def ping(self) -> None:
        """Refuse unless the database can be reached."""
        with self.database.reading():
            pass

    def refuse_own_file(self, path: FilePath) -> None:
        """Keep another file from being written over the ledger."""
        self.database.refuse_own_file(path)

    def copy_to(self, where: FilePath) -> str:
        """Copy the whole ledger into a new file or an empty database, and give the copy's label."""
        return back_up(self.database, where)

    def latest_entries(self, campaigns: Iterable[CampaignRef]) -> dict[int, int]:
        """Each campaign's `row`, and the number of its latest entry. It replays nothing."""
        with self.database.reading() as connection:
            return rows.latest_entries(connection, campaigns)

    def loaded(self, campaign: CampaignRow) -> LoadedCampaign:
        with self._mutex:
            if campaign.row not in self._loaded:
                self._make_room()
                self._loaded[campaign.row] = LoadedCampaign(self.database, campaign)
            self._loaded.move_to_end(campaign.row)
            return self._loaded[campaign.row]

    def _make_room(self) -> None:
        entries = sum(loaded.size for loaded in self._loaded.values())
        while len(self._loaded) >= MOST_CAMPAIGNS or (self._loaded and entries > MOST_ENTRIES):
            entries -= self._loaded.popitem(last=False)[1].size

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
