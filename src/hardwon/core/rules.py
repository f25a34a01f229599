"""The rules in force: a game's numbers and lists, with the table's changes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Literal

from hardwon.core.fields import Loosely, Model, Name, read
from hardwon.core.merge import merge
from hardwon.core.refusal import refusal
from hardwon.core.traits import Kind, Trait

if TYPE_CHECKING:
    from hardwon.core.game import AnyGame


class Rules(Model):
    """The house rules of every game. A key added after a release needs a default that plays as before."""

    currency: Name = "XP"
    """What points are called."""
    approval: Annotated[Literal["none", "judged", "all"], Loosely] = "judged"
    """Which of a player's purchases and new characters wait for the GM."""
    gm_less: bool = False
    """Give every player the GM's rights."""


@dataclass(frozen=True)
class Rulebook:
    """Checked rules, and the kinds and traits that they make."""

    game: "AnyGame"
    rules: Any
    kinds: dict[str, Kind]
    listed: dict[str, Trait]

    @classmethod
    def read(cls, game: "AnyGame", document: Mapping[str, Any], like: object = None) -> "Rulebook":
        rules = read(game.rules_type, document, like=like)
        game = game.under(rules)
        listed: dict[str, Trait] = {}
        for trait in game.listed(rules):
            if listed.setdefault(trait.id, trait) is not trait:
                raise refusal("invalid", f"The rules list {trait.name} twice. Each trait needs a name of its own.")
        return cls(game, rules, {kind.name: kind for kind in game.kinds(rules)}, listed)

    @property
    def document(self) -> dict[str, Any]:
        return dict(self.rules.model_dump(mode="json", exclude_none=True))

    def changed(self, house_rules: Mapping[str, Any]) -> "Rulebook":
        document = self.document
        return self.read(self.game, merge(document, house_rules), like=document)
