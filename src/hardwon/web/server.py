"""The whole server: the pages, the API and their services, under uvicorn."""

import asyncio
import gc
import socket
from contextlib import suppress
from functools import partial

import uvicorn
from fastapi import FastAPI, Request
from uvicorn.supervisors import Multiprocess

from hardwon.discord.announcer import announce
from hardwon.discord.call import Host
from hardwon.discord.supervisor import run_bot
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web import addresses, api, foundry, openapi, page_updates, server_pages, signin
from hardwon.web.app import create_app
from hardwon.web.auth import ledger_of
from hardwon.web.feed_watcher import FeedWatcher
from hardwon.web.housekeeping import keep_house
from hardwon.web.network import NetworkSwitch
from hardwon.web.reach import reach
from hardwon.web.services import Services
from hardwon.web.settings import Settings
from hardwon.web.simulations import SIMULATIONS, disconnected


def server_app(settings: Settings, network: NetworkSwitch | None = None) -> FastAPI:
    ledger = OpenLedger(settings.db)
    feeds = FeedWatcher(ledger)

    def sign_in_address() -> str | None:
        origin = reach(ledger, network, settings.url).origin
        return origin and signin.link(origin, "")

    services = Services(
        forecasts=lambda request, access: SIMULATIONS.runner(access, disconnected(request)),
        feeds=feeds,
        network=network,
        jobs=[
            feeds.watch,
            partial(keep_house, ledger),
            partial(announce, ledger),
            partial(run_bot, Host(ledger, sign_in_address, SIMULATIONS.runner)),
        ],
    )
    app = create_app(settings, ledger, services)
    app.state.feed_watcher = feeds
    app.include_router(signin.router)
    app.include_router(server_pages.router)
    app.include_router(api.routes())
    app.add_api_route("/healthz", health, tags=["The server"])
    app.include_router(openapi.router)
    app.include_router(foundry.router)
    app.include_router(page_updates.router)
    return app


def health(request: Request) -> dict[str, str]:
    """Whether the server is up and can reach its database. It needs no token."""
    ledger_of(request).ping()
    return {"status": "ok"}


class Server(uvicorn.Server):
    """One process that serves. `run` may be called in any thread, and `stop` from any other."""

    def __init__(self, settings: Settings, listener: socket.socket, has_switch: bool = False) -> None:
        """With `has_switch`, the owner's pages can move the listener between this computer and its network."""
        self._switch = NetworkSwitch(listener, self._listen_on) if has_switch else None
        super().__init__(_config(settings, network=self._switch))
        self._listener = listener

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        super().run([self._listener])

    def stop(self) -> None:
        self.should_exit = True

    async def on_tick(self, counter: int) -> bool:
        if self._switch and self._switch.is_on and not self._switch.was_reached:
            self._switch.was_reached = bool(self._from_other_devices())
        return await super().on_tick(counter)

    async def _listen_on(self, host: str) -> None:
        """Keep the port, and this computer's own connections, so that the owner's page goes on working."""
        assert self._switch
        for server in self.servers:
            server.close()
        self._listener = addresses.listen(host, self._switch.port)
        shared = {"config": self.config, "server_state": self.server_state, "app_state": self.lifespan.state}
        protocol = partial(self.config.http_protocol_class, **shared)
        self.servers = [await asyncio.get_running_loop().create_server(protocol, sock=self._listener)]
        for transport in self._from_other_devices():
            transport.close()

    def _from_other_devices(self) -> list[asyncio.Transport]:
        return [each.transport for each in self.server_state.connections if _is_remote(each.transport)]


def _is_remote(transport: asyncio.Transport) -> bool:
    """Told by the socket, since a request's own idea of its client may come from a tunnel's header."""
    ours, theirs = transport.get_extra_info("sockname"), transport.get_extra_info("peername")
    return bool(ours and theirs) and ours[0] not in (theirs[0], addresses.THIS_COMPUTER)


def run(settings: Settings, listener: socket.socket, workers: int, has_switch: bool = False) -> None:
    """Serve until Ctrl-C or a signal to stop."""
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(_config(settings, workers), sockets=[listener]).run()
        else:
            Server(settings, listener, has_switch).run()


def _worker_app(settings: Settings, network: NetworkSwitch | None) -> FastAPI:
    """A worker starts as a fresh Python, whose collector would sweep several times during each page."""
    gc.set_threshold(20_000)
    return server_app(settings, network)


def _config(settings: Settings, workers: int = 1, network: NetworkSwitch | None = None) -> uvicorn.Config:
    return uvicorn.Config(
        partial(_worker_app if workers > 1 else server_app, settings, network),
        factory=True,
        workers=workers,
        ws="none",
        log_config=None,  # uvicorn's own needs a standard output, which the desktop program lacks
        log_level="warning",
        access_log=False,  # a sign-in link's path is its token
        server_header=False,
        timeout_keep_alive=75,  # longer than a proxy keeps its idle connections, so that it closes them first
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=30,
    )
