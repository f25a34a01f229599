"""A form as one person gets it: its fields, what they offer, and the actions that a filled-in one asks for."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from hardwon.core.field_specs import FieldSpec
from hardwon.core.names import label_of, listing
from hardwon.core.refusal import Reason, refusal
from hardwon.ledger.views.forms.amending import patch
from hardwon.ledger.views.forms.pickers import Pickers

Fields = dict[str, Any]

EVERYONE = "*"  # among characters, it stands for all who are in play
# Many actions have a `reason` of their own.
WHY_AMENDED = FieldSpec("why_the_change", "It is kept in the log, beside the correction.", role="text")


class Step(NamedTuple):
    """One action to record."""

    verb: str
    fields: Fields


@dataclass(frozen=True)
class Amendment:
    entry: int
    lacks_dice: bool


@dataclass(frozen=True, kw_only=True)
class Form:
    verb: str
    title: str
    help: str
    specs: list[FieldSpec]
    pickers: Pickers
    start: Fields = field(default_factory=dict)  # what it shows when it is opened
    fixed: Fields = field(default_factory=dict)  # what it records without asking
    subject: Fields = field(default_factory=dict)  # what else a door must send back, to get the same form again
    reviewed: bool = False  # its consequences are shown before it can be recorded
    trait_facts: tuple[str, ...] = ()  # the fields that describe a trait which is new to the campaign
    rare: tuple[str, ...] = ()  # the fields that are folded away
    asked: tuple[str, ...] = ()  # the optional fields that are never folded away
    group: str | None = None  # a list of characters that must be chosen, since its default would go unseen
    before: int | None = None  # it takes effect just before this entry
    amends: Amendment | None = None

    @classmethod
    def extending(cls, form: "Form", **more: Any) -> Self:
        return cls(**{**vars(form), **more})

    @property
    def is_shared(self) -> bool:
        """Whether others may change what it shows while it is open. Their changes then join this person's."""
        return self.amends is not None

    def spec(self, name: str) -> FieldSpec | None:
        return next((spec for spec in self.specs if spec.name == name), None)

    def steps(self, filled: Fields) -> list[Step]:
        """The actions to record, all or none."""
        return [self.own_step(filled)]

    def own_step(self, filled: Fields) -> Step:
        fields = self.action_fields(filled)
        if self.amends:
            reason = fields.pop(WHY_AMENDED.name, None)
            # Ticks have no order, and any amendment rolls the dice that are missing.
            changed = patch(self.start, fields, in_order=False) or ({"dice": {}} if self.amends.lacks_dice else {})
            if not changed:
                raise refusal("invalid", "Nothing was changed.")
            return Step("amend", {"entry": self.amends.entry, "fields": changed, "reason": reason})
        return Step(self.verb, {**self.fixed, **fields, **({"before": self.before} if self.before else {})})

    def action_fields(self, filled: Fields) -> Fields:
        """From the form's fields to the action's."""
        fields = dict(filled)
        if self.group:
            if not (chosen := fields.get(self.group, self.start.get(self.group))):
                raise refusal("invalid", "Nobody is ticked. Choose at least one character.")
            fields[self.group] = list(self.pickers.own) if isinstance(chosen, list) and EVERYONE in chosen else chosen
        return fields

    def unanswered(self, filled: Fields) -> list[Reason]:
        """What a form asks about a trait that is new, where the action alone would assume it."""
        reasons = []
        for name, facts in () if self.amends else self.traits_in(filled):
            if missing := self.pickers.missing_facts(name, facts):
                wanted = listing(map(label_of, missing))
                reasons.append(Reason("invalid", f"{name} is new to this campaign. Choose its {wanted}.", missing[0]))
        return reasons

    def traits_in(self, filled: Fields) -> Iterable[tuple[str, Mapping[str, Any]]]:
        return [(str(filled["trait"]), filled)] if self.trait_facts and filled.get("trait") else []

    def message(self, reason: Reason) -> str:
        """A refusal's reason, in this form's own words."""
        return reason.message


def mapping(value: object) -> Mapping[str, Any]:
    """A group of fields, or an empty one where a damaged link gave something else."""
    return value if isinstance(value, Mapping) else {}
