"""The web server on a thread of its own, so that the window shows at once and stays alive.

The server's modules take seconds to load, so they are imported on that thread.
"""

import logging
import signal
import socket
import threading
from contextlib import closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING

from hardwon.core.refusal import Refused

if TYPE_CHECKING:
    from hardwon.web.server import Server

USUAL_PORTS = range(8420, 8430)
_STOP_SECONDS = 15

_logger = logging.getLogger(__name__)


class BackgroundServer:
    def __init__(self, db: str, port_file: Path) -> None:
        self.db = db
        self.address: str | None = None  # once it listens
        self.fault: str | None = None  # a sentence, once it has failed
        self._port_file = port_file
        self._server: Server | None = None
        self._thread = threading.Thread(target=self._run, daemon=True)

    def start(self) -> None:
        self._thread.start()

    def stop(self) -> None:
        if self._server:
            self._server.handle_exit(signal.SIGTERM, None)  # as a signal would, which also ends the pages' streams
            self._thread.join(_STOP_SECONDS)

    def owner_link(self) -> str:
        from hardwon.ledger.admin import people
        from hardwon.ledger.open_ledger import OpenLedger
        from hardwon.web import signin

        assert self.address
        ledger = OpenLedger(self.db)
        with closing(ledger):
            return signin.link(self.address, people.owner_token(ledger))

    def _run(self) -> None:
        try:
            self._serve()
        except (Exception, SystemExit) as error:  # uvicorn exits when it can't start
            _logger.exception("The server failed.")
            self.fault = str(error) if isinstance(error, Refused) else "Hardwon has met a fault of its own."
        else:
            self.fault = "Hardwon has stopped."

    def _serve(self) -> None:
        from hardwon.ledger.open_ledger import OpenLedger
        from hardwon.web import addresses, network, server
        from hardwon.web.settings import Settings

        with closing(OpenLedger(self.db)) as ledger:  # one that can't be opened is refused before a browser opens
            listener = network.as_it_was_left(listen(self._port_file), ledger)
        with listener:
            self._server = server.Server(Settings(self.db), listener, has_switch=True)
            self.address = addresses.own_origin(listener)
            _logger.info("Serving at %s.", self.address)
            self._server.run()


def listen(port_file: Path) -> socket.socket:
    """On the port of last time if it is free, since players' links hold it. Or else on any."""
    from hardwon.web import addresses

    last = port_file.read_bytes().strip() if port_file.exists() else b""
    ports = [int(last)] if last.isdigit() and int(last) < 2**16 else []
    for port in [*ports, *USUAL_PORTS]:
        with suppress(Refused):
            listener = addresses.listen("127.0.0.1", port)
            break
    else:
        listener = addresses.listen("127.0.0.1", 0)
    port_file.write_bytes(b"%d" % listener.getsockname()[1])
    return listener
