"""How other people's devices reach this server, and so which address goes into their links."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from fastapi import Request

from hardwon.ledger.admin import settings
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web.auth import ledger_of, settings_of
from hardwon.web.services import services_of

if TYPE_CHECKING:
    from hardwon.web.network import NetworkSwitch

# The ledger's settings.
PREFERRED = "network-address"  # among this computer's own, for as long as it has that one
TUNNEL = "tunnel-address"


@dataclass(frozen=True)
class Reach:
    origin: str | None  # None if only this computer can reach the server
    switch: "NetworkSwitch | None" = None
    on_network: tuple[str, ...] = ()
    tunnel: str | None = None


def tunnel(ledger: OpenLedger) -> str | None:
    address: str | None = settings.get(ledger, TUNNEL)
    return address


def reach_of(request: Request) -> Reach:
    return reach(ledger_of(request), services_of(request).network, settings_of(request).url)


def reach(ledger: OpenLedger, switch: "NetworkSwitch | None", url: str | None) -> Reach:
    if switch is None:
        return Reach(url)
    preferred, public = settings.get(ledger, PREFERRED), tunnel(ledger)
    on_network = sorted(switch.origins(), key=lambda origin: origin != preferred)
    return Reach(public or next(iter(on_network), None), switch, tuple(on_network), public)


def origin_for_links(request: Request) -> str:
    return reach_of(request).origin or str(request.base_url).rstrip("/")
