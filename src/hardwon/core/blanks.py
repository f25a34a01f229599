"""A declaration's fields in plain terms, from which the doors make flags, forms and reference pages."""

import inspect
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from hardwon.core.fields import Model, Role, RoleName

Shape = Literal["one", "list", "map", "group"]


@dataclass(frozen=True)
class Blank:
    """One field. A `list` or a `map` holds `item`s, a map's keys are `key`s, and a `group` has `parts`."""

    name: str = ""
    help: str = ""
    required: bool = False
    default: Any = None
    shape: Shape = "one"
    role: RoleName | Literal["name", "whole", "yes-no"] = "name"
    choices: tuple[str, ...] = ()  # fixed ones. `Action.choices` has those that depend on the rules
    key: "Blank | None" = None
    item: "Blank | None" = None
    parts: tuple["Blank", ...] = ()


def summary(declaration: type[Model]) -> str:
    return (inspect.getdoc(declaration) or "").partition("\n")[0]


def blanks(model: type[Model]) -> list[Blank]:
    """The fields, with the positional ones first."""
    model.model_rebuild()
    found, helps = [], model.field_help()
    for attribute, field in model.model_fields.items():
        name = field.alias or attribute
        blank = _blank(field.annotation, field.metadata)
        default = None if field.is_required() else field.get_default(call_default_factory=True)
        found.append(replace(blank, name=name, help=helps[name], required=field.is_required(), default=default))
    first: tuple[str, ...] = getattr(model, "positional", ())
    return sorted(found, key=lambda blank: first.index(blank.name) if blank.name in first else len(first))


def _blank(annotation: Any, metadata: list[Any]) -> Blank:
    origin, arguments = get_origin(annotation), get_args(annotation)
    if origin is Annotated:
        return _blank(arguments[0], [*arguments[1:], *metadata])
    if role := next((each for each in reversed(metadata) if isinstance(each, Role)), None):
        return Blank(role=role.name)
    if origin in (Union, UnionType):
        return _blank(next(each for each in arguments if each is not NoneType), metadata)
    if origin is Literal:
        return Blank(choices=arguments)
    if origin in (list, tuple):
        return Blank(shape="list", item=_blank(arguments[0], []))
    if origin is dict:
        return Blank(shape="map", key=_blank(arguments[0], []), item=_blank(arguments[1], []))
    if inspect.isclass(annotation) and issubclass(annotation, Model):
        return Blank(shape="group", parts=tuple(blanks(annotation)))
    return Blank(role="yes-no" if annotation is bool else "whole" if annotation is int else "name")
