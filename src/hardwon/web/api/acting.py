"""Whose view and rights a request has. With a GM's token, a client can act as any player."""

from dataclasses import replace
from typing import Annotated

from fastapi import Depends, Query

from hardwon.core.fields import checked_name
from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access, Person
from hardwon.web.auth import SignedIn

AS_PLAYER = "as_player"
_ABOUT = "With a GM's token: answer in this player's view, and act with their rights and in their name."


async def _acting(
    access: SignedIn, player: Annotated[str | None, Query(alias=AS_PLAYER, description=_ABOUT)] = None
) -> Access:
    if player is None:
        return access
    if not access.person.gm:
        raise refusal("not-allowed", "Only a GM's token may stand in for a player.")
    return replace(access, person=Person(checked_name(player), gm=False))


Acting = Annotated[Access, Depends(_acting)]
