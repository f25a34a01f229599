"""The switch that lets other devices on this network reach the server. The ledger remembers how it was left."""

import socket
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress

from anyio import Lock, to_thread

from hardwon.core.refusal import Refused, refusal
from hardwon.ledger.admin import settings
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web import addresses

ADVISE_AFTER_SECONDS = 45
_SWITCHED_ON = "network"


class NetworkSwitch:
    platform = sys.platform  # for the advice on the firewall

    def __init__(self, listener: socket.socket, listen_on: Callable[[str], Awaitable[None]]) -> None:
        host, self.port = listener.getsockname()[:2]
        self.is_on: bool = host == addresses.EVERYWHERE
        self.was_reached = False  # by another device, since it was turned on
        self._since = time.monotonic()
        self._listen_on = listen_on
        self._turning = Lock()

    @property
    def seems_blocked(self) -> bool:
        return self.is_on and not self.was_reached and time.monotonic() - self._since > ADVISE_AFTER_SECONDS

    def origins(self) -> list[str]:
        """The server's addresses on the network as they are now, since a laptop's change."""
        return addresses.lan_origins(self.port) if self.is_on else []

    async def turn(self, ledger: OpenLedger, on: bool) -> None:
        async with self._turning:
            if on != self.is_on:
                try:
                    await self._listen_on(_host(on))
                except Refused:
                    await self._listen_on(_host(self.is_on))
                    message = f"Another program uses port {self.port} on this network. Close it, and try again."
                    raise refusal("invalid", message) from None
                self.is_on, self.was_reached, self._since = on, False, time.monotonic()
            await to_thread.run_sync(settings.put, ledger, _SWITCHED_ON, on)


def as_it_was_left(listener: socket.socket, ledger: OpenLedger) -> socket.socket:
    """This listener, or if the switch was left on, one for the whole network in its place."""
    if not settings.get(ledger, _SWITCHED_ON):
        return listener
    host, port = listener.getsockname()[:2]
    listener.close()
    with suppress(Refused):
        return addresses.listen(addresses.EVERYWHERE, port)
    return addresses.listen(host, port)


def _host(on: bool) -> str:
    return addresses.EVERYWHERE if on else addresses.THIS_COMPUTER
