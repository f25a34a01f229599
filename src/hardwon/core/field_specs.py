"""A declaration's fields in plain terms, from which the doors make flags, forms and reference pages."""

import inspect
from dataclasses import dataclass, replace
from functools import lru_cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from hardwon.core.fields import FieldRole, Model, RoleName

Shape = Literal["one", "list", "map", "group"]


@dataclass(frozen=True)
class FieldSpec:
    """One field. A `list` or a `map` holds `item`s, a map's keys are `key`s, and a `group` has `parts`."""

    name: str = ""
    help: str = ""
    required: bool = False
    default: Any = None
    shape: Shape = "one"
    role: RoleName | Literal["name", "whole", "yes-no"] = "name"
    choices: tuple[str, ...] = ()  # fixed ones. `Action.choices` has those that depend on the rules
    key: "FieldSpec | None" = None
    item: "FieldSpec | None" = None
    parts: tuple["FieldSpec", ...] = ()


def summary(declaration: type[Model]) -> str:
    return (inspect.getdoc(declaration) or "").partition("\n")[0]


def field_specs(model: type[Model]) -> list[FieldSpec]:
    """The fields, with the positional ones first."""
    return list(_specs(model))


@lru_cache(maxsize=1_000)  # a game file's actions are classes of its own
def _specs(model: type[Model]) -> list[FieldSpec]:
    model.model_rebuild()
    found, helps = [], model.field_help()
    for attribute, field in model.model_fields.items():
        name = field.alias or attribute
        spec = _spec(field.annotation, field.metadata)
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        found.append(replace(spec, name=name, help=helps[name], required=field.is_required(), default=default))
    first: tuple[str, ...] = getattr(model, "positional", ())
    return sorted(found, key=lambda spec: first.index(spec.name) if spec.name in first else len(first))


def _spec(annotation: Any, metadata: list[Any]) -> FieldSpec:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _spec(arguments[0], [*arguments[1:], *metadata])
    if role := next((each for each in reversed(metadata) if isinstance(each, FieldRole)), None):
        return FieldSpec(role=role.name)
    if origin in (Union, UnionType):
        return _spec(next(each for each in arguments if each is not NoneType), metadata)
    if origin is Literal:
        return FieldSpec(choices=arguments)
    if origin in (list, tuple):
        return FieldSpec(shape="list", item=_spec(arguments[0], []))
    if origin is dict:
        return FieldSpec(shape="map", key=_spec(arguments[0], []), item=_spec(arguments[1], []))
    if inspect.isclass(annotation) and issubclass(annotation, Model):
        return FieldSpec(shape="group", parts=tuple(field_specs(annotation)))
    return FieldSpec(role="yes-no" if annotation is bool else "whole" if annotation is int else "name")
