"""What can be recorded with one tap, found by trying the game's own declarations."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from hardwon.core.action import Action, CharacterAction, TraitAction, actions_of
from hardwon.core.actions import SHARED
from hardwon.core.actions.corrections import Strike
from hardwon.core.character import Character
from hardwon.core.fields import read
from hardwon.core.history import History
from hardwon.core.refusal import Refused
from hardwon.core.state import AnyState
from hardwon.ledger.access import Person
from hardwon.ledger.deciding import may_do

_SHARED_VERBS = {declaration.verb for declaration in SHARED}


@dataclass(frozen=True)
class QuickAction:
    verb: str
    fields: dict[str, Any]


def own_actions(state: AnyState, person: Person) -> dict[str, type[Action]]:
    """The actions that are particular to this game, and open to this person."""
    actions = actions_of(state.game).items()
    return {verb: action for verb, action in actions if verb not in _SHARED_VERBS and may_do(action, state, person)}


def may_strike(history: History, number: int, person: Person) -> bool:
    if history.timeline.entry(number).struck:
        return False
    return person.is_gm(history.state) or not any(Strike(entry=number).denied(history, person.name or ""))


def moves(state: AnyState, character: Character, person: Person) -> Iterator[QuickAction]:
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
            yield QuickAction(verb, fields)
