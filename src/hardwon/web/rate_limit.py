"""The limit on failed sign-ins.

Only wrong tokens are ever held up. A whole table shares one address, so a right one must always get in.
"""

import time
from collections import OrderedDict
from typing import NoReturn

import anyio
from fastapi import HTTPException, Request

from hardwon.web.auth import stranger

MOST_GUESSES = 20
WINDOW_SECONDS = 600
PAUSE_SECONDS = 1
_MOST_ADDRESSES = 10_000


class SignInLimit:
    """The different wrong tokens lately seen from each address. A phone that repeats a revoked one counts once."""

    def __init__(self) -> None:
        self._seen: OrderedDict[str, tuple[float, set[int]]] = OrderedDict()

    async def refuse(self, request: Request, wrong: str, message: str, status_past_limit: int) -> NoReturn:
        """Turn a wrong token away: at once with this message, or past the limit after a wait."""
        self._forget_old()
        address = request.client.host if request.client else ""
        _, guesses = self._seen.setdefault(address, (time.monotonic() + WINDOW_SECONDS, set()))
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
