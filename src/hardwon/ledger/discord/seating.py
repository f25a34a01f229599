"""A session's Join button. `attend` is a GM's action, which the button lets a player use for their own character."""

from dataclasses import replace
from datetime import timedelta
from typing import Any

from hardwon.core.refusal import refusal
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.discord import timestamp
from hardwon.ledger.results import Receipt
from hardwon.ledger.views import declarations
from hardwon.store import discord_bot

_LIFE = timedelta(days=365)  # a game played by post keeps a session open for months


def offer_seats(access: Access, start: int) -> None:
    """Let any player join the session that this entry started."""
    access.only_gm("open a session to all")
    with access.ledger.database.writing() as connection:
        discord_bot.put_note(connection, access.campaign, _note(access, start), "", timestamp(), timestamp(_LIFE))


def candidates(access: Access, start: int) -> dict[str, str]:
    """This person's characters that sit at no table, by id. A refusal if there is none."""
    _table(access, start)
    with access.reading() as history:
        own = history.state.played_by(access.person.name)
    if not own:
        raise refusal("unknown", "You have no character yet. Make one with /do add.")
    if not (free := {each.id: each.name for each in own if each.table is None}):
        raise refusal("duplicate", "You are in a session already, with each of your characters.")
    return free


def to_review(access: Access, start: int, character: str) -> Receipt | None:
    """What joining would do, where it would cost a new character its points."""
    with access.reading() as history:
        is_new = history.state.find(character).status == "creation"
    if not (is_new and declarations.action(_as_gm(access), "attend").reviewed):
        return None
    return _for_a_player(recording.preview(_as_gm(access), "attend", _fields(access, start, character)))


def take_seat(access: Access, start: int, character: str, key: str) -> Receipt:
    return _for_a_player(recording.do(_as_gm(access), "attend", {**_fields(access, start, character), "key": key}))


def _for_a_player(receipt: Receipt) -> Receipt:
    """A GM's receipt may have findings about anyone's character."""
    return receipt.model_copy(update={"findings": []})


def _as_gm(access: Access) -> Access:
    return replace(access, person=replace(access.person, gm=True))


def _fields(access: Access, start: int, character: str) -> dict[str, Any]:
    if character not in declarations.overview(access).own:
        raise refusal("not-allowed", "You can join only with a character of your own.")
    return {"character": character, "table": _table(access, start)}


def _table(access: Access, start: int) -> str:
    with access.consulting() as (history, connection):
        offered = discord_bot.get_note(connection, _note(access, start), timestamp())
        found = next((each for each in history.state.open.values() if each.start == start), None)
    if not (offered and found):
        raise refusal("wrong-time", "That session is over.")
    return found.table


def _note(access: Access, start: int) -> str:
    return f"seats:{access.campaign.id}:{start}"
