"""From a command's options to an action's fields."""

from collections.abc import Mapping
from typing import Any

from hardwon.core.fields import check_size
from hardwon.core.names import listing
from hardwon.core.refusal import refusal
from hardwon.discord import commands, completion
from hardwon.discord.call import BotCall
from hardwon.discord.commands import SlashCommand
from hardwon.ledger.views import catalog, vocabulary
from hardwon.notation.flattening import FlatField
from hardwon.notation.pairs import put
from hardwon.notation.values import Reader, amendment


def read(call: BotCall, command: SlashCommand, given: Mapping[str, Any]) -> dict[str, Any]:
    """One's own character and this channel's table stand in where none is named."""
    options = command.options
    if foreign := [name for name in given if name not in options]:
        raise refusal("invalid", f"In {call.overview.game_title}, this command has no {listing(foreign, 'or')} option.")
    if missing := [name for name, option in options.items() if option.spec.required and name not in given]:
        raise refusal("invalid", f"Fill in {listing(missing)}.")
    fields = values(call, command, given)
    if commands.defaults_to_own(command) and "character" not in fields:
        fields["character"] = call.own_character()
    if "table" in options and call.link.table and "characters" not in fields:
        fields.setdefault("table", call.link.table)
    return fields


def values(call: BotCall, command: SlashCommand, given: Mapping[str, Any]) -> dict[str, Any]:
    check_size(given)
    fields: dict[str, Any] = {}
    for name, value in given.items():
        option = command.options[name]
        meant = value if isinstance(value, bool) else _value(call, command, option, given, value)
        put(fields, option.path, meant, name)
    return fields


def _value(call: BotCall, command: SlashCommand, option: FlatField, given: Mapping[str, Any], typed: str) -> Any:
    spec, reader = option.spec, Reader(option.name, call.access)
    several = spec.shape != "one" or spec.role in ("traits", "dice", "document")
    is_one_name = spec.item and spec.item.role == "character" and vocabulary.character_named(call.access, typed)
    parts = [part.strip() for part in (typed.split(";") if several and not is_one_name else [typed]) if part.strip()]
    texts = [completion.in_full(call, command, spec, given, part) for part in parts] or [typed]
    if spec.role != "document":
        return reader.field(spec, texts)
    if "entry" in given:
        return amendment(given["entry"], texts, reader)
    return reader.changes(catalog.game_of(call.access).rule_fields, texts)
