"""Fields that fit the rules as they are written, since a game file may write one rule in several shapes."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from hardwon.core.field_specs import FieldSpec
from hardwon.ledger.views.forms.form import Fields

MOST_IN_A_ROW = 8  # fields. A table with more, such as a kind of trait, gets a section for each of its names


def fitted(specs: Iterable[FieldSpec], rules: Mapping[str, Any]) -> tuple[FieldSpec, ...]:
    return tuple(filter(None, (_fitted(spec, rules.get(spec.name)) for spec in specs)))


def held(specs: Iterable[FieldSpec], rules: Mapping[str, Any]) -> Fields:
    """As much of the rules as these fields hold. The rest is never touched."""
    found = {}
    for spec in specs:
        value = rules.get(spec.name)
        if spec.shape == "group" and isinstance(value, Mapping):
            found[spec.name] = held(spec.parts, value)
        elif value is not None and _holds(spec, value):
            found[spec.name] = value
    return found


def _fitted(spec: FieldSpec, value: object) -> FieldSpec | None:
    if spec.shape == "group" and isinstance(value, Mapping):
        return replace(spec, parts=fitted(spec.parts, value))
    if _holds(spec, value) and not (spec.item and _size(spec.item) > MOST_IN_A_ROW):
        return spec
    if isinstance(value, Mapping):
        item = spec.item if spec.shape == "map" and spec.item else FieldSpec()
        parts = fitted((replace(item, name=key, required=False) for key in value), value)
        return FieldSpec(spec.name, spec.help, shape="group", parts=parts) if parts else None
    if isinstance(value, list):
        is_plain = value and not any(isinstance(each, Mapping | list) for each in value)
        return FieldSpec(spec.name, spec.help, shape="list", item=_plain(value[0])) if is_plain else None
    return None if value is None else replace(_plain(value), name=spec.name, help=spec.help)


def _size(spec: FieldSpec) -> int:
    return sum(map(_size, spec.parts)) or 1


def _plain(value: object) -> FieldSpec:
    return FieldSpec(role="yes-no" if isinstance(value, bool) else "name" if isinstance(value, str) else "number")


def _holds(spec: FieldSpec, value: object) -> bool:
    """Whether these fields can hold all of a rule."""
    if value is None:
        return spec.role != "document"
    if spec.shape == "group":
        parts = {part.name: part for part in spec.parts}
        return isinstance(value, dict) and all(key in parts and _holds(parts[key], value[key]) for key in value)
    if spec.item is None:
        return not isinstance(value, dict | list) and (spec.role != "name" or isinstance(value, str))
    if spec.shape == "map":
        return isinstance(value, dict) and all(_holds(spec.item, inner) for inner in value.values())
    return isinstance(value, list) and all(_holds(spec.item, inner) for inner in value)
