"""From what was typed into a form to an action's fields. The action judges them: this only gives them their shape.

A control's name is its path: `opening.balance`, `answers.id-2`, `dice.id-2.Piloting`, and in rows `stats.0.key`.
"""

import json
import re
from collections.abc import Iterable
from typing import Any

from starlette.datastructures import FormData

from hardwon.core.field_specs import FieldSpec
from hardwon.core.fields import check_size
from hardwon.core.refusal import Refused, refusal
from hardwon.ledger.views import forms
from hardwon.ledger.views.forms import Fields as Fields
from hardwon.ledger.views.forms import Step
from hardwon.web.visit import text

SOMETHING_ELSE = "…"  # the choice that points to the text box beside it


def fields(specs: Iterable[FieldSpec], posted: FormData) -> Fields:
    """The form's controls, and over them the fields that a link or a button carries ready-made."""
    return {**_group(specs, posted, ""), **carried(posted)}


def carried(posted: FormData, name: str = "_fields") -> Fields:
    if not isinstance(document := _decoded(text(posted, name) or "{}"), dict):
        raise _damaged()
    return document


def subject(posted: FormData) -> Fields:
    """Whom and what a form is about, which must be known before it can be built."""
    ready = carried(posted)
    return {name: given for name in ("character", "table", "kind") if (given := ready.get(name) or text(posted, name))}


def steps(posted: FormData, name: str) -> list[Step]:
    """The actions that a link, a button or some ticks carry ready-made."""
    return [step for value in posted.getlist(name) for step in forms.steps_in(_decoded(str(value)))]


def entry_number(posted: FormData, name: str) -> int | None:
    if not re.fullmatch(r"[0-9]{0,18}", typed := text(posted, name)):
        raise _damaged()
    return int(typed) if typed else None


def _decoded(value: str) -> Any:
    try:
        document = json.loads(value)
    except (ValueError, RecursionError):
        raise _damaged() from None
    check_size(document)
    return document


def _damaged() -> Refused:
    return refusal("invalid", "This link or form is damaged. Go back, reload the page and try again.")


def _group(specs: Iterable[FieldSpec], posted: FormData, prefix: str) -> Fields:
    values = {spec.name: _value(spec, posted, prefix + spec.name) for spec in specs}
    return {name: value for name, value in values.items() if value is not None}


def _value(spec: FieldSpec, posted: FormData, name: str) -> Any:
    if spec.role == "dice":
        return _dice(posted, name)
    if spec.shape == "group":
        return _group(spec.parts, posted, f"{name}.") or None
    if spec.shape == "map":
        return _map(spec, posted, name)
    if spec.shape == "list":
        return _list(spec, posted, name)
    typed = text(posted, name)
    return _one(spec, text(posted, f"{name}.other") if typed == SOMETHING_ELSE else typed)


def _one(spec: FieldSpec, typed: str) -> Any:
    if spec.role == "yes-no":
        return {"true": True, "false": False}.get(typed)
    if spec.role in ("whole", "number", "entry") and re.fullmatch(r"[+-]?[0-9]{1,18}", typed):
        return int(typed)
    return typed or None


def _list(spec: FieldSpec, posted: FormData, name: str) -> list[Any] | None:
    assert spec.item
    if spec.item.shape != "one":
        rows = (_value(spec.item, own, f"{name}.{row}") for row, own in _rows(posted, name).items())
        return [row for row in rows if row is not None] or None
    if name not in posted:
        return None
    # In a list of amounts "2,5" is one number, so a comma parts them only with a space after it.
    separator = {"whole": r"[\s,]+", "number": r",?\s+"}.get(spec.item.role, r"[\r\n]+")
    typed = (part.strip() for value in posted.getlist(name) for part in re.split(separator, str(value)))
    return [_one(spec.item, part) for part in typed if part]


def _map(spec: FieldSpec, posted: FormData, name: str) -> Fields | None:
    assert spec.key and spec.item
    found: Fields = {}
    for row, own in _rows(posted, name).items():
        path = f"{name}.{row}"
        if spec.key.role == "character":
            if value := _value(spec.item, own, path):
                found[row] = value
            continue
        key, value = _value(spec.key, own, f"{path}.key"), _value(spec.item, own, f"{path}.value")
        if key is None and value not in (None, []):  # a row that the form named, or else one whose name was forgotten
            key = text(own, f"{path}.named")
        if key is None or (not key and _only_presets(own)):
            continue
        found[key] = value or ({} if spec.item.shape == "group" else "" if value is None else value)
    return found or None


def _only_presets(row: FormData) -> bool:
    """Whether a row holds nothing but what the form itself put there."""
    return all(name.endswith(".kind") or not value for name, value in row.multi_items())


def _dice(posted: FormData, name: str) -> Fields | None:
    totals = {
        character: {
            control.split(".", 2)[-1]: _one(FieldSpec(role="whole"), total)
            for control in own
            if (total := text(own, control))
        }
        for character, own in _rows(posted, name).items()
    }
    return {character: own for character, own in totals.items() if own} or None


def _rows(posted: FormData, name: str) -> dict[str, FormData]:
    """The controls under a name, by the next part of their path."""
    rows: dict[str, list[Any]] = {}
    for control, value in posted.multi_items():
        if control.startswith(f"{name}."):
            rows.setdefault(control[len(name) + 1 :].partition(".")[0], []).append((control, value))
    return {row: FormData(controls) for row, controls in rows.items()}
