"""A character as the pages draw it: its sheet in groups, and what one tap can record for it."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hardwon.core.actions.rolls import Roll
from hardwon.core.blanks import Blank
from hardwon.core.state import AnyState, Character
from hardwon.core.traits import Kind
from hardwon.ledger import moves, sheets
from hardwon.ledger.changes import in_words
from hardwon.ledger.results import Sheet, TraitRow
from hardwon.web.pages import forms
from hardwon.web.pages.rendering import words
from hardwon.web.pages.visit import Visit


@dataclass(frozen=True)
class Group:
    kind: Kind
    held: dict[str, TraitRow]
    others: list[str]  # that could be rolled, though the sheet leaves them out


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
    def meters(self) -> list[str]:
        return list(self.state.game.meters(self.state.rules))

    @property
    def moves(self) -> list[moves.Move]:
        return list(moves.moves(self.state, self.character, self.visit.access.person))

    @property
    def quick_rolls(self) -> dict[str, dict[str, Any]]:
        roll = self.state.game.actions["roll"]
        assert issubclass(roll, Roll)
        return roll.quick_rolls(self.state)

    @cached_property
    def roll_form(self) -> forms.Form:
        return forms.for_action(self.state.game.actions["roll"], self.state)

    @cached_property
    def outcomes(self) -> list[str]:
        """The buttons beside each trait. There are none where a roll needs more than its outcome."""
        outcome = self.roll_form.blank("outcome")
        if not self.can_act or self.quick_rolls or outcome is None or not self.roll_form.choices.get("kind"):
            return []
        return list(self.roll_form.choices.get("outcome") or outcome.choices)

    @property
    def switches(self) -> list[Blank]:
        return [blank for blank in self.roll_form.blanks if blank.role == "yes-no"]

    @cached_property
    def figures(self) -> dict[str, Any]:
        """The derived values that have something to say, and no control of their own."""
        shown_as_meters = self.meters if self.can_act else []
        return {
            key: value
            for key, value in self.sheet.derived.items()
            if key not in shown_as_meters and value is not False and value not in (None, "", [], {})
        }

    def columns(self, row: TraitRow) -> Iterator[str]:
        """A game's own figures beside a trait, in a few words each."""
        for key, value in (row.model_extra or {}).items():
            if value is True:
                yield words(key)
            elif isinstance(value, str):
                yield value
            elif value and key != "restricted":
                yield f"{self.state.game.label(key)} {in_words(value)}"

    @cached_property
    def groups(self) -> list[Group]:
        """In the sheet's order, but for what is rolled most while a session runs."""
        traits = list(self.state.traits(self.character))
        groups = []
        for kind in self.state.book.kinds.values():
            held = {name: row for name, row in self.sheet.traits.items() if row.kind == kind.name}
            others = [trait.name for trait in traits if trait.kind == kind.name and trait.name not in held]
            groups.append(Group(kind, held, sorted(others) if kind.rolled and self.outcomes else []))
        if self.outcomes:
            groups.sort(key=lambda group: -len([*group.held, *group.others]) if group.kind.rolled else 0)
        return [group for group in groups if group.held or group.others]
