"""Dice at a session's end, as a player and the GM both see and type them."""

from collections.abc import Iterator, Mapping, Sequence

from hardwon.core.refusal import Refused, refusal
from hardwon.discord.call import BotCall
from hardwon.discord.replies import MOST_INPUTS, Dialog, Input, Reply
from hardwon.discord.text import Line, clip, tag
from hardwon.ledger.views.screens.own_end import DueDie


def lines(rolled: Mapping[str, Mapping[str, int]], missing: Sequence[DueDie]) -> list[Line]:
    told = [Line(f"• {name}, {purpose}: {total}") for name in rolled for purpose, total in rolled[name].items()]
    return told + [Line(f"• {die.character}, {die.purpose}: {die.dice} to roll") for die in missing]


def dialog(control: str, missing: Sequence[DueDie]) -> Reply:
    if not missing:
        raise refusal("duplicate", "Every die has been rolled by now.")
    boxes = [Input(_id(die), f"{clip(die.purpose, 34)} ({die.dice})", die.character) for die in missing[:MOST_INPUTS]]
    return Reply(dialog=Dialog("Totals rolled at the table", control, boxes))


def typed(call: BotCall, missing: Sequence[DueDie]) -> Iterator[tuple[DueDie, int]]:
    """Each die that the dialog has a total for. One that someone else gave meanwhile stands."""
    for die in missing:
        if text := call.typed.get(_id(die)):
            try:
                yield die, die.total(text)
            except Refused as refused:
                raise refusal("invalid", f"{die.character}, {die.purpose}: {refused}") from None


def _id(die: DueDie) -> str:
    return tag(die.character, die.purpose)
