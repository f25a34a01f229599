"""The whole server: the pages, the API and their services, under uvicorn."""

import socket
from contextlib import suppress
from functools import partial

import uvicorn
from fastapi import FastAPI, Request
from uvicorn.supervisors import Multiprocess

from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web import api, foundry, openapi
from hardwon.web.app import create_app
from hardwon.web.auth import ledger_of
from hardwon.web.feed_watcher import FeedWatcher
from hardwon.web.services import Services
from hardwon.web.settings import Settings
from hardwon.web.simulations import SIMULATIONS, disconnected


def server_app(settings: Settings) -> FastAPI:
    ledger = OpenLedger(settings.db)
    feeds = FeedWatcher(ledger)
    app = create_app(
        settings,
        ledger,
        Services(lambda request, access: SIMULATIONS.runner(access, disconnected(request)), feeds, jobs=[feeds.watch]),
    )
    app.state.feed_watcher = feeds
    app.include_router(api.routes())
    app.add_api_route("/healthz", health, tags=["The server"])
    app.include_router(openapi.router)
    app.include_router(foundry.router)
    return app


def health(request: Request) -> dict[str, str]:
    """Whether the server is up and can reach its database. It needs no token."""
    ledger_of(request).ping()
    return {"status": "ok"}


class Server(uvicorn.Server):
    """One process that serves. `run` may be called in any thread, and `stop` from any other."""

    def __init__(self, settings: Settings, listener: socket.socket) -> None:
        super().__init__(_config(settings))
        self._listener = listener

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        super().run([self._listener])

    def stop(self) -> None:
        self.should_exit = True


def run(settings: Settings, listener: socket.socket, workers: int) -> None:
    """Serve until Ctrl-C or a signal to stop."""
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(_config(settings, workers), sockets=[listener]).run()
        else:
            Server(settings, listener).run()


def _config(settings: Settings, workers: int = 1) -> uvicorn.Config:
    return uvicorn.Config(
        partial(server_app, settings),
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
