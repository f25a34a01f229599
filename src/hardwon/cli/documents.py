"""The actions that hold other fields inside them: `amend`, `ask` and `set-rules`. Each takes `--set KEY=VALUE`."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from hardwon.core.action import Action
from hardwon.core.actions.asking import Ask
from hardwon.core.actions.corrections import Amend
from hardwon.core.actions.house_rules import SetRules
from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.names import slug
from hardwon.ledger.views.catalog import game_of
from hardwon.notation.pairs import laid_over
from hardwon.notation.values import DIE, Reader, amendment, house_rules

if TYPE_CHECKING:
    from hardwon.ledger.access import Access


def without_flags(action: type[Action]) -> list[str]:
    return ["fields"] if issubclass(action, Amend | Ask) else []


def options(action: type[Action]) -> Iterator[click.Option]:
    if issubclass(action, Amend | SetRules):
        told = "A new value. Dots reach into a table, commas make a list, and null deletes. Repeat for more."
        yield click.Option(["--set", "changes"], multiple=True, metavar="KEY=VALUE", help=told)
    if issubclass(action, Amend):
        yield click.Option(["--die", "dice"], multiple=True, metavar=DIE, help="A new total. Repeat for more.")
    if issubclass(action, Ask):
        told = "A field of that action, whose own words may also follow its name. Repeat for more."
        yield click.Option(["--set", "changes"], multiple=True, metavar="KEY=VALUE", help=told)


def own_words(action: type[Action], words: tuple[str, ...]) -> tuple[str, ...]:
    """`ask` has one word of its own. The others belong to the action that it asks for."""
    return words[:1] if issubclass(action, Ask) else words


def read(action: type[Action], fields: dict[str, Any], given: Mapping[str, Any], access: "Access") -> None:
    """Add what these options give to the fields."""
    if issubclass(action, SetRules) and ("rules" in fields or given["changes"]):
        fields["rules"] = house_rules(fields.get("rules"), given["changes"], access)
    for patch in _patches(action, fields, given, access):
        fields["fields"] = laid_over(fields.get("fields"), patch)


def _patches(
    action: type[Action], fields: Mapping[str, Any], given: Mapping[str, Any], access: "Access"
) -> Iterator[dict[str, Any]]:
    reader = Reader("--set", access)
    if issubclass(action, Amend) and given["changes"]:
        yield amendment(fields.get("entry"), given["changes"], reader)
    if issubclass(action, Amend) and given["dice"]:
        yield {"dice": Reader("--die", access).field(FieldSpec("dice", role="dice"), given["dice"])}
    if issubclass(action, Ask) and (asked := game_of(access).actions.get(slug(str(fields.get("action"))))):
        if words := given["words"][1:]:
            yield asked.from_words(words)
        yield reader.changes(field_specs(asked), given["changes"])
