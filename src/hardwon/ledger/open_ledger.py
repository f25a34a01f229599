"""An open database, with a cache of the campaigns that were used lately."""

import threading
import uuid
from collections import OrderedDict
from collections.abc import Iterable
from random import Random, SystemRandom
from typing import TypeAlias

from hardwon.core.fields import checked_name
from hardwon.core.names import listing, unknown
from hardwon.core.refusal import refusal
from hardwon.formats.files import FilePath
from hardwon.ledger.loaded import LoadedCampaign
from hardwon.store import campaigns, rows
from hardwon.store.maintenance import back_up, open_database
from hardwon.store.rows import CampaignRow, StoredLog

CampaignRef: TypeAlias = CampaignRow  # a campaign's `id`, `name` and `game`, as the doors know it

# What stays in memory. Past either, the campaigns that were used longest ago are dropped.
MOST_CAMPAIGNS = 1_000
MOST_ENTRIES = 2_000_000


class OpenLedger:
    def __init__(self, where: FilePath) -> None:
        self.database = open_database(where)
        self.rng: Random = SystemRandom()
        self._loaded: OrderedDict[int, LoadedCampaign] = OrderedDict()
        self.new_names: dict[str, str] = {}  # by campaign id, for the handles that were given out before a renaming
        self._mutex = threading.Lock()

    @property
    def label(self) -> str:
        """Where the ledger is, for a message. It holds no password."""
        return self.database.label

    @property
    def is_safe_to_share(self) -> bool:
        """Whether several processes may write at once, as only an old SQLite keeps them from doing safely."""
        return not self.database.has_wal_reset_bug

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

    def forget_deleted(self) -> None:
        """Drop from memory the campaigns that this or any other process has deleted."""
        with self._mutex:
            cached = list(self._loaded)
        with self.database.reading() as connection:
            deleted = campaigns.deleted(connection, cached)
        with self._mutex:
            for row in deleted:
                self._loaded.pop(row, None)

    def campaigns(self) -> list[CampaignRef]:
        with self.database.reading() as connection:
            return campaigns.everything(connection)

    def find(self, name_or_id: str) -> CampaignRef:
        with self.database.reading() as connection:
            found = campaigns.named(connection, checked_name(name_or_id))
        if not found:
            raise unknown("campaign", name_or_id, (campaign.name for campaign in self.campaigns()))
        if len(found) > 1:
            ids = listing((campaign.id for campaign in found[:10]), "or")
            raise refusal("invalid", f"{len(found):,} visitors' campaigns are called {name_or_id}. Give an id: {ids}.")
        return found[0]

    def add(
        self,
        name: str,
        game: str,
        stored: StoredLog,
        *,
        campaign_id: str | None = None,
        most_entries: int | None = None,
        is_first_format: bool = False,
    ) -> CampaignRef:
        wanted = CampaignRow(0, campaign_id or uuid.uuid4().hex, checked_name(name), game, most_entries)
        with self.database.writing() as connection:
            campaign = campaigns.add(connection, wanted)
            rows.append(connection, campaign, stored.log, stored.wrong_checksums)
            if is_first_format:
                campaigns.change(connection, campaign, first_format_entries=len(stored.log))
        return campaign
