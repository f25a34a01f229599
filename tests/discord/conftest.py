import socket

import pytest

from hardwon.discord import client, webhook
from tests.discord.channel_server import ChannelServer
from tests.discord.community import Community
from tests.web.conftest import server, start_server  # noqa: F401


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    """No test may look for Discord itself."""
    resolve = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        assert host in ("127.0.0.1", "localhost"), host
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def channel(monkeypatch):
    with ChannelServer() as stand_in:
        monkeypatch.setattr(webhook, "API", stand_in.url)
        yield stand_in


@pytest.fixture
def community(ledger_path, monkeypatch):
    monkeypatch.setattr(client, "PATIENCE_SECONDS", 600)  # a loaded machine must not change the answers
    opened = Community(ledger_path)
    yield opened
    opened.close()


@pytest.fixture
def crew(community, new_table):
    """A linked Wanderstar campaign, with Sam's Mara and Kim's Jun in its first session."""
    table = new_table("wanderstar")
    table.do("add", character="Mara", player="Sam", traits={"Piloting": "Professional"})
    table.do("add", character="Jun", player="Kim", traits={"Engineering": "Expert"})
    table.do("start-session")
    community.link(table)
    return table


@pytest.fixture
def gm(community):
    return community.gm


@pytest.fixture
def sam(community, crew):
    return community.player("Sam")


@pytest.fixture
def kim(community, crew):
    return community.player("Kim")
