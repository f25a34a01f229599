"""The bot's token, how the bot is doing, and which of several workers runs it."""

import os
import re
from dataclasses import dataclass
from datetime import timedelta

from hardwon.core.refusal import refusal
from hardwon.ledger.discord import timestamp
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.store import discord_bot
from hardwon.store.discord_bot import BotRow

VARIABLE = "HARDWON_DISCORD_TOKEN"
HOLD = timedelta(seconds=30)  # how long a killed worker's bot is missed before another takes over

_TOKEN = re.compile(r"(?:Bot +)?([\w-]{20,100}\.[\w-]{4,20}\.[\w-]{20,200})", re.ASCII)


@dataclass(frozen=True)
class BotStatus:
    has_token: bool
    from_environment: bool
    name: str | None  # once it has signed in to Discord
    application: str | None
    fault: str | None

    @property
    def invitation(self) -> str | None:
        """The link that adds the bot to a server. It only answers commands, which takes no permission at all."""
        asked = "scope=bot+applications.commands&permissions=0"
        return self.application and f"https://discord.com/oauth2/authorize?client_id={self.application}&{asked}"


def status(ledger: OpenLedger) -> BotStatus:
    row, given = _stored(ledger), bool(os.environ.get(VARIABLE))
    if not (row.token or given):
        return BotStatus(False, False, None, None, None)
    return BotStatus(True, given, row.name, row.application, row.fault)


def token(ledger: OpenLedger) -> str | None:
    return os.environ.get(VARIABLE, "").strip() or _stored(ledger).token


def set_token(ledger: OpenLedger, pasted: str | None) -> None:
    """For the ledger's owner. None switches the bot off."""
    new = None if pasted is None else _checked_token(pasted)
    if new != _stored(ledger).token:
        _change(ledger, token=new, application=None, name=None, fault=None)


def _checked_token(pasted: str) -> str:
    if found := _TOKEN.fullmatch(pasted.strip()):
        return found[1]
    raise refusal(
        "invalid",
        "That is not a bot token, which has three parts with dots between. "
        "In the Developer Portal, open Bot and press Reset Token.",
    )


def signed_in(ledger: OpenLedger, application: str, name: str) -> None:
    _change(ledger, application=application, name=name, fault=None)


def failed(ledger: OpenLedger, fault: str) -> None:
    _change(ledger, fault=fault)


def hold(ledger: OpenLedger, worker: str) -> bool:
    """Whether this worker may run the bot. It must ask again well within `HOLD`."""
    with ledger.database.writing() as connection:
        return discord_bot.hold_bot(connection, worker, timestamp(), timestamp(HOLD))


def release(ledger: OpenLedger, worker: str) -> None:
    with ledger.database.writing() as connection:
        discord_bot.release_bot(connection, worker)


def _stored(ledger: OpenLedger) -> BotRow:
    with ledger.database.reading() as connection:
        return discord_bot.get_bot(connection) or BotRow()


def _change(ledger: OpenLedger, **values: str | None) -> None:
    with ledger.database.writing() as connection:
        discord_bot.change_bot(connection, **values)
