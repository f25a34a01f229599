"""Automatic backups: each campaign's export, after a session's end and daily while it changes."""

import os
import tempfile
from dataclasses import dataclass
from datetime import timedelta
from pathlib import Path

from hardwon.core.actions.session_end import SessionEnded
from hardwon.core.names import fold
from hardwon.core.refusal import Refused, refusal
from hardwon.formats import files
from hardwon.formats.backup_folder import Backup, BackupFolder
from hardwon.ledger.admin import settings
from hardwon.ledger.clock import from_now
from hardwon.ledger.loaded import now
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.ledger.transfer import campaign_files
from hardwon.store import backups, maintenance

STALE_AFTER = timedelta(days=1)
_FOLDER = "backups-folder"
_FAULT = "backups-fault"  # of the ledger when the folder fails, and of a campaign that is damaged
_SYNCED_FOLDERS = ("Dropbox", "OneDrive", "Google Drive", "Nextcloud", "Library/Mobile Documents/com~apple~CloudDocs")


@dataclass(frozen=True)
class Status:
    folder: BackupFolder
    latest: str | None  # when the last backup was made
    faults: list[str]


@dataclass(frozen=True)
class CampaignBackups:
    id: str
    name: str
    original: CampaignRef | None  # None if this ledger no longer has it, or never did
    backups: list[Backup]  # the latest first


def folder(ledger: OpenLedger) -> BackupFolder:
    if chosen := settings.get(ledger, _FOLDER):
        return BackupFolder(Path(chosen), is_chosen=True)
    return BackupFolder(maintenance.home_folder(ledger.database) / "backups")


def status(ledger: OpenLedger) -> Status:
    with ledger.database.reading() as connection:
        latest = backups.latest(connection)
    faults = [settings.get(ledger, _FAULT), *settings.of_all(ledger, _FAULT).values()]
    return Status(folder(ledger), latest, [fault for fault in faults if fault])


def by_campaign(ledger: OpenLedger, name_or_id: str = "") -> list[CampaignBackups]:
    """What the folder holds of the campaigns whose name has this text in it, the latest backed up first."""
    originals = {campaign.id: campaign for campaign in ledger.campaigns()}
    found: dict[str, CampaignBackups] = {}
    for backup in folder(ledger).backups():
        original = originals.get(backup.campaign_id)
        first = CampaignBackups(backup.campaign_id, original.name if original else backup.name, original, [])
        found.setdefault(backup.campaign_id, first).backups.append(backup)
    return [each for each in found.values() if name_or_id == each.id or fold(name_or_id) in fold(each.name)]


def suggested_folders() -> list[Path]:
    """A place in each folder of this user's that a well-known program keeps in sync."""
    return [synced / "Hardwon" for name in _SYNCED_FOLDERS if (synced := Path.home() / name).is_dir()]


def choose_folder(ledger: OpenLedger, typed: str) -> None:
    """Keep backups in another folder from now on, or with no text in the usual one. Every campaign is then due."""
    typed = typed.strip().strip('"')  # as Windows' "Copy as path" gives it
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (pathlib's raises where there is no such user)
    if typed:
        _make_writable(path)
    settings.put(ledger, _FOLDER, str(path) if typed else None)
    settings.put(ledger, _FAULT, None)
    with ledger.database.writing() as connection:
        backups.forget_all(connection)


def due(ledger: OpenLedger, stale_after: timedelta = STALE_AFTER) -> list[CampaignRef]:
    with ledger.database.reading() as connection:
        return backups.due(connection, from_now(-stale_after), SessionEnded.verb)


def back_up(ledger: OpenLedger, campaigns: list[CampaignRef]) -> None:
    """Back these up and thin their older backups. What fails is told by `status`, and stays due."""
    if not campaigns:
        return
    target, fault = folder(ledger), None
    for campaign in campaigns:
        try:
            _back_up(ledger, campaign, target)
        except Refused as refused:
            if refused.reasons[0].code != "unknown":  # which is a campaign that has just been deleted
                fault = str(refused)
                break
    if fault != settings.get(ledger, _FAULT):
        settings.put(ledger, _FAULT, fault)


def restore(ledger: OpenLedger, file_name: str, name: str | None) -> CampaignRef:
    """Bring a backup in: as a copy under a name, or with None as the campaign that it was."""
    found = next((each for each in folder(ledger).backups() if each.path.name == file_name), None)
    if found is None:
        raise refusal("unknown", "That backup is no longer in the folder. Choose another.")
    with files.opened(found.path) as file:
        return campaign_files.read_export(ledger, file, file_name, name)


def _back_up(ledger: OpenLedger, campaign: CampaignRef, target: BackupFolder) -> None:
    with ledger.database.reading() as connection:
        exported = campaign_files.export_of(connection, campaign, replayed=False)
    target.keep(exported)
    fault = None
    if exported.rescue:  # and nothing is thinned, since the sound backups are the way back
        fault = f"{campaign.name} is damaged, and so is its latest backup. Restore an earlier one."
    else:
        target.thin(campaign.id)
    settings.put(ledger, _FAULT, fault, campaign)
    with ledger.database.writing() as connection:
        backups.note(connection, campaign, exported.log[-1].number, now())


def _make_writable(path: Path) -> None:
    if not path.is_absolute() or "\0" in str(path):
        raise refusal("invalid", f"Give the folder's whole path, such as {Path.home() / 'Documents' / 'Hardwon'}.")
    try:
        path.mkdir(exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except FileNotFoundError:
        raise refusal("invalid", f"There is no folder {path.parent}. Check its spelling.") from None
    except OSError as error:
        raise refusal("invalid", f"Backups can't be written to {path}: {error.strerror}.") from None
