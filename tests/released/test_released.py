"""What users stored with any release opens, whole."""

import json
import shutil
from pathlib import Path

import pytest

import hardwon
from hardwon import games
from hardwon.ledger.admin import people
from hardwon.ledger.transfer import integrity
from tests.released.record import entry_types, figures

HERE = Path(__file__).parent
EXPORTS = sorted(HERE.glob("*/*.jsonl"))
each_export = pytest.mark.parametrize("export", EXPORTS, ids=lambda export: f"{export.parent.name}/{export.stem}")


def without_gains(now, then):
    """Results may gain fields, so only those that were there are compared. A sheet gains no traits."""
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [without_gains(*pair) for pair in zip(now, then, strict=True)]
    if isinstance(now, dict) and isinstance(then, dict):
        assert list(now.get("traits", ())) == list(then.get("traits", ()))
        return {key: without_gains(now[key], then[key]) for key in then if key in now}
    return now


def expected(export):
    then = json.loads(export.with_suffix(".json").read_text(encoding="utf-8"))
    return then.pop("token"), then


@each_export
def test_a_released_ledger_opens_with_its_sheets_and_invitations(export, tmp_path):
    token, then = expected(export)
    with hardwon.open(shutil.copy(export.with_name("ledger.sqlite"), tmp_path)) as ledger:
        assert without_gains(figures(ledger.campaign(export.stem)), then) == then
        [holder] = people.holders(ledger._ledger, [token])
        assert (holder.person.name, holder.person.gm, holder.campaign.name) == ("Sam", False, export.stem)


@each_export
def test_a_released_export_comes_in_with_its_sheets(export, ledger):
    _, then = expected(export)
    assert without_gains(figures(ledger.import_campaign(export)), then) == then


@pytest.mark.parametrize("stored", sorted(HERE.glob("*/ledger.sqlite")), ids=lambda stored: stored.parent.name)
def test_a_released_ledger_passes_its_check(stored, tmp_path):
    with hardwon.open(shutil.copy(stored, tmp_path)) as ledger:
        assert [fault for verdict in integrity.check(ledger._ledger) for fault in verdict.faults] == []


@pytest.mark.parametrize("name", games.names())
def test_every_type_of_entry_has_been_recorded(name):
    lines = [line for export in EXPORTS if export.stem == name for line in export.read_bytes().splitlines()]
    recorded = {(row.get("type"), row.get("version")) for row in map(json.loads, lines)}
    rulebook = games.defaults(name)
    assert {(verb, rulebook.game.facts[verb].version) for verb in entry_types(rulebook)} <= recorded
