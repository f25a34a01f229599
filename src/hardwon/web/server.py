"""Running the app under uvicorn."""

import socket
from contextlib import suppress
from functools import partial

import uvicorn
from uvicorn.supervisors import Multiprocess

from hardwon.web.app import create_app
from hardwon.web.settings import Settings


def run(settings: Settings, listener: socket.socket, workers: int) -> None:
    """Serve until Ctrl-C or a signal to stop."""
    config = uvicorn.Config(
        partial(create_app, settings),
        factory=True,
        workers=workers,
        ws="none",
        log_level="warning",
        access_log=False,  # a sign-in link's path is its token
        server_header=False,
        timeout_keep_alive=75,  # longer than a proxy keeps its idle connections, so that it closes them first
        timeout_graceful_shutdown=5,
        timeout_worker_healthcheck=30,
    )
    with suppress(KeyboardInterrupt):
        if workers > 1:
            Multiprocess(config, sockets=[listener]).run()
        else:
            uvicorn.Server(config).run([listener])
