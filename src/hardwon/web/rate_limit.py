"""The limit on failed sign-ins.

Only wrong tokens are ever held up. A whole table shares one address, so a right one must always get in.
"""

import time
from collections import OrderedDict
from contextlib import suppress
from ipaddress import IPv6Address, IPv6Network
from typing import NoReturn

import anyio
from fastapi import HTTPException, Request

from hardwon.web.auth import stranger

MOST_GUESSES = 20
WINDOW_SECONDS = 600
PAUSE_SECONDS = 1
_MOST_ADDRESSES = 10_000


def address_of(request: Request) -> str:
    """Whom a limit counts against. One home has a whole /64 of IPv6 addresses, so those count as one."""
    host = request.client.host if request.client else ""
    with suppress(ValueError):
        address = IPv6Address(host)
        return str(address.ipv4_mapped or IPv6Network((int(address), 64), strict=False))
    return host


class SignInLimit:
    """The different wrong tokens lately seen from each address. A phone that repeats a revoked one counts once."""

    def __init__(self) -> None:
        self._seen: OrderedDict[str, tuple[float, set[int]]] = OrderedDict()

    async def refuse(self, request: Request, wrong: str, message: str, status_past_limit: int) -> NoReturn:
        """Turn a wrong token away: at once with this message, or past the limit after a wait."""
        self._forget_old()
        _, guesses = self._seen.setdefault(address_of(request), (time.monotonic() + WINDOW_SECONDS, set()))
        if len(guesses) < MOST_GUESSES:
            guesses.add(hash(wrong))
        if hash(wrong) in guesses:
            raise stranger(message)
        await anyio.sleep(PAUSE_SECONDS)
        message = "Too many wrong links or tokens were tried from here. A right one will still work."
        raise HTTPException(
            status_past_limit, message, {"WWW-Authenticate": "Bearer", "Retry-After": str(WINDOW_SECONDS)}
        )

    def _forget_old(self) -> None:
        while self._seen:
            until, _ = next(iter(self._seen.values()))
            if until > time.monotonic() and len(self._seen) <= _MOST_ADDRESSES:
                return
            self._seen.popitem(last=False)
