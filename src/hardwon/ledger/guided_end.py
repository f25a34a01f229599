"""A session's end, step by step: the game's questions, and its dice one by one, since a total may bring on another."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hardwon.core.action import find_action
from hardwon.core.actions.session_end import EndSession, Prompt
from hardwon.core.die import Die
from hardwon.core.refusal import refusal
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.views.vocabulary import character_named

Fields = Mapping[str, Any]


@dataclass(frozen=True)
class DueDie:
    character: str
    purpose: str
    dice: str  # as "2d6"
    lowest: int
    highest: int

    def total(self, typed: str) -> int:
        """What someone typed as this die's total, or a refusal."""
        if typed.isascii() and typed.isdigit() and len(typed) < 10 and self.lowest <= int(typed) <= self.highest:
            return int(typed)
        raise refusal("invalid", f"{self.dice} shows {self.lowest} to {self.highest}.")


def prompts(access: Access) -> list[Prompt]:
    """What the end asks, in the rulebook's order."""
    access.only_gm("end a session")
    with access.reading() as history:
        action = find_action(history.state.game, EndSession.verb)
        assert issubclass(action, EndSession)
        return action.prompts(history.state)


def missing_dice(access: Access, fields: Fields) -> list[DueDie]:
    """The dice that an end with these fields calls for, and has no total for."""
    details = recording.preview(access, EndSession.verb, fields).details
    needed = details["dice_needed"]
    return [DueDie(**die) for die in details["dice_due"] if die["purpose"] in needed.get(die["character"], ())]


def roll(access: Access, die: DueDie) -> int:
    return Die(die.character, die.purpose, die.highest // die.lowest, die.lowest).roll(access.ledger.rng)


def with_total(access: Access, fields: Fields, die: DueDie, total: int) -> dict[str, Any]:
    """The fields with one more die. Totals that were given ahead of their turn stay."""
    dice: dict[str, dict[str, int]] = {}
    for name, totals in [*fields.get("dice", {}).items(), (die.character, {die.purpose: total})]:
        dice.setdefault(character_named(access, name) or name, {}).update(totals)
    return {**fields, "dice": dice}
