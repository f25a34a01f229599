"""The rules in force, with the kinds and traits that they make."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

from hardwon.core.fields import read
from hardwon.core.kinds import Kind
from hardwon.core.merge import merge
from hardwon.core.refusal import refusal
from hardwon.core.rule_changes import RuleChange, rule_changes
from hardwon.core.traits import Trait

if TYPE_CHECKING:
    from hardwon.core.game import AnyGame


@dataclass(frozen=True)
class Rulebook:
    """Checked rules, and the kinds and traits that they make."""

    game: "AnyGame"
    rules: Any
    kinds: dict[str, Kind]
    listed: dict[str, Trait]

    @classmethod
    def read(cls, game: "AnyGame", document: Mapping[str, Any], like: object = None) -> "Rulebook":
        rules = read(game.rules_type, document, like=like, no_such=_no_such_rule(game) if like else None)
        game = game.under(rules)
        listed: dict[str, Trait] = {}
        for trait in game.listed(rules):
            if listed.setdefault(trait.id, trait) is not trait:
                raise refusal("invalid", f"The rules list {trait.name} twice. Each trait needs a name of its own.")
        return cls(game, rules, {kind.name: kind for kind in game.kinds(rules)}, listed)

    @property
    def document(self) -> dict[str, Any]:
        return dict(self.rules.model_dump(mode="json", exclude_none=True))

    @cached_property
    def innate(self) -> list[Trait]:
        """The traits that every character has."""
        return [trait for trait in self.listed.values() if self.kinds[trait.kind].innate]

    @property
    def sells_traits(self) -> bool:
        return any(not kind.never_sold for kind in self.kinds.values())

    def changed(self, house_rules: Mapping[str, Any]) -> "Rulebook":
        document = self.document
        return self.read(self.game, merge(document, house_rules), like=document)

    def changes_from(self, old: "Rulebook") -> tuple[RuleChange, ...]:
        stated = self.rules.model_dump(mode="json", exclude_none=True, exclude_defaults=True)
        return tuple(rule_changes(old.document, self.document, stated))


def _no_such_rule(game: "AnyGame") -> str:
    return f"{game.title} has no house rule called"
