"""Linking a server, joining, letting people in, tables, and the link to the pages."""

from typing import Any

from hardwon.core.refusal import refusal
from hardwon.discord.call import BotCall
from hardwon.discord.replies import Button, Message, Reply, privately
from hardwon.discord.text import Line
from hardwon.ledger.admin import joining
from hardwon.ledger.discord import members, places


def link(call: BotCall, code: str, only_here: bool, gm_role: str | None) -> Reply:
    access = places.link(call.host.ledger, code, call.user, call.channel, only_here, gm_role)
    lines = [
        Line(f"is played in this {'channel' if only_here else 'server'}.", access.campaign.name),
        Line("Use /join with your name, and the GM lets you in."),
    ]
    others = [] if only_here else places.of_other_campaigns(access, call.channel.server)
    note = Line("These channels keep the campaign that they had. To move one, use /link there with only-here.")
    return Reply(Message([note, *(Line(f"• {label}") for label in others)]) if others else None, Message(lines))


def join(call: BotCall, name: str) -> Reply:
    request = members.join(call.link, call.user, name)
    if request is None:
        return privately(f"You are in as {call.access.person.name}, and your role makes you a GM.")
    buttons = [
        Button("Let in", call.control("let-in", request), "success"),
        Button("Turn away", call.control("turn-away", request)),
    ]
    return Reply(public=Message([Line(f"asks to join as {name}.", f"@{call.user.username}")], buttons))


def let_in(call: BotCall, request_id: str, origin: str = "") -> Reply:
    """A name that is taken needs a second press, in private. `origin` is then the public message of the request."""
    request = _waiting(call, request_id)
    if request.name_use and not origin:
        lines = [Line(request.name_use.text), Line(f"{request.note} asks for that name.")]
        again = Button("Let them in", call.control("let-in", request_id, call.message), "success")
        return Reply(Message(lines, [again]))
    person = joining.let_in(call.access, request_id, knows_name_is_taken=bool(origin))
    welcome = Message([Line("is in. Try /sheet, or make a character with /do add.", person.name or "")])
    return Reply(public=welcome, settles=origin or call.message)


def turn_away(call: BotCall, request_id: str) -> Reply:
    request = _waiting(call, request_id)
    joining.turn_away(call.access, [request_id])
    return Reply(Message([Line(f"{request.name} is turned away.")]), settles=call.message)


def table(call: BotCall, fields: dict[str, Any]) -> Reply:
    name = fields.get("name")
    places.set_table(call.access, call.channel, name)
    told = f"This is now the table {name}. Its sessions start and end here." if name else "This is no longer a table."
    return Reply(public=Message([Line(told)]))


def web(call: BotCall, fields: dict[str, Any]) -> Reply:
    campaign = call.access.campaign.name
    if not (address := call.host.sign_in_address()):
        raise refusal("unavailable", "Hardwon's pages can be reached only from the computer that it runs on.")
    token, life = members.web_token(call.link, call.user)
    lasts = "a day" if life.days == 1 else f"{life.days} days"
    told = Line(f"Whoever has this link is you in {campaign}, so keep it to yourself. It works for {lasts}.")
    return privately(told, Line(address + token, is_link=True))


def _waiting(call: BotCall, request_id: str) -> joining.JoinRequest:
    if request := next((each for each in joining.waiting(call.access) if each.id == request_id), None):
        return request
    raise refusal("unknown", "That person is no longer waiting.")
