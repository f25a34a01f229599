"""The owner renames, deletes, copies, backs up and restores campaigns."""

import json

import pytest
from click.testing import CliRunner

from hardwon.cli.program import program
from hardwon.web import housekeeping
from tests.store.test_store import execute
from tests.table import Table
from tests.web.feeds import listening
from tests.web.pages.reader import arrive


@pytest.fixture
def table(ledger):
    table = Table(ledger.create("Deep Six", "wanderstar"))
    table.veteran("Mara", 12, player="Sam")
    return table


def names(ledger):
    return [campaign.name for campaign in ledger.campaigns()]


def test_a_renamed_campaign_keeps_its_links(server, ledger, table, home):
    ledger.create("Taken", "wanderstar")
    link, settings = server.link(table, "Sam"), home.follow("Settings of Deep Six")
    assert "already in this ledger" in settings.press("Rename", name="taken").alert
    settings.press("Rename", name="The Long Dark")
    assert "The Long Dark" in arrive(server.client(), link).html


def test_a_deleted_campaign_can_be_restored(server, ledger, table, home):
    link = server.link(table, "Sam")
    deleted = home.follow("Settings of Deep Six").press("Yes, delete Deep Six")
    assert (names(ledger), server.client().get(link).status_code) == ([], 401)
    deleted.follow("restore it").press("Restore Deep Six")
    assert ledger.campaign(table.id).sheet("Mara").balance == 12


def test_deleting_a_campaign_ends_its_feeds_and_no_others(server, ledger, table, new_table):
    other = new_table("wanderstar")
    with listening(server.api(table, "Sam")) as doomed, listening(server.api(other, "Kim")) as kept:
        ledger.delete_campaign(table.id)
        other.start()
        assert next(kept)["action"] == "start-session"
        assert list(doomed) == []


def test_an_export_is_imported_beside_its_original(ledger, table, home):
    file = ("deep.jsonl", home.client.get(f"/c/{table.id}/export.jsonl").content)
    refused = home.press("Import", file=file)
    assert "Give this one another name" in refused.alert
    refused.press("Import", file=file, name="Deep Six again")
    assert names(ledger) == ["Deep Six", "Deep Six again"]


def test_the_sample_button_never_opens_a_real_campaign(ledger, table, home):
    assert table.id not in home.press("Wanderstar").url.path
    assert home.press("Wanderstar").url == home.press("Wanderstar").url
    assert names(ledger) == ["Deep Six", "Deep Six (sample)"]


@pytest.mark.filterwarnings("ignore:.*is damaged")
def test_a_damaged_campaign_is_rescued_from_its_settings(ledger_path, table, home):
    execute(ledger_path, "UPDATE entries SET fact = '{' WHERE number = 2")
    settings = home.follow("Settings of Deep Six")
    assert "Entry 2" in settings.alert
    export = home.client.get(f"/c/{table.id}/export.jsonl")
    assert "damaged" in export.headers["Content-Disposition"]
    assert json.loads(export.text.splitlines()[0])["rescue"]["damaged"] == [2]


def test_backups_go_to_the_chosen_folder_and_come_back_beside_the_original(server, ledger, table, home, tmp_path):
    page = home.follow("Backups")
    assert "None has been made yet" in page.text
    assert "whole path" in page.press("Use it", folder="Dropbox").alert
    assert "The last was made on" in page.press("Use it", folder=str(tmp_path / "Dropbox")).text
    table.start()
    table.award("Mara", 5)
    table.do("end-session")
    housekeeping.one_round(server.ledger)
    page = page.open("/backups")
    earlier, later = sorted((tmp_path / "Dropbox").iterdir())
    assert page.values("backup") == [later.name]
    page.press("Restore Deep Six", backup=earlier.name)
    assert [ledger.campaign(name).sheet("Mara").balance for name in ("Deep Six", "Deep Six (restored)")] == [18, 12]


def test_a_failing_backup_shows_on_the_first_page(server, table, home, tmp_path):
    (tmp_path / "backups").touch()
    housekeeping.one_round(server.ledger)
    assert "is missing or can't be made" in home.open("/").alert


def test_the_same_is_done_at_the_command_line(ledger, ledger_path, table):
    def run(*words):
        result = CliRunner().invoke(program, ["--db", str(ledger_path), *words, "--json"])
        assert result.exit_code == 0, result.output
        return json.loads(result.stdout)

    assert run("rename-campaign", "deep six", "Dark")["id"] == table.id
    kept = run("delete-campaign", "Dark")["file"]
    assert names(ledger) == []
    run("import", kept)
    run("import", kept, "--as", "Copy")
    assert [(campaign.name, campaign.id == table.id) for campaign in ledger.campaigns()] == [
        ("Dark", True),
        ("Copy", False),
    ]


def test_without_a_server_nobody_is_invited_and_the_rest_works(start_server, table):
    home = arrive(start_server(sign_in=False).client(), "/")
    assert "Backups" not in home.text and "joining.js" not in home.follow("Deep Six").html
    assert {home.open(page).status for page in ("/backups", "/network", f"/c/{table.id}/people", "/join/a")} == {404}
    renamed = home.follow("Settings of Deep Six").press("Rename", name="Dark")
    assert "Dark is deleted" in renamed.press("Yes, delete Dark").text
