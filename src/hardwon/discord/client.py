"""The bot's connection: it hands each interaction to `dispatch` in a thread, and sends the reply in time."""

import asyncio
import logging
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypeVar

import discord
from discord import InteractionType

from hardwon.core.refusal import Refused
from hardwon.discord import completion, dispatch, drawing, registration
from hardwon.discord.call import BotCall, Host
from hardwon.discord.replies import Reply, privately
from hardwon.ledger.discord import bot_settings
from hardwon.ledger.discord.members import DiscordUser
from hardwon.ledger.discord.places import Channel

T = TypeVar("T")
Interaction = discord.Interaction[Any]

PATIENCE_SECONDS = 1.5  # Discord allows three for a first answer, with the journey both ways
_ANSWERED_ALREADY = 40060

_logger = logging.getLogger(__name__)


class Bot(discord.Client):
    def __init__(self, host: Host) -> None:
        super().__init__(intents=discord.Intents(guilds=True), max_messages=None)
        self.host = host
        self._registered: dict[int, list[registration.Payload]] = {}
        self._recent: deque[int] = deque(maxlen=1000)  # the ids of interactions, since one may arrive twice

    async def setup_hook(self) -> None:
        assert self.application_id and self.user
        await asyncio.to_thread(bot_settings.signed_in, self.host.ledger, str(self.application_id), self.user.name)
        # The commands depend on each server's campaigns, which a CommandTree's fixed signatures can't follow.
        await self.http.bulk_upsert_global_commands(self.application_id, registration.everywhere())

    async def on_ready(self) -> None:
        for server in self.guilds:
            await self._register(server.id)

    async def on_guild_join(self, server: discord.Guild) -> None:
        """A server that removed the bot has lost its commands, and may still be linked."""
        self._registered.pop(server.id, None)
        await self._register(server.id)

    async def _register(self, server: int) -> None:
        """Give a server the commands of its campaigns, if they are not the ones that it has."""
        assert self.application_id
        try:
            wanted = await asyncio.to_thread(registration.of_server, self.host.ledger, str(server))
            if wanted != self._registered.get(server):
                await self.http.bulk_upsert_guild_commands(self.application_id, server, wanted)
                self._registered[server] = wanted
        except (Refused, discord.HTTPException) as error:
            _logger.warning("The commands of the Discord server %s can't be updated: %s", server, error)

    async def on_interaction(self, interaction: Interaction) -> None:
        if not isinstance(interaction.user, discord.Member) or interaction.id in self._recent:
            return
        self._recent.append(interaction.id)
        call, data = _call(self.host, interaction, interaction.user), dict[str, Any](interaction.data or {})
        if interaction.type is InteractionType.autocomplete:
            await _complete(interaction, call, data)
            return
        try:
            await _answer(interaction, call, data)
        except discord.HTTPException as error:
            if error.code != _ANSWERED_ALREADY:  # by this bot before a restart
                raise
        finally:
            if interaction.type is InteractionType.application_command:
                await self._register(interaction.user.guild.id)


def _call(host: Host, interaction: Interaction, member: discord.Member) -> BotCall:
    roles = frozenset(str(role.id) for role in member.roles)
    user = DiscordUser(str(member.id), member.name, roles, interaction.permissions.manage_guild)
    channel = Channel(
        id=str(interaction.channel_id),
        name=getattr(interaction.channel, "name", ""),
        parent=str(interaction.channel.parent_id) if isinstance(interaction.channel, discord.Thread) else None,
        server=str(interaction.guild_id),
        server_name=member.guild.name,
    )
    pressed = interaction.message
    public = str(pressed.id) if pressed and not pressed.flags.ephemeral else None
    return BotCall(host, user, channel, f"discord-{interaction.id}", public)


async def _in_time(work: Callable[..., T], *arguments: Any) -> asyncio.Future[T]:
    """Work in a thread, and come back when it is done or Discord must be answered."""
    working = asyncio.ensure_future(asyncio.to_thread(work, *arguments))
    await asyncio.wait([working], timeout=PATIENCE_SECONDS)
    return working


async def _complete(interaction: Interaction, call: BotCall, data: dict[str, Any]) -> None:
    name, options = _command(data)
    focused = next(option["name"] for option in options if option.get("focused"))
    working = await _in_time(completion.choices, call, name, _values(options), focused)
    found = working.result() if working.done() else []
    with suppress(discord.NotFound):  # they have typed on
        await interaction.response.autocomplete(
            [discord.app_commands.Choice(name=each.label, value=each.value) for each in found]
        )


async def _answer(interaction: Interaction, call: BotCall, data: dict[str, Any]) -> None:
    if interaction.type is InteractionType.application_command:
        name, options = _command(data)
        working = await _in_time(dispatch.command, call, name, _values(options))
    else:
        boxes = (label["component"] for label in data.get("components", ()))
        typed = {box["custom_id"]: (box.get("value") or "").strip() for box in boxes}
        call = replace(call, chosen=data.get("values", ()), typed=typed)
        working = await _in_time(dispatch.control, call, data["custom_id"])
    if not working.done():
        await interaction.response.defer(ephemeral=True)  # private, since it may yet be a refusal
    reply = await working
    if reply.dialog and not interaction.response.is_done():
        await interaction.response.send_modal(drawing.modal(reply.dialog))
    elif reply.dialog:  # only a first answer can be a dialog
        await _send(interaction, call, replace(privately("Hardwon was busy. Press it again."), refused=True))
    else:
        await _send(interaction, call, reply)


async def _send(interaction: Interaction, call: BotCall, reply: Reply) -> None:
    """The private message goes first, in the place of "thinking" or of the private message that was pressed."""
    response, private, tone = interaction.response, reply.private, "refused" if reply.refused else "private"
    edit = interaction.edit_original_response if response.is_done() else response.edit_message
    is_thinking = response.is_done() and not interaction.message
    pressed_in_private = interaction.message and not call.message
    if is_thinking or (pressed_in_private and not reply.refused):
        await edit(**drawing.arguments(private or drawing.DONE, tone, editing=True))
        private = None
    elif reply.settles and reply.settles == call.message:
        await edit(view=None)
    for message, ephemeral in ((private, True), (reply.public, False)):
        if message:
            send = interaction.followup.send if response.is_done() else response.send_message
            await send(**drawing.arguments(message, tone if ephemeral else "plain"), ephemeral=ephemeral)
    if reply.settles and reply.settles != call.message:
        channel = interaction.client.get_partial_messageable(int(call.channel.id))
        with suppress(discord.HTTPException):  # the bot may not see the channel, and then the buttons only refuse
            await channel.get_partial_message(int(reply.settles)).edit(view=None)


def _command(data: dict[str, Any]) -> tuple[str, list[dict[str, Any]]]:
    """A command's name with that of its subcommand, and its options."""
    options = data.get("options", [])
    if options and options[0]["type"] == registration.SUBCOMMAND:
        return f"{data['name']}-{options[0]['name']}", options[0].get("options", [])
    return data["name"], options


def _values(options: list[dict[str, Any]]) -> dict[str, Any]:
    return {option["name"]: option["value"] for option in options}
