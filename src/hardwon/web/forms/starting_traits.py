"""The traits of the form that adds a character: a section for each kind, with a picker for each listed trait."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from hardwon.core.actions.roster import starting_trait
from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.kinds import Kind, Ranked, Rated
from hardwon.core.names import fold
from hardwon.core.state import AnyState

Row = tuple[str, Mapping[str, Any]]  # a trait's name, and what is given for it


@dataclass(frozen=True)
class Section:
    kind: Kind
    levels: list[str]  # empty where levels are numbers, or there are none
    has_levels: bool
    listed: list[Row]
    own: list[Row]  # those that need more than a picker
    parts: list[FieldSpec]  # what such a row asks

    def choices(self, part: FieldSpec) -> dict[str, str] | None:
        return {level: level for level in self.levels} if part.name == "level" else None


def as_rows(state: AnyState, traits: FieldSpec) -> FieldSpec:
    """The `traits` field in the shape that the form gives it."""
    facts = FieldSpec(shape="group", parts=tuple(field_specs(starting_trait(state.game))))
    return replace(traits, shape="map", key=FieldSpec(), item=facts)


def sections(state: AnyState, given: Mapping[str, Any]) -> list[Section]:
    rows = {fold(name): (name, facts) for name, facts in given.items() if isinstance(facts, Mapping)}
    found = []
    for kind in state.rulebook.kinds.values():
        listed: list[Row] = []
        own: list[Row] = []
        for trait in state.rulebook.listed.values():
            if trait.kind == kind.name:
                facts = rows.pop(trait.id, (trait.name, None))[1]
                if facts and set(facts) - {"level", "marks"}:
                    own.append((trait.name, facts))
                else:
                    listed.append((trait.name, {} if facts is None else {**facts, "chosen": True}))
        own += [row for row in rows.values() if row[1].get("kind") == kind.name]
        levels = kind.levels if isinstance(kind, Ranked) else []
        found.append(Section(kind, levels, isinstance(kind, Rated), listed, own, _parts(state, kind, own)))
    return found


def _parts(state: AnyState, kind: Kind, rows: list[Row]) -> list[FieldSpec]:
    of_others = {fact for other in state.rulebook.kinds.values() for fact in other.facts} - set(kind.facts)
    left_out = of_others | ({"level"} if not isinstance(kind, Rated) else set())
    left_out |= set() if kind.most_marks else {"marks"}
    left_out -= {fact for _, facts in rows for fact in facts}
    parts = [spec for spec in field_specs(starting_trait(state.game)) if spec.name not in {*left_out, "kind"}]
    return sorted(parts, key=lambda spec: spec.name != "level")
