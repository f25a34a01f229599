"""What a download must be able to do, whichever system it is for."""

import io
import json
import re
from contextlib import contextmanager
from urllib.parse import urljoin

import httpx
import openpyxl

import hardwon
from hardwon import games
from tests.desktop.computer import eventually
from tests.web.pages.reader import arrive

LOG = "log.csv", "Character;XP;Reason\r\nMara;3;Caf\xe9 repairs\r\n".encode("cp1252")


@contextmanager
def owner_at(link):
    with httpx.Client(base_url=urljoin(link, "/"), timeout=120, trust_env=False) as client:
        yield arrive(client, link)


def begin(home):
    """Gives Mara's page, in mid-session."""
    party = home.follow("New campaign").press("Create", name="Deep Six", game="wanderstar")
    mara = party.follow("Add a character").press("Add a character", character="Mara", player="Sam")
    mara.follow("Party").follow("Start session").press("Start a session")
    return mara.open(mara.url)


def campaign_of(page):
    return re.match(r"/c/\w+", page.url.path)[0]


def play_to_the_end(page, data, folder):
    """A forecast, an import, the session's end with its backup, and the exports. `data` is the program's own folder."""
    campaign = campaign_of(page)
    forecast = page.open(f"{campaign}/characters/id-2/forecast?sessions=5")
    assert not forecast.alert and forecast.main.find(".//svg") is not None

    preview = page.open(f"{campaign}/desk").follow("Import a spreadsheet").press("Preview", file=LOG)
    assert "Recorded 1 entry" in preview.press("Import", file=LOG).text
    ended = page.open(f"{campaign}/party").follow("End the session").press("Review").press("Confirm")
    assert "Session 1" in ended.text

    workbook = openpyxl.load_workbook(io.BytesIO(page.client.get(f"{campaign}/export.xlsx").content))
    assert any("Café repairs" in row for row in workbook.active.values)
    (folder / "export.jsonl").write_bytes(page.client.get(f"{campaign}/export.jsonl").content)
    with hardwon.open(folder / "elsewhere.db") as ledger:
        imported = ledger.import_campaign(folder / "export.jsonl")
        assert [session.open for session in imported.sessions()] == [False]
        eventually(lambda: [*data.glob(f"backups/Deep Six_*_{len(imported.log())}_*.jsonl")], "the session's backup")


def look_at_every_part(home):
    """Whatever is found by looking, or is read from a file, may have been left out of a build."""
    for game in games.names():
        sample = home.open("/").press(games.defaults(game).game.title)
        assert sample.follow("Log").status == sample.open(f"{campaign_of(sample)}/do/add").status == 200
    assert home.client.get("/foundry/module.json").json()["id"] == "hardwon"
    assert "The character" in json.dumps(home.client.get("/openapi.json").json())  # help that comes from the source
