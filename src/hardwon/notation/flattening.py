"""An action's fields as one flat list, since flags and options can't be nested."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from hardwon.core.field_specs import FieldSpec


class FlatField(NamedTuple):
    name: str
    path: tuple[str, ...]  # where its value goes in the action's fields
    spec: FieldSpec


def flattened(fields: Sequence[FieldSpec]) -> Iterator[FlatField]:
    """Each part of a group becomes a field. If its name is taken, the group's name goes before it."""
    taken = {spec.name for spec in fields}
    for spec in fields:
        if spec.shape != "group":
            yield FlatField(spec.name, (spec.name,), spec)
        for part in spec.parts:
            name = f"{spec.name}_{part.name}" if part.name in taken else part.name
            told = replace(part, help=spec.help, required=spec.required) if part.required else part
            yield FlatField(name, (spec.name, part.name), told)
