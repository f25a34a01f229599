"""The limit on failed sign-ins.

Only wrong tokens are ever held up. A whole table shares one address, so a right one must always get in.
"""

import time
from collections import OrderedDict

import anyio
from fastapi import HTTPException, Request

MOST_GUESSES = 20
WINDOW_SECONDS = 600
PAUSE_SECONDS = 1
_MOST_ADDRESSES = 10_000


class Guesses:
    """The different wrong tokens lately seen from each address. A phone that repeats a revoked one counts once."""

    def __init__(self) -> None:
        self._seen: OrderedDict[str, tuple[float, set[int]]] = OrderedDict()

    async def too_many(self, request: Request, wrong: str) -> bool:
        """Count a wrong token. Past the limit, the answer waits."""
        while self._seen and (
            len(self._seen) > _MOST_ADDRESSES or next(iter(self._seen.values()))[0] < time.monotonic()
        ):
            self._seen.popitem(last=False)
        address = request.client.host if request.client else ""
        _, guesses = self._seen.setdefault(address, (time.monotonic() + WINDOW_SECONDS, set()))
        if len(guesses) < MOST_GUESSES or hash(wrong) in guesses:
            guesses.add(hash(wrong))
            return False
        await anyio.sleep(PAUSE_SECONDS)
        return True

    async def wrong_link(self, request: Request, token: str) -> HTTPException:
        if await self.too_many(request, token):
            message = "Too many wrong links were tried from here. A right one will still work."
            return HTTPException(429, message, {"Retry-After": str(WINDOW_SECONDS)})
        message = "This link has been revoked, has expired or was cut short. Ask for a new one."
        return HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
