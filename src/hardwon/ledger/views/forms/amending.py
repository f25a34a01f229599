"""What an amendment starts from, and the least patch that leads from there to what is wanted."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hardwon.core.action import Action, actions_of
from hardwon.core.actions.corrections import amendable_fact
from hardwon.core.history import History
from hardwon.core.state import AnyState


@dataclass(frozen=True)
class Original:
    action: type[Action]
    fields: dict[str, Any]
    state: AnyState  # just before the entry


def original(history: History, number: int) -> Original:
    """An entry as it now stands, in the fields that would ask for it, with its dice."""
    fact = amendable_fact(history.timeline.entry(number))
    then = history.state_before(number)
    action = actions_of(history.state.game)[fact.verb]
    fields = action.recall(fact, then)
    if "dice" in action.model_fields:
        fields["dice"] = {then.find(name).id: totals for name, totals in fact.details(then)["dice"].items()}
    return Original(action, fields, then)


def patch(old: Mapping[str, Any], new: Mapping[str, Any], in_order: bool = True) -> dict[str, Any]:
    """What to merge over `old` to get `new`, which was typed into a form: there 3 is "3", and false is nothing."""
    changes: dict[str, Any] = {}
    for key in {**old, **new}:
        before, after = old.get(key), new.get(key)
        if isinstance(before, Mapping) and isinstance(after, Mapping):
            if inner := patch(before, after, in_order):
                changes[key] = inner
        elif _as_typed(before, in_order) != _as_typed(after, in_order):
            changes[key] = after
    return changes


def _as_typed(value: object, in_order: bool) -> object:
    if isinstance(value, Mapping):
        return {key: typed for key, inner in value.items() if (typed := _as_typed(inner, in_order))} or None
    if isinstance(value, list | tuple):
        items = [_as_typed(inner, in_order) for inner in value]
        return (items if in_order else sorted(items, key=str)) or None
    return None if value is None or value is False else str(value)
