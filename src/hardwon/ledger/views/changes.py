"""What differs between two states, as one person may see it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from hardwon.core.character import Character
from hardwon.core.names import listing
from hardwon.core.points import as_number, show_points
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.ledger.results import Change, plain
from hardwon.ledger.views import sheets


def between(old: AnyState, new: AnyState, sees_marks: bool, only: Iterable[str] | None = None) -> list[Change]:
    same_table = old.rulebook is new.rulebook and old.party == new.party and old.session == new.session
    changes: list[Change] = []
    for key in {**old.characters, **new.characters} if only is None else only:
        before, after = old.characters.get(key), new.characters.get(key)
        if before and after:
            if only is None or not same_table or before != after:
                changes += _of_character(old, before, new, after, sees_marks)
        elif character := before or after:
            for what in ("status", "balance"):
                figures = [each and plain(getattr(each, what)) for each in (before, after)]
                changes.append(Change(character=character.name, what=what, before=figures[0], after=figures[1]))
    return changes + list(_differences(None, _party_figures(old), _party_figures(new)))


def _of_character(old: AnyState, before: Character, new: AnyState, after: Character, marks: bool) -> Iterator[Change]:
    had = {trait.id: trait for trait in sheets.shown_traits(old, before, marks)}
    has = {trait.id: trait for trait in sheets.shown_traits(new, after, marks)}
    yield from _differences(after.name, _totals(before), _totals(after))
    for key, trait in {**had, **has}.items():
        figures = _trait_figures(old, before, had.get(key, trait), marks), _trait_figures(new, after, trait, marks)
        for change in _differences(after.name, *figures):
            yield change.model_copy(update={"what": f"{trait.name} {change.what}".removesuffix(" level")})
    yield from _differences(after.name, sheets.derived(old, before), sheets.derived(new, after))


def _totals(character: Character) -> dict[str, Any]:
    points = {total: as_number(getattr(character, total)) for total in ("balance", "earned", "spent")}
    return {"name": character.name, "player": character.player, "status": character.status, **points}


def _trait_figures(state: AnyState, character: Character, trait: Trait, sees_marks: bool) -> dict[str, Any]:
    if trait.kind not in state.rulebook.kinds:
        return {}
    figures = sheets.trait_row(state, character, trait, sees_marks)
    if figures["level"] is None and trait.id in character.levels:
        figures["level"] = "owned"
    return figures


def _party_figures(state: AnyState) -> dict[str, Any]:
    return {
        "in_session": state.session.open,
        "spending_open": state.spending_open,
        **plain(state.game.party_derived(state)),
    }


def _differences(character: str | None, old: Mapping[str, Any], new: Mapping[str, Any]) -> Iterator[Change]:
    for what in {**old, **new}:
        if old.get(what) != new.get(what):
            yield Change(character=character, what=what, before=old.get(what), after=new.get(what))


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


def label(state: AnyState, what: str) -> str:
    """What a change is about, for people."""
    if what == "balance":
        return str(state.rules.currency)
    return state.game.label(what) if what.islower() and " " not in what else what


def sentence(state: AnyState, change: Change) -> str:
    whose = f"{change.character}: " if change.character else ""
    return f"{whose}{label(state, change.what)} {in_words(change.before)} → {in_words(change.after)}"
