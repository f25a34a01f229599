"""A sheet's figures in words."""

from collections.abc import Mapping
from typing import Any

from hardwon.core.names import listing
from hardwon.core.points import show_points
from hardwon.core.state import AnyState


def in_words(value: Any) -> str:
    """Any figure of a sheet, for people."""
    if value is None or value in ([], {}):
        return "none"
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return show_points(value)
    if isinstance(value, Mapping):
        return ", ".join(f"{key.replace('_', ' ')} {in_words(inner)}" for key, inner in value.items())
    return listing(map(in_words, value)) if isinstance(value, list) else str(value)


def figure_text(state: AnyState, key: str, value: Any) -> str:
    """A value of `derived`, in the game's own words if it has any for it."""
    return state.game.figure_words(key, value) or in_words(value)
