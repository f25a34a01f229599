"""Where a server listens, and the addresses by which people reach it."""

import errno
import os
import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, ip_address
from urllib.parse import urlsplit

import ifaddr

from hardwon.core.refusal import refusal

THIS_COMPUTER = "127.0.0.1"
EVERYWHERE = "0.0.0.0"

# Containers, virtual machines and VPNs have private addresses too, but no phone is on their networks.
_VIRTUAL = re.compile(r"br-|bridge|docker|hyper-v|tailscale|tap|u?tun|vbox|veth|virbr|virtual|vm|wg", re.IGNORECASE)


def listen(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            message = f"Port {port} is in use. If Hardwon is running already, use that one. Or give another --port."
        else:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "there is no such host"
            message = f"Hardwon can't listen on {host}, port {port}: {cause}."
        raise refusal("unavailable", message) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # or each answer's body waits 40 ms
    return listener


def origin(url: str) -> str:
    """A site's address as a browser names it, from any of its URLs."""
    try:
        parts = urlsplit(url.strip())
        usual_port = {"http": 80, "https": 443}[parts.scheme]
        if parts.hostname and "*" not in parts.hostname:
            return _url(parts.scheme, parts.hostname.encode("idna").decode(), parts.port, usual_port)
    except (KeyError, ValueError):
        pass
    raise refusal("invalid", f'"{url}" is not the address of a site. One looks like https://example.org.')


def own_origin(listener: socket.socket) -> str:
    """The server's address from its own machine."""
    host, port = listener.getsockname()[:2]
    return _url("http", {EVERYWHERE: THIS_COMPUTER, "::": "::1"}.get(host, host), port)


def network_origins(listener: socket.socket) -> list[str]:
    """The server's addresses from other devices, the likeliest first. Asking the system sends nothing."""
    host, port = listener.getsockname()[:2]
    if host == EVERYWHERE:
        return lan_origins(port)
    return [] if host == "::" or ip_address(host).is_loopback else [own_origin(listener)]


def lan_origins(port: int) -> list[str]:
    return [_url("http", address, port) for address in lan_addresses(ifaddr.get_adapters())]


def lan_addresses(adapters: Iterable[ifaddr.Adapter]) -> list[str]:
    ranked = []
    for adapter in adapters:
        virtual = bool(_VIRTUAL.match(adapter.nice_name))
        for address in (IPv4Address(ip.ip) for ip in adapter.ips if ip.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                at_home = str(address).startswith("192.168.")
                ranked.append((virtual, not address.is_private, not at_home, str(address)))
    return [address for *_, address in sorted(ranked)]


def _url(scheme: str, host: str, port: int | None, usual_port: int = 80) -> str:
    return f"{scheme}://{f'[{host}]' if ':' in host else host}{'' if port in (None, usual_port) else f':{port}'}"
