"""Keeping the bot connected, in one worker, for as long as there is a token."""

import asyncio
import logging
import secrets
import time
from contextlib import suppress
from importlib import import_module

from hardwon.core.refusal import Refused
from hardwon.discord.call import Host
from hardwon.ledger.discord import bot_settings

LOOK_SECONDS = 2.0
RETRY_SECONDS = 30.0

_NO_LIBRARY = 'The bot\'s library is missing. Install it with: pip install "hardwon[discord]"'
_BAD_TOKEN = "Discord doesn't accept this token. Reset it in the Developer Portal, and paste the new one."
_UNREACHABLE = "Discord can't be reached from this computer. Hardwon keeps trying."

_logger = logging.getLogger(__name__)


async def run_bot(host: Host) -> None:
    """Work until cancelled. A new token takes effect at once, with no restart."""
    lease = _Lease(host)
    while True:
        if token := await asyncio.to_thread(lease.token):
            connection = asyncio.create_task(_stay_connected(host, token))
            try:
                while await asyncio.to_thread(lease.token) == token:
                    await asyncio.sleep(LOOK_SECONDS)
            finally:
                connection.cancel()
                await asyncio.wait([connection])
                await asyncio.to_thread(lease.release)
        await asyncio.sleep(LOOK_SECONDS)


class _Lease:
    """This worker's turn at running the bot."""

    def __init__(self, host: Host) -> None:
        self._ledger, self._worker = host.ledger, secrets.token_hex(8)
        self._token: str | None = None
        self._renew_at = 0.0

    def token(self) -> str | None:
        """The token to be connected with, if there is one and no other worker has the bot."""
        with suppress(Refused):  # the database is away. A bot that is connected can at least say so
            token = bot_settings.token(self._ledger)
            if token and time.monotonic() >= self._renew_at:
                if bot_settings.hold(self._ledger, self._worker):
                    self._renew_at = time.monotonic() + bot_settings.HOLD.total_seconds() / 3
                else:
                    token = None
            self._token = token
        return self._token

    def release(self) -> None:
        self._token, self._renew_at = None, 0.0
        with suppress(Refused):
            bot_settings.release(self._ledger, self._worker)


async def _stay_connected(host: Host, token: str) -> None:
    while True:
        fault = await _connect(host, token)
        with suppress(Refused):
            await asyncio.to_thread(bot_settings.failed, host.ledger, fault)
        if fault != _UNREACHABLE:  # Discord bars an address that goes on trying a bad token
            return
        await asyncio.sleep(RETRY_SECONDS)


async def _connect(host: Host, token: str) -> str:
    """Why the connection ended. The library mends a dropped one by itself."""
    try:
        await asyncio.to_thread(import_module, "discord")  # it takes long enough to hold up the pages
    except ImportError:
        return _NO_LIBRARY
    import discord

    from hardwon.discord.client import Bot

    try:
        async with Bot(host) as bot:
            await bot.start(token)
    except discord.LoginFailure:
        return _BAD_TOKEN
    except Exception as error:
        # Not its repr, which may hold the request's headers and so the token.
        _logger.warning("The Discord bot lost its connection: %s: %s", type(error).__name__, error)
    return _UNREACHABLE
