"""The form that adds a character: a section for each kind of trait, and what the choices so far would cost."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from hardwon.core.action import find_action, read_action
from hardwon.core.actions.roster import starting_trait
from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.names import fold
from hardwon.core.refusal import Refused, refusal
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access
from hardwon.ledger.views.forms.effects import NewCharacter, effects
from hardwon.ledger.views.forms.form import Fields, Form, mapping
from hardwon.ledger.views.forms.pickers import KindView

Row = tuple[str, Mapping[str, Any]]  # a trait's name, and what is given for it

VETERAN = FieldSpec("veteran", role="yes-no")


@dataclass(frozen=True)
class Section:
    kind: KindView
    listed: list[Row]
    own: list[Row]  # those that need more than a picker
    parts: list[FieldSpec]  # what such a row asks

    def choices(self, part: FieldSpec) -> dict[str, str] | None:
        return {level: level for level in self.kind.levels} if part.name == "level" and self.kind.levels else None


@dataclass(frozen=True, kw_only=True)
class AddForm(Form):
    sheet_file: str | None  # the suffix of a character builder's file that could be brought in instead
    placed: ClassVar[tuple[str, ...]] = ("traits", "opening", VETERAN.name)  # the fields with a place of their own

    def action_fields(self, filled: Fields) -> Fields:
        """New or veteran is a choice, and what is typed for the other one is left out."""
        fields = {name: value for name, value in filled.items() if name != VETERAN.name}
        if self.is_veteran(filled):
            opening = mapping(fields.get("opening"))
            if "balance" not in opening and (opening.get("earned") or opening.get("spent")):
                raise refusal("invalid", "Give the Balance too: the points that are still unspent, or 0.")
            return {**fields, "opening": {"balance": 0, **opening}}
        fields.pop("opening", None)
        if isinstance(traits := fields.get("traits"), Mapping):
            fields["traits"] = dict(row for row in map(_unmarked, traits.items()) if row)
        return fields

    def traits_in(self, filled: Fields) -> Iterable[Row]:
        return ((name, mapping(facts)) for name, facts in mapping(filled.get("traits")).items())

    def is_veteran(self, filled: Fields) -> bool:
        return bool(filled.get(VETERAN.name, "opening" in filled))

    def sections(self, traits: object) -> list[Section]:
        rows = {fold(name): (name, facts) for name, facts in mapping(traits).items() if isinstance(facts, Mapping)}
        found = []
        for kind in self.pickers.kinds.values():
            listed: list[Row] = []
            own: list[Row] = []
            for name in kind.listed:
                facts = rows.pop(fold(name), (name, None))[1]
                if facts and set(facts) - {"level", "marks"}:
                    own.append((name, facts))
                else:
                    listed.append((name, {} if facts is None else {**facts, "chosen": True}))
            own += [row for row in rows.values() if row[1].get("kind") == kind.name]
            found.append(Section(kind, listed, own, self._parts(kind, own)))
        return found

    def _parts(self, kind: KindView, rows: list[Row]) -> list[FieldSpec]:
        traits = self.spec("traits")
        assert traits and traits.item
        left_out = {fact for other in self.pickers.kinds.values() for fact in other.facts + other.starting_fields}
        left_out -= {*kind.facts, *kind.starting_fields}
        left_out |= {name for name, used in (("level", kind.has_levels), ("marks", kind.holds_marks)) if not used}
        left_out -= {fact for _, facts in rows for fact in facts}
        parts = [spec for spec in traits.item.parts if spec.name not in {*left_out, "kind"}]
        return sorted(parts, key=lambda spec: spec.name != "level")


def add_form(form: Form, state: AnyState) -> AddForm:
    facts = FieldSpec(shape="group", parts=tuple(field_specs(starting_trait(state.game))))
    specs = [
        replace(spec, shape="map", key=FieldSpec(), item=facts) if spec.role == "traits" else spec
        for spec in form.specs
    ]
    sheet_file = state.game.sheet_file
    return AddForm.extending(form, specs=[*specs, VETERAN], sheet_file=sheet_file and sheet_file.suffix)


def cost_so_far(access: Access, form: AddForm, filled: Fields) -> NewCharacter | None:
    """The new character as chosen so far, even over its budget. None while a field is wrong, and for a veteran."""
    if form.is_veteran(filled) or form.amends:
        return None
    with access.reading() as history:
        state = history.state_before(None)
        try:
            fields = {**form.action_fields(filled), "character": "The new character"}
            fact = read_action(find_action(state.game, form.verb), fields, state).decide(state)
        except Refused:
            return None
        # What is over the budget or a cap can be applied. What lapses, such as a level that no ladder has, can't.
        if any(problem.on_replay == "lapses" for problem in fact.check(state)):
            return None
        return effects(state, access.person, fact).newcomer


def _unmarked(row: tuple[str, Any]) -> tuple[str, Any] | None:
    name, facts = row
    if not isinstance(facts, Mapping) or "marks" not in facts:
        return row
    rest = {fact: value for fact, value in facts.items() if fact != "marks"}
    return (name, rest) if rest else None
