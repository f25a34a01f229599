"""A character as the pages draw it: its sheet in groups, and what one tap can record for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hardwon.core.action import actions_of
from hardwon.core.actions.rolls import Roll
from hardwon.core.character import Character
from hardwon.core.field_specs import FieldSpec
from hardwon.core.kinds import Kind
from hardwon.core.points import Points
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.ledger.results import Option, Sheet, TraitRow
from hardwon.ledger.views import quick_actions, sheets
from hardwon.ledger.views.changes import in_words
from hardwon.web.forms import building
from hardwon.web.rendering import words
from hardwon.web.visit import Visit

_STANDING = ("tier", "level", "title", "threat")  # the derived values that go beside a character's name


@dataclass(frozen=True)
class Group:
    kind: Kind
    held: dict[str, TraitRow]
    others: list[str]  # that could be rolled, though the sheet leaves them out

    @property
    def is_stat_block(self) -> bool:
        """Whether each trait is no more than a short name and a short level, as attributes are."""
        rows = self.held.values()
        return self.kind.innate and all(len(str(row.level)) < 4 and not (row.marks or restricted(row)) for row in rows)


def restricted(row: TraitRow) -> float:
    """The points that only this trait can use."""
    return (row.model_extra or {}).get("restricted") or 0


@dataclass(frozen=True)
class Seat:
    visit: Visit
    state: AnyState
    character: Character

    @cached_property
    def sheet(self) -> Sheet:
        return sheets.sheet(self.state, self.character, self.visit.access.person)

    @property
    def is_mine(self) -> bool:
        return self.visit.plays(self.state, self.character) and self.character.status != "retired"

    @property
    def can_act(self) -> bool:
        return self.is_mine and self.state.is_present(self.character.id)

    @property
    def kinds_for_sale(self) -> list[Kind]:
        return [kind for kind in self.state.rulebook.kinds.values() if not kind.never_sold]

    @property
    def has_points(self) -> bool:
        """False in a game where characters grow by their marks alone."""
        return bool(self.kinds_for_sale or self.sheet.balance or self.sheet.earned or self.sheet.progress)

    @cached_property
    def restricted(self) -> dict[str, float]:
        return {name: points for name, row in self.sheet.traits.items() if (points := restricted(row))}

    @property
    def creation_points(self) -> Points:
        return building.creation_points(self.state, self.character)

    def short_of(self, option: Option) -> float:
        """The points still wanted for a purchase."""
        if all(reason.code != "cannot-afford" for reason in option.reasons):
            return 0
        funds = self.state.game.funds(self.state, self.character, self._traits.get(option.trait))
        return option.price - float(funds)

    @cached_property
    def _traits(self) -> dict[str, Trait]:
        return {trait.name: trait for trait in self.state.traits(self.character)}

    @property
    def meters(self) -> list[str]:
        return list(self.state.game.meters(self.state.rules))

    @property
    def moves(self) -> list[quick_actions.QuickAction]:
        return list(quick_actions.moves(self.state, self.character, self.visit.access.person))

    @property
    def quick_rolls(self) -> dict[str, dict[str, Any]]:
        roll = actions_of(self.state.game)["roll"]
        assert issubclass(roll, Roll)
        return roll.quick_rolls(self.state)

    @cached_property
    def roll_form(self) -> building.Form:
        return building.for_action(actions_of(self.state.game)["roll"], self.state)

    @cached_property
    def outcomes(self) -> list[str]:
        """The buttons beside each trait. There are none where a roll needs more than its outcome."""
        if not self.can_act or self.quick_rolls or not self.roll_form.choices.get("kind"):
            return []
        outcome = self.roll_form.spec("outcome")
        return list(self.roll_form.choices.get("outcome") or (outcome.choices if outcome else ()))

    @property
    def switches(self) -> list[FieldSpec]:
        return [spec for spec in self.roll_form.specs if spec.role == "yes-no"]

    @property
    def standing(self) -> dict[str, str]:
        values = {key: value for key in _STANDING if (value := self.sheet.derived.get(key))}
        label = self.state.game.label
        return {key: value if isinstance(value, str) else f"{label(key)} {value}" for key, value in values.items()}

    @cached_property
    def figures(self) -> dict[str, Any]:
        """The derived values that have something to say, and no other place to say it."""
        watched = self.state.is_present(self.character.id) and not self.can_act
        drawn = [
            bar.subject for bar in self.sheet.progress if isinstance(self.sheet.derived.get(bar.subject or ""), dict)
        ]
        elsewhere = [*self.standing, *drawn, *([] if watched else self.meters)]
        return {
            key: value
            for key, value in self.sheet.derived.items()
            if key not in elsewhere and value is not False and value not in (None, "", [], {})
        }

    def columns(self, row: TraitRow) -> Iterator[str]:
        """A game's own figures beside a trait, in a few words each."""
        for key, value in (row.model_extra or {}).items():
            if not value or key == "restricted":
                continue
            if value is True:
                yield words(key)
            elif isinstance(value, str | list):
                yield in_words(value)
            elif key == "points":
                yield f"{in_words(value)} {'point' if abs(value) == 1 else 'points'}"
            else:
                yield f"{self.state.game.label(key)} {in_words(value)}"

    @cached_property
    def groups(self) -> list[Group]:
        """In the sheet's order. While a session runs, what is rolled most comes first."""
        traits = list(self.state.traits(self.character)) if self.outcomes else []
        groups = []
        for kind in self.state.rulebook.kinds.values():
            held = {name: row for name, row in self.sheet.traits.items() if row.kind == kind.name}
            others = [trait.name for trait in traits if trait.kind == kind.name and trait.name not in held]
            groups.append(Group(kind, held, sorted(others) if kind.rolled else []))
        if self.outcomes:
            groups.sort(key=lambda group: (not group.kind.rolled, not group.held, -len([*group.held, *group.others])))
        return [group for group in groups if group.held or group.others]
