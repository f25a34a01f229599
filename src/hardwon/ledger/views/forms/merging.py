"""Joining the edits that were made in a form to what others have changed since it was drawn."""

from collections.abc import Mapping
from typing import Any

from hardwon.ledger.views.forms.amending import patch


def rebased(shown: Any, edited: Any, latest: Any) -> Any:
    """`latest`, with the edits that were made to `shown`. So a form left open undoes nobody else's change."""
    if _are_alike(shown, latest):
        return edited
    if _are_alike(shown, edited):
        return latest
    versions = (shown, edited, latest)
    if all(isinstance(each, Mapping | None) for each in versions):
        shown, edited, latest = (each or {} for each in versions)
        merged = {key: rebased(shown.get(key), edited.get(key), latest.get(key)) for key in {**latest, **edited}}
        return {key: value for key, value in merged.items() if value is not None}
    if all(_is_a_set(each or []) for each in versions):
        shown, edited, latest = (each or [] for each in versions)
        kept = [each for each in edited if each in latest or each not in shown]
        return kept + [each for each in latest if each not in shown and each not in kept]
    return edited


def _are_alike(one: object, other: object) -> bool:
    return not patch({"": one}, {"": other})


def _is_a_set(value: object) -> bool:
    """Whether it is a list of names, each once. In a list of numbers the places matter, so it can't be merged."""
    if not isinstance(value, list) or not all(isinstance(each, str) and not each[:1].isdigit() for each in value):
        return False
    return len(set(value)) == len(value)
