"""What differs between two states, as one person may see it."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from hardwon.core.accounts import accounts_of
from hardwon.core.character import Character
from hardwon.core.points import as_number
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.ledger.results import Change, plain
from hardwon.ledger.views import sheets
from hardwon.ledger.views.figures import figure_text
from hardwon.ledger.views.figures import in_words as in_words


def between(old: AnyState, new: AnyState, sees_marks: bool, tabled: bool = False) -> list[Change]:
    """`tabled` says that a table of the receipt tells the characters' changes already."""
    same_table = old.rulebook is new.rulebook and old.party == new.party
    found: list[_Difference] = []
    for key in new.changed_since(old):
        before, after = old.characters.get(key), new.characters.get(key)
        if before and after:
            if not same_table or before != after:
                found += _of_character(old, before, new, after, sees_marks)
        elif character := before or after:
            for what in ("status", "balance"):
                figures = [each and plain(getattr(each, what)) for each in (before, after)]
                found.append(_Difference(character.name, what, *figures))
    found += _differences(None, _party_figures(old), _party_figures(new))
    paid = {each.character for each in found if each.what == "balance"}
    return [
        Change(
            **each._asdict(),
            label=label(new, each.what),
            before_text=figure_text(old, each.what, each.before),
            after_text=figure_text(new, each.what, each.after),
            minor=_is_minor(each, paid, tabled),
        )
        for each in found
    ]


class _Difference(NamedTuple):
    character: str | None
    what: str
    before: Any
    after: Any


def _is_minor(change: _Difference, paid: set[str | None], tabled: bool) -> bool:
    echoes_balance = change.what in ("earned", "spent") and change.character in paid
    return change.what == "in_session" or echoes_balance or (tabled and change.what != "balance")


def _of_character(
    old: AnyState, before: Character, new: AnyState, after: Character, marks: bool
) -> Iterator[_Difference]:
    had = {trait.id: trait for trait in sheets.shown_traits(old, before, marks)}
    has = {trait.id: trait for trait in sheets.shown_traits(new, after, marks)}
    yield from _differences(after.name, _totals(before), _totals(after))
    if before.pools != after.pools:
        yield from _differences(after.name, _accounts(old, before), _accounts(new, after), absent=0)
    for key, trait in {**had, **has}.items():
        if trait.kind in old.rulebook.kinds or key in after.levels:  # a new kind's blank rows are the rules' change
            figures = _trait_figures(old, before, had.get(key, trait), marks), _trait_figures(new, after, trait, marks)
            for change in _differences(after.name, *figures):
                yield change._replace(what=f"{trait.name} {change.what}".removesuffix(" level"))
    yield from _differences(after.name, sheets.derived(old, before), sheets.derived(new, after))


def _accounts(state: AnyState, character: Character) -> dict[str, Any]:
    return {name: as_number(held) for name, held in accounts_of(state, character).items()}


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
        "in_session": bool(state.open),
        "spending_open": state.spending_open,
        **plain(state.game.party_derived(state)),
    }


def _differences(
    character: str | None, old: Mapping[str, Any], new: Mapping[str, Any], absent: object = None
) -> Iterator[_Difference]:
    for what in {**old, **new}:
        if (before := old.get(what, absent)) != (after := new.get(what, absent)):
            yield _Difference(character, what, before, after)


def label(state: AnyState, what: str) -> str:
    """What a change is about, for people."""
    if what == "balance":
        return str(state.rules.currency)
    return state.game.label(what) if what.islower() and " " not in what else what


def sentence(change: Change) -> str:
    whose = f"{change.character}: " if change.character else ""
    return f"{whose}{change.label} {change.before_text} → {change.after_text}"
