"""A session's end, step by step: the game's questions, and its dice one by one, since a total may bring on another."""

from dataclasses import dataclass, replace
from typing import Any

from hardwon.core.actions.answers import end_action
from hardwon.core.actions.session_end import EndSession, Prompt
from hardwon.core.die import Die
from hardwon.core.fields import checked_name
from hardwon.core.history import History
from hardwon.core.names import fold
from hardwon.core.refusal import refusal, refuse_any
from hardwon.core.session import Session
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.envelope import Fields
from hardwon.ledger.views.screens.own_end import DueDie, OwnPart, part_of
from hardwon.ledger.views.vocabulary import character_named, session_meant

_DOING = "end a session"


@dataclass(frozen=True)
class Ending:
    session: int
    start: int  # its entry
    table: str
    title: str | None
    present: list[str]
    prompts: list[Prompt]  # one of them is for the dice
    answered: list[str]  # those who have given answers or dice
    offers_rewards: bool  # only where there are accounts or tables, so that a plain campaign is asked no more


def ending(access: Access, table: str | None = None) -> Ending:
    access.only_gm(_DOING)
    with access.reading() as history:
        state = history.state
        if not (session := session_meant(access, history.state, table)):
            raise refusal("wrong-time", "No session is open.")
        present, asked = state.present(session), _prompts(history, session)
        if all(prompt.style != "dice" for prompt in asked):
            asked.append(Prompt("dice", "dice", "Roll the dice that are due."))
        return Ending(
            session=session.number,
            start=session.start,
            table=session.table,
            title=session.title,
            present=[each.name for each in present],
            prompts=asked,
            answered=[each.name for each in present if each.answers is not None or each.dice],
            offers_rewards=bool(state.rules.accounts or not session.is_main),
        )


def prompts(access: Access, table: str | None = None) -> list[Prompt]:
    """What the end asks, in the rulebook's order. What players have answered is `suggested`."""
    access.only_gm(_DOING)
    with access.reading() as history:
        return _prompts(history, session_meant(access, history.state, table))


def _prompts(history: History, session: Session | None) -> list[Prompt]:
    state = history.state
    action, present = end_action(state), state.present(session) if session else []
    theirs = {each.name: list(each.answers) for each in present if each.answers is not None}
    return [
        replace(prompt, suggested=theirs) if prompt.style == "grid" and theirs else prompt
        for prompt in action.prompts(state, session)
    ]


def own_part(access: Access, character: str) -> OwnPart:
    with access.reading() as history:
        state = history.state
        found = state.find(checked_name(character))
        refuse_any(state.absence(found))
        return part_of(history, found)


def dice_of(access: Access, fields: Fields) -> tuple[dict[str, dict[str, int]], list[DueDie]]:
    """Of the dice that an end with these fields calls for: the totals that stand, and those that are missing."""
    details = recording.preview(access, EndSession.verb, fields).details
    needed = details["dice_needed"]
    missing = [DueDie(**die) for die in details["dice_due"] if die["purpose"] in needed.get(die["character"], ())]
    return details["dice"], missing


def roll(access: Access, die: DueDie) -> int:
    return Die(die.character, die.purpose, die.highest // die.lowest, die.lowest).roll(access.ledger.rng)


def with_total(access: Access, fields: Fields, die: DueDie, total: int) -> dict[str, Any]:
    """The fields with one more die. Totals that were given ahead of their turn stay."""
    dice: dict[str, dict[str, int]] = {}
    for name, totals in [*fields.get("dice", {}).items(), (die.character, {die.purpose: total})]:
        dice.setdefault(character_named(access, name) or name, {}).update(totals)
    return {**fields, "dice": dice}


def without_stale_dice(access: Access, fields: Fields) -> dict[str, Any]:
    """The fields without any total whose roll has since been struck, or whose player has since given one."""
    kept = {name: value for name, value in fields.items() if name != "dice"}
    given = {
        (character_named(access, name), fold(purpose)): total
        for name, totals in fields.get("dice", {}).items()
        for purpose, total in totals.items()
    }
    while given and (due := [die for die in dice_of(access, kept)[1] if (die.character, fold(die.purpose)) in given]):
        for die in due:
            kept = with_total(access, kept, die, given[die.character, fold(die.purpose)])
    return kept


def with_all_rolled(access: Access, fields: Fields) -> dict[str, Any]:
    rolled = dict(fields)
    while missing := dice_of(access, rolled)[1]:
        for die in missing:
            rolled = with_total(access, rolled, die, roll(access, die))
    return rolled
