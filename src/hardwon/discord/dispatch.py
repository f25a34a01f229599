"""Finding the handler of a command or a control. Any refusal goes to the caller alone."""

import logging
from collections.abc import Callable, Mapping
from typing import Any

from hardwon.core.refusal import Refused, refusal
from hardwon.discord import commands, options
from hardwon.discord.call import BotCall
from hardwon.discord.handlers import acting, answering, buying, ending, looking, people, requests, seats
from hardwon.discord.replies import Message, Reply, refusing
from hardwon.discord.text import Line

_COMMANDS: dict[str, Callable[[BotCall, dict[str, Any]], Reply]] = {
    "sheet": looking.sheet,
    "why": looking.why,
    "party": looking.party,
    "plan": buying.plan,
    "buy": buying.buy,
    "spend": buying.spend,
    "requests": requests.waiting,
    "start-session": seats.begin,
    "answer": answering.begin,
    "end-session": ending.begin,
    "web": people.web,
    "gm-table": people.table,
}
# Each takes the call, and then the arguments in the control's id.
_CONTROLS: dict[str, Callable[..., Reply]] = {
    "confirm": acting.confirm,
    "cancel": acting.cancel,
    "take-back": acting.take_back,
    "buy": buying.choose,
    "buy-with": buying.with_details,
    "review": acting.review_saved,
    "request": requests.choose,
    "approve": requests.approve,
    "decline": requests.decline,
    "withdraw": requests.withdraw,
    "seat": seats.join,
    "seated": seats.take_seat,
    "answer": answering.begin_by_button,
    "let-in": people.let_in,
    "turn-away": people.turn_away,
    "my-answers": answering.answers,
    "my-roll": answering.roll,
    "my-dice": answering.dice_dialog,
    "my-totals": answering.totals,
    "turn": ending.turn,
    "end": ending.confirm,
    "pick": ending.pick,
    "write": ending.text_dialog,
    "written": ending.written,
    "roll": ending.roll,
    "dice": ending.dice_dialog,
    "totals": ending.totals,
}
_FAULT = "Hardwon ran into a fault of its own. See /sheet or /party before you try again."

_logger = logging.getLogger(__name__)


def command(call: BotCall, name: str, given: Mapping[str, Any]) -> Reply:
    return _answered(lambda: _command(call, name, given))


def control(call: BotCall, control_id: str) -> Reply:
    return _answered(lambda: _control(call, control_id))


def _command(call: BotCall, name: str, given: Mapping[str, Any]) -> Reply:
    if name == "link":
        return people.link(call, given["code"], given.get("only-here", False), given.get("gm-role"))
    if name == "join":
        return people.join(call, given["name"])
    if (found := commands.of_campaign(call.access).get(name)) is None:
        raise refusal("unknown", f"This channel plays {call.overview.game_title}, which has no such command.")
    fields = options.read(call, found, given)
    if handler := _COMMANDS.get(name):
        return handler(call, fields)
    verb = found.path[-1]
    if found.path[0] == "ask":
        return acting.act(call, "ask", {"action": verb, "fields": fields})
    return acting.act(call, verb, fields)


def _control(call: BotCall, control_id: str) -> Reply:
    campaign, name, *arguments = control_id.split(":")
    if campaign != call.link.campaign.id:
        raise refusal("wrong-time", "This belongs to a campaign that the channel is no longer linked to.")
    return _CONTROLS[name](call, *arguments)


def _answered(handle: Callable[[], Reply]) -> Reply:
    try:
        return handle()
    except Refused as refused:
        return refusing(refused)
    except Exception:
        _logger.exception("A Discord interaction failed")
        return Reply(Message([Line(_FAULT)]), refused=True)
