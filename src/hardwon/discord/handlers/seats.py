"""Starting a session, and joining it by its button."""

from typing import Any

from hardwon.discord import wording
from hardwon.discord.call import LARGEST_PARTY, BotCall
from hardwon.discord.handlers import acting
from hardwon.discord.replies import MOST_CHOICES, Button, Choice, Menu, Message, Reply
from hardwon.discord.text import Line
from hardwon.ledger.discord import seating
from hardwon.ledger.views import vocabulary


def begin(call: BotCall, fields: dict[str, Any]) -> Reply:
    """At a named table or in a large campaign, it starts with nobody but those whom the GM names."""
    if fields.get("table") or len(vocabulary.in_play(call.access)) > LARGEST_PARTY:
        fields.setdefault("present", [])
    return acting.act(call, "start-session", fields)


def join(call: BotCall, start: str) -> Reply:
    free = seating.candidates(call.access, int(start))
    if not call.chosen and len(free) > 1:
        choices = [Choice(key, name) for key, name in free.items()][:MOST_CHOICES]
        menu = Menu("Your character", call.control("seat", start), choices)
        return Reply(Message([Line("Who joins?")], menus=[menu]))
    character = next(iter(call.chosen or free))
    if preview := seating.to_review(call.access, int(start), character):
        lines = [Line("Nothing is recorded yet."), Line(), *wording.receipt(preview)]
        return Reply(Message(lines, [Button("Join", call.control("seated", start, character), "success")]))
    return take_seat(call, start, character)


def take_seat(call: BotCall, start: str, character: str) -> Reply:
    return acting.announce(call, [seating.take_seat(call.access, int(start), character, call.key)])
