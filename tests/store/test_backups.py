"""Automatic backups."""

from datetime import UTC, datetime, timedelta

import pytest

from hardwon.formats.backup_folder import BackupFolder
from hardwon.ledger import samples
from hardwon.ledger.access import Access
from hardwon.ledger.admin import backups
from hardwon.ledger.campaign import Campaign
from tests.store.test_store import execute, refused


@pytest.fixture
def sweep(t):
    """Makes the backups that are due, and gives how many entries each backup in the folder holds."""

    def sweep():
        backups.back_up(t._access.ledger, backups.due(t._access.ledger))
        return [backup.entries for backup in backups.folder(t._access.ledger).backups()]

    return sweep


def test_a_backup_follows_each_sessions_end_and_each_day_of_changes(t, where, sweep):
    assert sweep() == [2]
    t.start()
    assert sweep() == [2]
    t.do("end-session")
    assert sweep() == sweep() == [4, 2]
    execute(where, "UPDATE backups SET at = '2020-01-01T00:00:00Z'")
    assert sweep() == [4, 2]
    t.award("Mara", 1)
    assert sweep() == [5, 4, 2]


def test_an_untouched_sample_is_not_backed_up(ledger):
    access = samples.play(ledger._ledger, "wanderstar").access
    assert backups.due(ledger._ledger) == []
    Campaign(access).do("add", character="Newcomer")
    assert backups.due(ledger._ledger) == [access.campaign]


def test_a_backup_is_restored_beside_its_original(t, sweep):
    sweep()
    t.award("Mara", 5)
    [backup] = backups.folder(t._access.ledger).backups()
    copy = Campaign(Access(t._access.ledger, backups.restore(t._access.ledger, backup.path.name, "Last week")))
    assert (copy.sheet("Mara").balance, t.balance("Mara")) == (10, 15)
    with refused("unknown", "no longer in the folder"):
        backups.restore(t._access.ledger, "../store.db", "Elsewhere")


def test_a_folder_that_has_gone_is_reported_until_it_is_back(t, sweep, tmp_path):
    ledger, drive = t._access.ledger, tmp_path / "USB drive"
    with refused("invalid", "There is no folder"):
        backups.choose_folder(ledger, str(drive / "Hardwon"))
    with refused("invalid", "whole path"):
        backups.choose_folder(ledger, "Hardwon")
    backups.choose_folder(ledger, f'"{drive}"')
    drive.rmdir()
    assert (sweep(), drive.exists(), backups.status(ledger).latest) == ([], False, None)
    assert "USB drive is missing" in backups.status(ledger).faults[0]
    drive.mkdir()
    assert (sweep(), backups.status(ledger).faults) == ([2], [])


def test_a_damaged_campaigns_backups_thin_out_no_sound_one(t, where, sweep, monkeypatch):
    sweep()
    monkeypatch.setattr("hardwon.formats.backup_folder.LATEST", 1)
    execute(where, "UPDATE entries SET fact = replace(fact, '10', '70') WHERE number = 2")
    t.start()
    t.do("end-session")
    assert sweep() == [4, 2]
    assert "Deep Six is damaged" in backups.status(t._access.ledger).faults[0]


def test_thinning_keeps_days_weeks_and_months_and_touches_nothing_else(tmp_path):
    latest, ours = datetime(2026, 12, 31, 22, tzinfo=UTC), "a" * 32
    for age in range(0, 500 * 24, 12):
        (tmp_path / f"Deep_Six_{latest - timedelta(hours=age):%Y-%m-%dT%H%M%SZ}_9_{ours}.jsonl").touch()
    others = [
        "notes.jsonl",
        f"Old_2020-01-01T000000Z_9_{ours}_deleted.jsonl",
        f"B_2020-01-01T000000Z_9_{'b' * 32}.jsonl",
    ]
    for name in others:
        (tmp_path / name).touch()
    folder = BackupFolder(tmp_path)
    folder.thin(ours)
    kept = " ".join(f"{backup.at:%m-%d}" for backup in folder.backups(ours) if not backup.is_final)
    assert kept == (
        "12-31 12-31 12-30 12-30 12-29 12-28 12-27 12-26 12-25 12-20 12-13 12-06 11-30 11-29 11-22 11-15 "
        "10-31 09-30 08-31 07-31 06-30 05-31 04-30 03-31 02-28 01-31"
    )
    assert all((tmp_path / name).exists() for name in others)
