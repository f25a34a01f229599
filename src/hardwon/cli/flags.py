"""The flags that stand for an action's fields."""

from collections.abc import Iterable, Iterator, Mapping
from typing import TYPE_CHECKING, Any

import click

from hardwon.cli import completion
from hardwon.cli.context import campaign_if_any, here
from hardwon.core.action import Action
from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.names import listing
from hardwon.ledger.views import vocabulary
from hardwon.notation.flattening import flattened
from hardwon.notation.pairs import put
from hardwon.notation.values import DIE, EVERYONE, Reader

if TYPE_CHECKING:
    from hardwon.ledger.access import Access

_METAVARS = {"whole": "N", "entry": "N", "number": "NUMBER", "dice": DIE, "traits": "TRAIT=LEVEL", "document": "FILE"}
_OWN_NAMES = {"dice": ["--die"], "traits": ["--set"]}
_TRAITS_HELP = "A starting trait: NAME=LEVEL, NAME alone if it has no levels, or with facts: NAME=LEVEL,kind=KIND."


class Flag(click.Option):
    """The flag of a field, or of one part of a group."""

    def __init__(self, action: type[Action], spec: FieldSpec, path: tuple[str, ...], names: list[str]) -> None:
        self.action, self.spec, self.path = action, spec, path
        self.repeats = spec.shape != "one" or spec.role in _OWN_NAMES
        key = "_".join(("field", *path))
        if spec.role == "yes-no":
            super().__init__([f"{names[0]}/--no-{names[0][2:]}", key], default=None, help=_help(spec))
        else:
            super().__init__([*names, key], multiple=True, metavar=_metavar(spec), help=_help(spec))
        if self.repeats:
            self.help = f"{self.help} Repeat for more."

    @property
    def is_word(self) -> bool:
        """Whether the field is usually given without its flag."""
        return self.path[0] in self.action.positional

    @property
    def usage(self) -> str:
        if not self.is_flag:
            return f"{self.opts[0]} {self.metavar}"
        return self.opts[0] if self.spec.default is False else f"{self.opts[0]}, {self.secondary_opts[0]}"

    def meaning(self, ctx: click.Context) -> str:
        """The help, with what the campaign's rules offer."""
        access = campaign_if_any(ctx)
        if access and self.spec.role == "traits":
            facts = (each.name for each in vocabulary.starting_trait_fields(access) if each.name != "level")
            return f"{self.help} Kinds: {', '.join(here(ctx).game.kinds)}. Facts: {', '.join(facts)}."
        offered = self._rules_offer(access) if access and not self.spec.choices else None
        return f"{self.help} Choices: {', '.join(offered)}." if offered else self.help or ""

    def get_help_record(self, ctx: click.Context) -> tuple[str, str] | None:
        return self.usage, self.meaning(ctx)

    def shell_complete(self, ctx: click.Context, incomplete: str) -> list[Any]:
        from click.shell_completion import CompletionItem

        if self.spec.role == "document":
            return [CompletionItem(incomplete, type="file")]
        return [CompletionItem(name) for name in completion.matching(self._offers(ctx), incomplete)]

    def _offers(self, ctx: click.Context) -> Iterable[str]:
        spec = self.spec.key or self.spec.item or self.spec
        if (access := campaign_if_any(ctx)) is None:
            return spec.choices
        if spec.role in ("character", "dice"):
            return vocabulary.characters(access)
        if spec.role == "table":
            return vocabulary.tables(access)
        if spec.role in ("trait", "traits"):
            return vocabulary.traits(access, next(iter(ctx.params.get("words") or [""])))
        return spec.choices or self._rules_offer(access)

    def _rules_offer(self, access: "Access") -> list[str]:
        from hardwon.ledger.views import declarations

        return list(declarations.action(access, self.action.verb).choices.get(self.spec.name, ()))


def flags_of(action: type[Action], leaving: Iterable[str] = ()) -> Iterator[Flag]:
    fields = [spec for spec in field_specs(action) if spec.name not in leaving]
    taken = {spec.name for spec in fields}
    for name, path, spec in flattened(fields):
        names = [*_OWN_NAMES.get("dice" if name == "dice" else spec.role, ()), dashed(name)]
        if not path[1:] and spec.shape != "one" and name.endswith("s") and name[:-1] not in taken:
            names.append(dashed(name[:-1]))
        yield Flag(action, spec, path, names)


def read_flags(params: Iterable[click.Parameter], given: Mapping[str, Any], access: "Access") -> dict[str, Any]:
    """The fields that the flags of a command line give."""
    fields: dict[str, Any] = {}
    table = next(iter(given.get("field_table") or ()), None)
    for flag in params:
        if isinstance(flag, Flag) and (value := given[flag.name]) not in (None, ()):
            reader = Reader(flag.opts[0], access, table)
            put(fields, flag.path, value if flag.is_flag else reader.field(flag.spec, value), reader.flag)
    return fields


def dashed(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def _metavar(spec: FieldSpec) -> str:
    if spec.shape == "list" and spec.item:
        return _metavar(spec.item) + ("" if spec.item.role == "text" else ",...")
    if spec.shape == "map" and spec.key and spec.item:
        return f"{_metavar(spec.key)}={_metavar(spec.item)}"
    return "JSON" if spec.shape == "group" else _METAVARS.get(spec.role, spec.role.upper())


def _help(spec: FieldSpec) -> str:
    sentences = [_TRAITS_HELP if spec.role == "traits" else " ".join(spec.help.split())]
    if choices := (spec.item or spec).choices:
        sentences.append(f"One of {listing(map(str, choices), 'or')}.")
    if spec.key and spec.key.role == "character":
        sentences.append(f'"{EVERYONE}" stands for everyone present.')
    if spec.default:
        sentences.append(f"Default: {'yes' if spec.default is True else spec.default}.")
    return " ".join(sentences)
