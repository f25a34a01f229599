"""A folder of exports. Each file's name says whose it is and when it was made, so the folder needs no index."""

import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from hardwon.core.refusal import refusal
from hardwon.formats import export, files
from hardwon.formats.export import Export

# What thinning keeps of a campaign: its latest backups, and the last one of each latest day, week and month.
LATEST = 5
PERIODS = {"%Y-%m-%d": 7, "%G-%V": 8, "%Y-%m": 12}

_TIME = "%Y-%m-%dT%H%M%SZ"
_FILE_NAME = re.compile(
    r"(?P<name>.*)_(?P<at>\d{4}-\d\d-\d\dT\d{6}Z)_(?P<entries>\d+)_(?P<id>[0-9a-f]{32})(?P<final>_deleted)?\.jsonl"
)
_UNSAFE_IN_A_FILE_NAME = re.compile(r"[^\w '-]+")
_NAME_LETTERS = 40  # of up to 4 bytes each, where a file's name may have 255


@dataclass(frozen=True, order=True)
class Backup:
    at: datetime
    entries: int
    campaign_id: str
    name: str  # the campaign's, as far as a file's name can hold it
    is_final: bool  # made when the campaign was deleted, and never thinned
    path: Path


@dataclass(frozen=True)
class BackupFolder:
    path: Path
    is_chosen: bool = False  # by the owner: then it is never made, since its drive may just be unplugged

    def keep(self, exported: Export, is_final: bool = False) -> Path:
        if not self.is_chosen:
            with suppress(OSError):  # writing the file fails too, and says why
                self.path.mkdir(parents=True, exist_ok=True)
        if not self.path.is_dir():
            raise refusal("unavailable", f"The backups folder {self.path} is missing or can't be made.")
        name = _UNSAFE_IN_A_FILE_NAME.sub("-", exported.name)[:_NAME_LETTERS]
        stamp = f"{datetime.now(UTC):{_TIME}}_{len(exported.log)}_{exported.id}"
        path = self.path / f"{name}_{stamp}{'_deleted' if is_final else ''}.jsonl"
        with files.replacing(path) as file:
            export.write(file, exported)
        return path

    def backups(self, campaign_id: str = "") -> list[Backup]:
        """One campaign's backups, or all. The latest is first."""
        found = (_backup(path) for path in self.path.glob("*.jsonl") if campaign_id in path.name)
        return sorted((each for each in found if each and campaign_id in ("", each.campaign_id)), reverse=True)

    def thin(self, campaign_id: str) -> None:
        backups = [backup for backup in self.backups(campaign_id) if not backup.is_final]
        kept = set(backups[:LATEST])
        for period, most in PERIODS.items():
            last_of_each = {backup.at.strftime(period): backup for backup in reversed(backups)}
            kept.update(list(last_of_each.values())[-most:])
        for backup in set(backups) - kept:
            with suppress(OSError):  # a program that syncs the folder may hold it, and the next thinning tries again
                backup.path.unlink()


def _backup(path: Path) -> Backup | None:
    if parts := _FILE_NAME.fullmatch(path.name):
        with suppress(ValueError):
            at = datetime.fromisoformat(parts["at"])
            return Backup(at, int(parts["entries"]), parts["id"], parts["name"], bool(parts["final"]), path)
    return None
