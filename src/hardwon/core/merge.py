"""Laying changes over a document, for house rules and amendments."""

from collections.abc import Callable, Mapping
from typing import Any

from hardwon.core.names import slug


def merge(base: Mapping[str, Any], patch: Mapping[str, Any], same: Callable[[str], str] = slug) -> dict[str, Any]:
    """Maps merge by key, lists are replaced and null deletes. Keys that `same` maps alike are one key."""
    merged = dict(base)
    spelling = {same(key): key for key in base}
    for given, value in patch.items():
        key = given if given in base else spelling.get(same(str(given)), given)
        if value is None:
            merged.pop(key, None)
        elif isinstance(value, Mapping):
            merged[key] = merge(merged[key] if isinstance(merged.get(key), Mapping) else {}, value, same)
        else:
            merged[key] = value
    return merged
