import asyncio
import re

import pytest

from hardwon.discord import announcer, supervisor
from hardwon.ledger.admin import people
from hardwon.ledger.discord import bot_settings
from tests.discord.channel_server import ADDRESS
from tests.discord.gateway import TOKEN


@pytest.fixture
def table(new_table):
    table = new_table("dnd-5e")
    table.add("Mara", player="Sam")
    return table


@pytest.fixture
def site(start_server, channel, monkeypatch):
    monkeypatch.setattr(announcer, "LOOK_SECONDS", 0.05)
    monkeypatch.setattr(supervisor, "_stay_connected", lambda *_: asyncio.sleep(0))  # a saved token is never tried
    return start_server()


def test_a_gm_pastes_an_address_and_the_server_posts_the_news(site, table, channel):
    gm, page = site.client(site.token(table, "Robin", gm=True)), f"/c/{table.id}/discord"
    assert "not a Discord webhook" in gm.post(f"{page}/webhook", data={"address": "https://example.org/hook"}).text
    saved = gm.post(f"{page}/webhook", data={"address": ADDRESS, "rises": "true"})
    assert ("The test is posted" in saved.text, "s3cr3t" in saved.text + gm.get(page).text) == (True, False)
    table.award("Mara", 300)
    assert "will post its news here" in channel.wait_for(2)[0]
    assert "evel 2" in channel.posts[1]


def test_a_broken_webhook_shows_on_the_gms_desk_alone(site, table, channel):
    gm, sam = site.client(site.token(table, "Robin", gm=True)), site.client(site.token(table, "Sam"))
    page, desk = f"/c/{table.id}/discord", f"/c/{table.id}/desk"
    channel.answer(404)
    gm.post(f"{page}/webhook", data={"address": ADDRESS})
    assert ("no longer knows" in gm.get(desk).text, "Discord" in sam.get(desk).text) == (True, False)
    assert {sam.post(f"{page}/{each}").status_code for each in ("webhook", "test", "stop", "code", "unlink")} == {403}
    assert sam.get(page).status_code == 403
    gm.post(f"{page}/test")
    assert "no longer knows" not in gm.get(desk).text


def test_the_owner_saves_a_token_and_a_gm_gets_the_invitation_and_a_code(site, table, community):
    owner, gm = site.client(people.owner_token(site.ledger)), site.client(site.token(table, "Dana", gm=True))
    page = f"/c/{table.id}/discord"
    assert gm.post("/discord", data={"token": TOKEN}).status_code == 403
    assert "not a bot token" in owner.post("/discord", data={"token": "1234567890"}).text
    owner.post("/discord", data={"token": TOKEN})
    assert "Connecting" in owner.get("/discord").text
    community.restart()
    assert "permissions=0" in gm.get(page).text
    assert TOKEN not in owner.get("/discord").text
    community.gm("link", code=re.search(r'id="code" value="(.+?)"', gm.post(f"{page}/code").text)[1])
    assert "The Guild" in gm.get(page).text
    gm.post(f"{page}/unlink", data={"place": community.guild.id})
    assert "No campaign is linked" in community.gm("party").text
    owner.post("/discord", data={"stop": "true"})
    assert bot_settings.token(site.ledger) is None
