"""An open database, with a cache of the campaigns that were used lately."""

import threading
import uuid
from collections import OrderedDict
from random import Random, SystemRandom

from hardwon.core.fields import checked_name
from hardwon.core.names import unknown
from hardwon.formats.files import FilePath
from hardwon.ledger.loaded import LoadedCampaign
from hardwon.store import rows
from hardwon.store.maintenance import open_database
from hardwon.store.rows import CampaignRow, EntryRow

# What stays in memory. Past either, the campaigns that were used longest ago are dropped.
MOST_CAMPAIGNS = 1_000
MOST_ENTRIES = 2_000_000


class OpenLedger:
    def __init__(self, where: FilePath) -> None:
        self.database = open_database(where)
        self.rng: Random = SystemRandom()
        self._loaded: OrderedDict[int, LoadedCampaign] = OrderedDict()
        self._mutex = threading.Lock()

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
