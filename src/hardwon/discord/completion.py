"""What Discord offers while an option is being typed."""

import re
from collections.abc import Mapping
from typing import Any

from hardwon.core.field_specs import FieldSpec
from hardwon.core.names import fold
from hardwon.core.refusal import Refused
from hardwon.discord import commands, text
from hardwon.discord.call import BotCall
from hardwon.discord.commands import SlashCommand
from hardwon.discord.replies import MOST_CHOICES, Choice
from hardwon.ledger.views import catalog, vocabulary
from hardwon.ledger.views.log_range import log_range

LONGEST = 100  # letters in a choice's label, and in its value
_RECENT_ENTRIES = 200


def completes(command: SlashCommand, spec: FieldSpec) -> bool:
    one = spec.item if spec.shape == "list" and spec.item else spec
    offered = command.action and command.action.choices.get(spec.name)
    return spec.shape != "map" and bool(one.role in ("character", "trait", "entry", "table") or one.choices or offered)


def choices(call: BotCall, name: str, given: Mapping[str, Any], focused: str) -> list[Choice]:
    """Those that begin with what is typed come first. Someone who is not in the campaign gets none."""
    try:
        command = commands.of_campaign(call.access).get(name)
        if not (command and (option := command.options.get(focused))):
            return []
        offered = offers(call, command, option.spec, given)
    except Refused:
        return []
    earlier, typed = "", str(given[focused])
    if option.spec.shape == "list":
        *before, typed = typed.split(";")
        earlier = "".join(f"{each.strip()}; " for each in before)
    wanted = fold(typed)
    found = [(value, label) for value, label in offered.items() if wanted in fold(label) or wanted == fold(value)]
    found.sort(key=lambda offer: not fold(offer[1]).startswith(wanted))
    made = (
        Choice(earlier + shortened(value), text.clip(earlier + shortened(label), LONGEST))
        for value, label in found[:MOST_CHOICES]
    )
    return [each for each in made if text.length(each.value) <= LONGEST]


def offers(call: BotCall, command: SlashCommand, spec: FieldSpec, given: Mapping[str, Any]) -> dict[str, str]:
    """Each value that an option could take, with its label, the likeliest first."""
    one = spec.item or spec
    if one.role == "entry":
        return _entries(call, command)
    if one.role == "character":
        acts = command.action is not None and spec.name in ("character", "characters") and not call.overview.is_gm
        names = [*call.overview.own.values(), *([] if acts else vocabulary.characters(call.access))]
    elif one.role == "table":
        names = vocabulary.tables(call.access)
    elif one.role == "trait":
        names = _traits(call, command, str(given.get("character", "")))
    elif command.action and (offered := command.action.choices.get(spec.name)):
        return offered
    else:
        names = list(map(str, one.choices))
    return {name: name for name in names}


def shortened(name: str) -> str:
    """A name may be twice as long as a choice, so a long one is cut, and a code keeps it unique."""
    return name if text.length(name) <= LONGEST else f"{text.clip(name, LONGEST - 8)}{text.tag(name)}"


def in_full(call: BotCall, command: SlashCommand, spec: FieldSpec, given: Mapping[str, Any], typed: str) -> str:
    """The name that `shortened` made this of, or else the text as it is."""
    if not re.search(r"…[0-9a-f]{8}$", typed):
        return typed
    return next((name for name in offers(call, command, spec, given) if shortened(name) == typed), typed)


def _traits(call: BotCall, command: SlashCommand, character: str) -> list[str]:
    character = in_full(call, command, command.options["character"].spec, {}, character) if character else ""
    try:
        character = character or call.own_character()
    except Refused:
        return vocabulary.traits(call.access)
    if command.name == "why":
        sheet, game = call.campaign.sheet(character), catalog.game_of(call.access)
        return [*sheet.accounts, *sheet.traits, *map(game.label, sheet.derived), "earned", "spent"]
    return vocabulary.traits(call.access, character)


def _entries(call: BotCall, command: SlashCommand) -> dict[str, str]:
    if command.path[-1] in ("approve", "decline", "withdraw"):
        entries = call.campaign.requests()
    else:
        recent = reversed(log_range(call.access, limit=_RECENT_ENTRIES))
        entries = [entry for entry in recent if entry.struck == (command.path[-1] == "restore")]
    return {str(entry.entry): text.clip(f"{entry.entry} · {entry.text}", LONGEST) for entry in entries}
