"""The requests that wait for the GM, and their buttons."""

from dataclasses import replace
from typing import Any

from hardwon.discord.call import BotCall
from hardwon.discord.handlers import acting
from hardwon.discord.replies import MOST_CHOICES, Choice, Menu, Message, Reply, privately
from hardwon.discord.text import Line
from hardwon.ledger.discord.drafts import SavedDraft
from hardwon.ledger.views.forms import Step
from hardwon.ledger.views.log_range import log_range


def waiting(call: BotCall, fields: dict[str, Any]) -> Reply:
    person, is_gm = call.access.person, call.overview.is_gm
    found = [each for each in call.campaign.requests() if is_gm or person.is_called(each.by)]
    if not found:
        return privately("No requests are waiting." if is_gm else "None of your requests is waiting.")
    lines = [Line(f"{each.text} ({each.by})", str(each.entry)) for each in found]
    choices = [Choice(str(each.entry), f"{each.entry} · {each.text}", each.by) for each in found[:MOST_CHOICES]]
    menu = Menu("Settle one" if is_gm else "Withdraw one", call.control("request"), choices)
    return Reply(Message(lines, menus=[menu]))


def choose(call: BotCall) -> Reply:
    (request,) = log_range(call.access, after=int(call.chosen[0]) - 1, limit=1)
    approving, declining, withdrawing = acting.request_buttons(call, request.entry)
    return Reply(Message([Line(request.text)], [approving, declining] if call.overview.is_gm else [withdrawing]))


def approve(call: BotCall, entry: str) -> Reply:
    return acting.review(call, SavedDraft([Step("approve", {"entry": int(entry)})], origin=call.message))


def decline(call: BotCall, entry: str) -> Reply:
    return replace(acting.record(call, "decline", {"entry": int(entry)}), settles=call.message)


def withdraw(call: BotCall, entry: str) -> Reply:
    return replace(acting.record(call, "withdraw", {"entry": int(entry)}), settles=call.message)
