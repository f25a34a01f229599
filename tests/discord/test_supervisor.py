import asyncio
from contextlib import asynccontextmanager

import discord
import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from hardwon.discord import supervisor
from hardwon.discord.call import Host
from hardwon.ledger.discord import bot_settings
from hardwon.ledger.open_ledger import OpenLedger
from tests.discord import loop
from tests.discord.gateway import TOKEN, Gateway, until


@pytest.fixture
def opened(ledger_path):
    ledger = OpenLedger(ledger_path)
    yield ledger
    ledger.close()


@pytest.fixture
def workers(opened, monkeypatch):
    monkeypatch.setattr(supervisor, "LOOK_SECONDS", 0.03)
    monkeypatch.setattr(supervisor, "RETRY_SECONDS", 0.03)

    @asynccontextmanager
    async def running(count):
        async with Gateway() as gateway:
            monkeypatch.setattr(Route, "BASE", gateway.url)
            monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(gateway.url))
            jobs = [asyncio.create_task(supervisor.run_bot(Host(opened, None, None))) for _ in range(count)]
            try:
                yield gateway
            finally:
                for job in jobs:
                    job.cancel()
                await asyncio.wait(jobs)
            await until(lambda: gateway.connections == 0)

    return running


def test_one_worker_connects_with_a_pasted_token_until_it_is_removed(workers, opened):
    async def scene():
        async with workers(3) as gateway:
            bot_settings.set_token(opened, TOKEN + "typo")
            await until(lambda: "doesn't accept" in (bot_settings.status(opened).fault or ""))
            bot_settings.set_token(opened, f" Bot {TOKEN}\n")
            await until(lambda: gateway.identified)
            status = bot_settings.status(opened)
            assert (status.name, status.fault) == ("Scribe", None)
            assert status.invitation.endswith("client_id=4242&scope=bot+applications.commands&permissions=0")
            bot_settings.set_token(opened, None)
            await until(lambda: gateway.connections == 0)
            assert len(gateway.sign_ins) == 2
            assert [each["intents"] for each in gateway.identified] == [discord.Intents(guilds=True).value]

    loop.run(scene)


def test_the_environments_token_outlasts_an_outage_and_a_restart(workers, opened, monkeypatch):
    monkeypatch.setenv(bot_settings.VARIABLE, TOKEN)

    async def scene():
        async with workers(1) as gateway:
            gateway.is_down = True
            await until(lambda: "can't be reached" in (bot_settings.status(opened).fault or ""))
            gateway.is_down = False
            await until(lambda: gateway.identified)
            assert bot_settings.status(opened).fault is None
        assert bot_settings.hold(opened, "the next to start")

    loop.run(scene)
