"""Renaming, deleting, copying and rescuing campaigns, in both databases."""

import json
import shutil
from pathlib import Path

import pytest
from sqlalchemy import func, select

import hardwon
from hardwon.ledger.admin import backups, joining, people, settings
from hardwon.ledger.transfer.campaign_files import DamagedExport
from hardwon.store import schema
from tests.store.test_store import execute, faults, refused
from tests.table import Table

RELEASED = Path(__file__).parents[1] / "released" / "format-1"


@pytest.fixture
def other_process(t, where):
    with hardwon.open(where) as ledger:
        yield ledger


def header(path):
    return json.loads(path.read_bytes().splitlines()[0])


def test_a_renamed_campaign_keeps_its_id_and_invitations(t, other_process):
    token = people.invite(t._access, "Sam")
    other_process.create("Other", game="wanderstar")
    with refused("duplicate", "already in this ledger"):
        other_process.rename_campaign("Deep Six", "OTHER")
    assert other_process.rename_campaign("deep six", "The Long Dark").id == t.id
    assert [holder.campaign.name for holder in people.holders(t._access.ledger, [token])] == ["The Long Dark"]
    with refused("unknown", "no campaign"):
        other_process.campaign("Deep Six")


def test_a_campaign_in_hand_goes_by_its_new_name(t, other_process, tmp_path):
    theirs = other_process.campaign("Deep Six")
    other_process.rename_campaign("Deep Six", "The Long Dark")
    t.export(tmp_path / "kept.jsonl")
    other_process.delete_campaign(theirs)
    assert theirs.name == other_process.import_campaign(tmp_path / "kept.jsonl").name == "The Long Dark"


def test_a_deleted_campaign_leaves_only_its_export(t, other_process, tmp_path):
    ledger, campaign = t._access.ledger, t._access.campaign
    t.award("Mara", 1, key="tap")
    people.invite(t._access, "Sam")
    joining.set_link(t._access, on=True)
    joining.ask(ledger, campaign, "Kim", "a phone")
    settings.put(ledger, "colour", "red", campaign)
    backups.back_up(ledger, [campaign])
    sheets = t.sheets()
    kept = other_process.delete_campaign("Deep Six")
    assert kept.parent == tmp_path / "backups"
    with ledger.database.reading() as connection:
        counts = {
            name: connection.scalar(select(func.count()).select_from(table))
            for name, table in schema.metadata.tables.items()
        }
    assert [name for name, count in counts.items() if count] == ["deleted_campaigns"]
    assert other_process.import_campaign(kept).sheets() == sheets


def test_a_deleted_campaign_does_not_live_on_in_another_process(t, other_process):
    other_process.delete_campaign("Deep Six")
    successor = Table(other_process.create("Deep Six", game="wanderstar"))
    successor.veteran("Jun", 3)
    assert successor._access.campaign.row != t._access.campaign.row
    for attempt in (t.sheets, lambda: t.award("Jun", 1)):
        with refused("unknown", "has been deleted"):
            attempt()
    t._access.ledger.forget_deleted()
    assert (len(t._access.ledger._loaded), successor.balance("Jun")) == (0, 3)


def test_nothing_is_deleted_if_its_export_cannot_be_kept(t, other_process, tmp_path):
    (tmp_path / "backups").write_text("A file is in the folder's place.")
    with refused("unavailable", "backups folder"):
        other_process.delete_campaign("Deep Six")
    assert t.balance("Mara") == 10


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET fact = replace(fact, '10', '70') WHERE number = 2",
        "UPDATE entries SET fact = '{\"charac' WHERE number = 2",
        "DELETE FROM entries WHERE number = 2",
    ],
)
def test_a_rescue_carries_its_damage(t, where, other_process, tmp_path, damage):
    t.award("Mara", 1)
    execute(where, damage)
    with pytest.warns(DamagedExport, match="Entry 2"):
        t.export(tmp_path / "rescue.jsonl")
    assert header(tmp_path / "rescue.jsonl")["rescue"]["damaged"] == [2]
    other_process.import_campaign(tmp_path / "rescue.jsonl", name="Rescued")
    found = faults(where)
    assert found["Rescued"] == found["Deep Six"] != []


def test_a_fact_that_is_no_longer_text_is_rescued_too(ledger, ledger_path, tmp_path):
    ledger.create("Deep Six", game="wanderstar").do("add", character="Mara")
    execute(ledger_path, "UPDATE entries SET fact = replace(fact, 'Mara', CAST(x'4dff7261' AS TEXT)) WHERE number = 2")
    kept = ledger.delete_campaign("Deep Six")
    assert header(kept)["rescue"]["damaged"] == [2]
    assert ledger.import_campaign(kept).sheets()[0].name == "M\ufffdra"


def test_an_export_is_in_the_first_format_only_while_it_holds_nothing_newer(tmp_path):
    out = tmp_path / "out.jsonl"
    with hardwon.open(shutil.copy(RELEASED / "ledger.sqlite", tmp_path)) as ledger:
        ledger.campaign("wanderstar").export(out)
        assert out.read_bytes() == (RELEASED / "wanderstar.jsonl").read_bytes()
        copy = ledger.import_campaign(out, name="Copy")
        copy.export(out)
        assert header(out)["version"] == 1
        copy.do("add", character="Newcomer")
        copy.export(out)
        assert header(out)["version"] == 2


def test_an_export_never_replaces_the_ledger_under_another_name(ledger, ledger_path, tmp_path):
    (tmp_path / "Other name.db").hardlink_to(ledger_path)  # one file, as Ledger.db is where names ignore case
    with refused("invalid", "is the ledger itself"):
        ledger.create("Deep Six", game="wanderstar").export(tmp_path / "Other name.db")
