"""A player's own part in the session's end: their yeses and their dice."""

from dataclasses import replace
from typing import Any

from hardwon.core.names import listing
from hardwon.discord.call import BotCall
from hardwon.discord.handlers import acting, dice
from hardwon.discord.replies import MOST_ROWS, Button, Choice, Menu, Message, Reply, in_parts
from hardwon.discord.text import Line, tag
from hardwon.ledger import guided_end, recording


def begin(call: BotCall, fields: dict[str, Any]) -> Reply:
    return Reply(_page(call, fields["character"]))


def begin_by_button(call: BotCall) -> Reply:
    if call.chosen:
        return Reply(_page(call, call.chosen[0]))
    if len(seated := call.own_seated()) > 1:
        choices = in_parts([Choice(key, name) for key, name in seated.items()])[0]
        return Reply(Message([Line("For whom?")], menus=[Menu("Your character", call.control("answer"), choices)]))
    return Reply(_page(call, call.own_character()))


def answers(call: BotCall, character: str, menu: str) -> Reply:
    own = guided_end.own_part(call.access, character)
    parts = in_parts(list(own.questions))
    shown = parts[int(menu)] if int(menu) < len(parts) else []
    yeses = [key for key in own.questions if (tag(key) in call.chosen if key in shown else key in (own.answers or ()))]
    recording.do(call.access, "answer", {"character": character, "answers": yeses, "key": call.key})
    return Reply(_page(call, character))


def roll(call: BotCall, character: str) -> Reply:
    return _with_dice(call, character, {"roll": True})


def dice_dialog(call: BotCall, character: str) -> Reply:
    return dice.dialog(call.control("my-totals", character), guided_end.own_part(call.access, character).due)


def totals(call: BotCall, character: str) -> Reply:
    given = {die.purpose: total for die, total in dice.typed(call, guided_end.own_part(call.access, character).due)}
    return _with_dice(call, character, {"dice": given}) if given else Reply(_page(call, character))


def _with_dice(call: BotCall, character: str, fields: dict[str, Any]) -> Reply:
    """Record dice. Unlike yeses, they are told to the channel."""
    reply = acting.record(call, "answer", {"character": character, **fields})
    return replace(reply, private=_page(call, character))


def _page(call: BotCall, character: str) -> Message:
    own = guided_end.own_part(call.access, character)
    lines = [Line(f"at the end of session {own.session}", own.character)]
    if own.answers is not None:
        lines.append(Line(listing(own.questions.get(key, key) for key in own.answers) or "nothing", "Yes to:"))
    lines += dice.lines({own.character: own.dice}, own.due)
    if not (own.questions or own.dice or own.due):
        lines.append(Line("There is nothing to answer or roll."))
    lines += [Line(), Line("It counts when the GM ends the session.")]
    choices = [Choice(tag(key), label, chosen=key in (own.answers or ())) for key, label in own.questions.items()]
    menus = [
        Menu("Which can you answer with yes?", call.control("my-answers", own.id, place), part, several=True)
        for place, part in enumerate(in_parts(choices)[: MOST_ROWS - 1])
    ]
    buttons = [
        Button("Roll for me", call.control("my-roll", own.id), "primary"),
        Button("Type my totals", call.control("my-dice", own.id)),
    ]
    return Message(lines, buttons if own.due else (), menus)
