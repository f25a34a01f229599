"""The house rules as a form. Only what was changed in it is recorded."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hardwon.core.actions.house_rules import SetRules
from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.merge import merge
from hardwon.core.refusal import Reason, refusal
from hardwon.core.rule_changes import rule_label
from hardwon.core.rules import LATEST_EDITION
from hardwon.formats import toml
from hardwon.ledger.access import Access
from hardwon.ledger.views.forms.amending import patch
from hardwon.ledger.views.forms.form import Fields, Form, Step, mapping
from hardwon.ledger.views.forms.pasted_lines import LineTable, line_tables
from hardwon.ledger.views.forms.pickers import Pickers
from hardwon.ledger.views.forms.rule_fields import fitted, held

_HELP = "They hold from now on, and what was bought keeps its price. You can forecast a change before you adopt it."
_NOT_FIELDS = ("format", "name", "edition")
_OWED_ROLLS = "A roll that a session's end owes keeps its own die, even if a later session marks the same trait."
_TOML, _LINES = "as_toml", "as_lines"


@dataclass(frozen=True)
class Corrections:
    """The rulings that a campaign of an earlier release hasn't adopted."""

    rulings: tuple[str, ...]
    adoption: Step


@dataclass(frozen=True, kw_only=True)
class RulesForm(Form):
    rules: tuple[FieldSpec, ...]
    line_tables: list[LineTable]
    in_force: dict[str, Any]
    corrections: Corrections | None

    @property
    def is_shared(self) -> bool:
        return True

    def steps(self, filled: Fields) -> list[Step]:
        changed = patch(self.start, {name: value for name, value in filled.items() if name not in (_TOML, _LINES)})
        for table in self.line_tables:
            if pasted := mapping(filled.get(_LINES)).get(table.key):
                changed = _overlaid(changed, table.read(str(pasted)))
        if pasted := filled.get(_TOML):
            changed = _overlaid(changed, toml.parse(str(pasted), "The text"))
        if not changed:
            raise refusal("invalid", "No rule was changed.")
        return [Step(self.verb, {"rules": changed})]

    def message(self, reason: Reason) -> str:
        """A rule's key is what a file calls it. Here it goes by its label."""
        if reason.field and reason.message.startswith(reason.field):
            return rule_label(reason.field.split(".")) + reason.message.removeprefix(reason.field)
        return reason.message

    def filled_with(self, changed: Mapping[str, Any]) -> Fields:
        """The form with these changes made in it. Those that it has no field for go in as TOML."""
        wanted = merge(self.in_force, changed)
        in_fields = held(self.rules, wanted)
        rest = _without_deletions(patch(merge(self.in_force, patch(self.start, in_fields)), wanted))
        return {**in_fields, _TOML: toml.write(rest)} if rest else in_fields


def house_rules(access: Access) -> RulesForm:
    access.only_gm("change the house rules")
    with access.reading() as history:
        state = history.state
        in_force = state.rulebook.document
        rules = fitted((spec for spec in field_specs(type(state.rules)) if spec.name not in _NOT_FIELDS), in_force)
        tables = line_tables(rules)
        lines = FieldSpec(_LINES, shape="group", parts=tuple(FieldSpec(table.key) for table in tables))
        return RulesForm(
            verb=SetRules.verb,
            title="House rules",
            help=_HELP,
            specs=[*rules, lines, FieldSpec(_TOML)],
            pickers=Pickers(state, access.person),
            start=held(rules, in_force),
            reviewed=True,
            rules=rules,
            line_tables=tables,
            in_force=in_force,
            corrections=corrections(access),
        )


def corrections(access: Access) -> Corrections | None:
    with access.reading() as history:
        state = history.state
        rulings = (*state.game.corrected_rulings, *[_OWED_ROLLS] * state.game.rolls_teach(state.rules))
        if state.rules.edition >= LATEST_EDITION or not rulings:
            return None
        return Corrections(rulings, Step(SetRules.verb, {"rules": {"edition": LATEST_EDITION}}))


def _overlaid(changes: Mapping[str, Any], more: Mapping[str, Any]) -> Fields:
    """Two patches as one. Unlike `merge`, it keeps the deletions inside a table."""
    both = {key: _overlaid(changes[key], more[key]) for key in more if _are_tables(changes.get(key), more[key])}
    return {**changes, **more, **both}


def _are_tables(*values: object) -> bool:
    return all(isinstance(value, Mapping) for value in values)


def _without_deletions(changes: Mapping[str, Any]) -> Fields:
    """TOML has no null."""
    inner = {key: _without_deletions(value) if _are_tables(value) else value for key, value in changes.items()}
    return {key: value for key, value in inner.items() if value not in (None, {})}
