"""Commands in the form that Discord registers, within its limits."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

from hardwon.core.field_specs import FieldSpec
from hardwon.core.refusal import Refused
from hardwon.discord import commands, text
from hardwon.discord.commands import GROUPS, LINK, SlashCommand
from hardwon.discord.completion import completes
from hardwon.ledger.access import Access
from hardwon.ledger.discord import places
from hardwon.ledger.open_ledger import OpenLedger

Payload = Any  # JSON, in the shape of Discord's application command

SUBCOMMAND, _STRING, _BOOLEAN, _ROLE = 1, 3, 5, 8
_IN_SERVERS = 0
_MANAGE_SERVER = 1 << 5
MOST_OPTIONS = 25  # of a command, and subcommands of a group
MOST_LETTERS = 8000  # in the names and descriptions of a command and all that it holds


def everywhere() -> list[Payload]:
    """The commands that every server has, linked or not: just /link."""
    link = _payload([LINK])
    next(option for option in link["options"] if option["name"] == "gm-role")["type"] = _ROLE
    return [{**link, "contexts": [_IN_SERVERS], "default_member_permissions": str(_MANAGE_SERVER)}]


def of_server(ledger: OpenLedger, server: str) -> list[Payload]:
    """A server has one list. Where its channels play different games, a command has the options of each."""
    versions: dict[tuple[str, ...], list[SlashCommand]] = {}
    for campaign in places.campaigns_in(ledger, server):
        with suppress(Refused):  # a damaged campaign must not take the others' commands away
            for command in commands.of_campaign(Access(ledger, campaign)).values():
                versions.setdefault(command.path, []).append(command)
    payloads: dict[str, Payload] = {}
    for path, alike in versions.items():
        payload = _payload(alike)
        if len(path) > 1:
            group = payloads.setdefault(path[0], {"name": path[0], "description": GROUPS[path[0]], "options": []})
            if len(group["options"]) < MOST_OPTIONS and _letters([group, payload]) <= MOST_LETTERS:
                group["options"].append({**payload, "type": SUBCOMMAND})
                continue
        payloads[alike[0].name] = {**payload, "name": alike[0].name}  # what doesn't fit in /gm becomes /gm-NAME
    return list(payloads.values())


def _payload(alike: Sequence[SlashCommand]) -> Payload:
    specs: dict[str, list[FieldSpec]] = {}
    completed = set()
    for command in alike:
        for name, option in command.options.items():
            specs.setdefault(name, []).append(option.spec)
            if completes(command, option.spec):
                completed.add(name)
    options = [_option(name, specs[name], len(alike), name in completed) for name in specs]
    options.sort(key=lambda option: not option["required"])
    return {"name": alike[0].path[-1], "description": text.clip(alike[0].help, 100), "options": options[:MOST_OPTIONS]}


def _option(name: str, specs: Sequence[FieldSpec], versions: int, completed: bool) -> Payload:
    """Numbers are typed as text too, since points may be a fraction such as 10/3."""
    kind = _BOOLEAN if all(spec.role == "yes-no" for spec in specs) else _STRING
    return {
        "type": kind,
        "name": name,
        "description": commands.described(specs[0]),
        "required": sum(spec.required for spec in specs) == versions,
        **({"autocomplete": True} if completed and kind == _STRING else {}),
    }


def _letters(payloads: Iterable[Payload]) -> int:
    return sum(text.length(each["name"] + each["description"]) + _letters(each.get("options", ())) for each in payloads)
