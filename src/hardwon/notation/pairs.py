"""NAME=VALUE, lists with commas, and JSON. `flag` is the flag or option that a message names."""

import json
from collections.abc import Sequence
from typing import Any

from hardwon.core.names import fold
from hardwon.notation import NotationError


def pair(text: str, flag: str) -> tuple[str, str | None]:
    """The two sides of NAME=VALUE. The value is None where there is no "="."""
    name, equals, value = text.partition("=")
    if not name.strip():
        raise NotationError(f'{flag} needs a name before the "=", and "{text}" has none.')
    return name.strip(), value.strip() if equals else None


def full_pair(text: str, flag: str, form: str) -> tuple[str, str]:
    name, value = pair(text, flag)
    if value is None:
        raise NotationError(f'{flag} takes {form}, not "{text}".')
    return name, value


def commas(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item.strip()]


def parsed(text: str, flag: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError) as error:
        raise NotationError(f"{flag} is not valid JSON: {error}.") from None


def put(document: dict[str, Any], path: Sequence[str], value: Any, flag: str) -> None:
    """Set a nested key. Lists and maps add up, and any other clash is a mistake rather than a silent choice."""
    key = next((old for old in document if fold(old) == fold(path[0])), path[0])
    if len(path) == 1 and key not in document:
        document[key] = value
    elif len(path) > 1 and isinstance(document.setdefault(key, {}), dict):
        put(document[key], path[1:], value, flag)
    elif isinstance(document[key], list) and isinstance(value, list):
        document[key] += value
    elif isinstance(document[key], dict) and isinstance(value, dict):
        for inner, each in value.items():
            put(document[key], [inner], each, flag)
    elif len(path) > 1 or document[key] != value:
        raise NotationError(f"{flag} gives {key} twice.")


def laid_over(base: Any, patch: dict[str, Any]) -> dict[str, Any]:
    """Maps merge by key. A null is kept, so that the ledger sees which key to delete."""
    if not isinstance(base, dict):
        return patch
    return base | {key: laid_over(base.get(key), new) if isinstance(new, dict) else new for key, new in patch.items()}
