"""What can be recorded for a character with one tap, found by trying the game's own declarations."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from hardwon.core.action import Action, CharacterAction, TraitAction, actions_of, title_of
from hardwon.core.actions import SHARED
from hardwon.core.actions.rolls import Roll
from hardwon.core.character import Character
from hardwon.core.fields import read
from hardwon.core.refusal import Refused
from hardwon.core.state import AnyState
from hardwon.ledger.access import Person
from hardwon.ledger.deciding import may_do

_SHARED_VERBS = {declaration.verb for declaration in SHARED}


class QuickAction(NamedTuple):
    title: str
    verb: str
    fields: dict[str, Any]


class Meter(NamedTuple):
    key: str
    label: str
    value: int


@dataclass(frozen=True)
class QuickActions:
    session: int  # a tap carries it, in case it arrives after the session's end
    rolls: list[QuickAction]  # those that need no trait
    meters: list[Meter]
    others: list[QuickAction]


def quick_actions(state: AnyState, character: Character, person: Person) -> QuickActions | None:
    """None unless the character is in an open session and this person acts for it."""
    session = state.session_of(character)
    if session is None or character.status == "retired" or not person.plays(state, character):
        return None
    return QuickActions(
        session=session.number,
        rolls=[
            QuickAction(title, Roll.verb, {**fields, "character": character.id})
            for title, fields in roll_action(state).quick_rolls(state)
        ],
        meters=[
            Meter(key, state.game.label(key), character.meters.get(key, 0)) for key in state.game.meters(state.rules)
        ],
        others=list(_acceptable(state, character, person)),
    )


def roll_action(state: AnyState) -> type[Roll]:
    roll = actions_of(state.game)[Roll.verb]
    assert issubclass(roll, Roll)
    return roll


def own_actions(state: AnyState, person: Person) -> dict[str, type[Action]]:
    """The actions that are particular to this game, and open to this person."""
    own = {verb: action for verb, action in actions_of(state.game).items() if verb not in _SHARED_VERBS}
    return {verb: action for verb, action in own.items() if may_do(action, state, person) and action.is_useful(state)}


def _acceptable(state: AnyState, character: Character, person: Person) -> Iterator[QuickAction]:
    """The game's in-session actions that would be accepted now, given only the character and one of its traits."""
    for verb, action in own_actions(state, person).items():
        is_plain = issubclass(action, CharacterAction) and not issubclass(action, TraitAction)
        if not (is_plain and state.game.facts[verb].needs_session):
            continue
        traits = [{"trait": state.held(character, trait).name} for trait in character.levels]
        for given in traits if "trait" in action.model_fields else [{}]:
            fields = {"character": character.id, **given}
            try:
                read(action, fields, state).checked(state, rng=None)
            except Refused:
                continue
            yield QuickAction(": ".join([title_of(action), *given.values()]), verb, fields)
