"""The server's pool: an abandoned forecast stops, and nobody can keep the others out."""

import socket
from contextlib import ExitStack
from threading import Event
from types import SimpleNamespace

import pytest

from hardwon import Refused
from hardwon.forecast.runner import Runner
from hardwon.web.simulations import MOST_AT_ONCE, Simulations


def access(campaign, person):
    return SimpleNamespace(campaign=SimpleNamespace(id=campaign), person=SimpleNamespace(name=person))


@pytest.mark.parametrize("newcomer", [("Other", "Kim"), ("Busy", "Kim")])
def test_whoever_holds_every_place_gives_up_their_oldest_to_anyone_else(newcomer):
    simulations = Simulations()
    with ExitStack() as running:
        running.callback(simulations.close)
        held = [running.enter_context(simulations.runner(access("Busy", "Sam"))) for _ in range(MOST_AT_ONCE)]
        with pytest.raises(Refused, match="busy"), simulations.runner(access("Busy", "Sam")):
            pass
        running.enter_context(simulations.runner(access(*newcomer)))
        assert [runner.stopped() for runner in held] == [True] + [False] * (MOST_AT_ONCE - 1)


@pytest.mark.parametrize("door", ["page", "API"])
def test_a_forecast_stops_when_its_client_has_gone(server, new_table, monkeypatch, door):
    t = new_table("wrath-and-glory")
    t.veteran("Kael", player="Sam")
    begun, stopped = Event(), Event()

    def until_stopped(runner, *_):
        begun.set()
        for _ in range(2_000):
            if runner.stopped() or stopped.wait(0.01):
                stopped.set()
                break
        raise Refused()

    monkeypatch.setattr(Runner, "count", until_stopped)
    if door == "API":
        client = server.api(t, "Sam")
        request = client.build_request("POST", "forecast", json={"character": "Kael"})
    else:
        client = server.client()
        client.get(server.link(t, "Sam"))
        request = client.build_request("GET", f"/c/{t.id}/characters/Kael/forecast")
    head = [f"{request.method} {request.url.path} HTTP/1.1", *map(": ".join, request.headers.items()), "", ""]
    with socket.create_connection((request.url.host, request.url.port)) as connection:
        connection.sendall("\r\n".join(head).encode() + request.read())
        assert begun.wait(20)
        assert not stopped.is_set()
    assert stopped.wait(20)
