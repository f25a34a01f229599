"""One use of a command or a control: who used it, where, and in which campaign."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from functools import cached_property

from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access
from hardwon.ledger.campaign import Campaign
from hardwon.ledger.discord import members, places
from hardwon.ledger.discord.members import DiscordUser, Link
from hardwon.ledger.discord.places import Channel
from hardwon.ledger.forecasts import Runner
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.ledger.views import vocabulary
from hardwon.ledger.views.declarations import Overview, overview

LARGEST_PARTY = 10  # above this, nothing is done for everyone unless the GM has seen who that is


@dataclass(frozen=True)
class Host:
    """What the bot needs from the server that runs it."""

    ledger: OpenLedger
    sign_in_address: Callable[[], str | None]  # a token completes it. None while only this computer reaches the pages
    runner: Callable[[Access], AbstractContextManager[Runner]]  # where a plan is played


@dataclass(frozen=True)
class BotCall:
    host: Host
    user: DiscordUser
    channel: Channel
    key: str  # the same if Discord delivers the interaction again
    message: str | None = None  # the id of the public message whose control was used
    chosen: Sequence[str] = ()  # in a menu
    typed: Mapping[str, str] = field(default_factory=dict)  # in a dialog, by each box's id

    @cached_property
    def link(self) -> Link:
        return places.link_of(self.host.ledger, self.channel)

    @cached_property
    def access(self) -> Access:
        return members.access_of(self.link, self.user)

    @cached_property
    def overview(self) -> Overview:
        return overview(self.access)

    @property
    def campaign(self) -> Campaign:
        return Campaign(self.access)

    def control(self, name: str, *arguments: object) -> str:
        """A control's id. It names the campaign, since the channel may be linked to another by the time it is used."""
        return ":".join([self.link.campaign.id, name, *map(str, arguments)])

    def plays(self, character: str) -> bool:
        return self.overview.is_gm or character in self.overview.own.values()

    def own_seated(self) -> dict[str, str]:
        """One's own characters in the open sessions, or in that of this channel's table, by id."""
        seated = vocabulary.seated(self.access, self.link.table)
        return {key: name for key, name in self.overview.own.items() if name in seated}

    def own_character(self) -> str:
        """The character that is meant when none is named: one's only one, or else one's only one in the session."""
        own = list((self.own_seated() or self.overview.own).values())
        if len(own) == 1:
            return own[0]
        advice = "You have several" if own else "You have none of your own"
        raise refusal("invalid", f"Say which character. {advice}, so fill in the character option.")
