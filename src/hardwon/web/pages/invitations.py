"""Inviting people by link or QR code, and revoking them."""

from typing import Any

import segno
from fastapi import APIRouter, Response

from hardwon.core.names import fold
from hardwon.core.refusal import Refused
from hardwon.ledger import people
from hardwon.web import signin
from hardwon.web.rendering import messages
from hardwon.web.visit import CAMPAIGN, Posted, Visit, Visiting, text

router = APIRouter(prefix=CAMPAIGN + "/people")


def _page(visit: Visit, status: int = 200, **context: Any) -> Response:
    invitations = people.invitations(visit.access)
    invited = {fold(invitation.name) for invitation in invitations}
    with visit.access.reading() as history:
        players = dict.fromkeys(character.player for character in history.state.in_play() if character.player)
    return visit.render(
        "people.html",
        status,
        invitations=invitations,
        uninvited=[player for player in players if fold(player) not in invited],
        reaches_phones=visit.request.app.state.settings.url is not None,
        **{"fresh": None, "typed": {}, "refusal": None, **context},
    )


@router.get("")
def everyone(visit: Visiting) -> Response:
    return _page(visit)


@router.post("")
def invite(visit: Visiting, posted: Posted) -> Response:
    """The answer shows the link, since only its hash is kept and no address may hold it."""
    name = text(posted, "name")
    try:
        link = signin.invite_link(visit.request, people.invite(visit.access, name, text(posted, "role") == "gm"))
    except Refused as refused:
        return _page(visit, 422, typed=posted, refusal=messages(refused))
    code = segno.make(link, error="m", micro=False).png_data_uri(scale=8)
    return _page(visit, fresh={"name": name, "link": link, "code": code})


@router.post("/revoke")
def revoke(visit: Visiting, posted: Posted) -> Response:
    people.revoke(visit.access, text(posted, "invitation"))
    return visit.go(visit.url("people"))
