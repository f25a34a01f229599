"""Which slash commands a campaign has. A few are fixed, and the rest are made from its game's actions."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from hardwon.core.field_specs import FieldSpec
from hardwon.discord.text import clip
from hardwon.ledger.access import Access, Person
from hardwon.ledger.views import catalog, declarations
from hardwon.ledger.views.declarations import ActionSpec
from hardwon.notation.flattening import FlatField, flattened

GROUPS = {
    "do": "What else a player can record",
    "gm": "What else the GM can record",
    "ask": "Ask the GM for something",
}
_OWN_COMMAND = ("roll", "award", "buy", "strike", "start-session")  # used every evening, so in no group
_GUIDED = ("end-session", "ask")
_FORMS = {
    "traits": "As Name=Level; Name=Level,kind=KIND.",
    "dice": "As Character:Roll=Total; …",
    "document": "As key=value; key=value.",
    "list": "Put ; between several.",
    "map": "As Name=Value; …",
}


@dataclass(frozen=True)
class SlashCommand:
    path: tuple[str, ...]  # its name, or its group's and its own
    help: str
    fields: Sequence[FieldSpec] = ()
    action: ActionSpec | None = None

    @property
    def name(self) -> str:
        return "-".join(self.path)

    @cached_property
    def options(self) -> dict[str, FlatField]:
        return {each.name.replace("_", "-"): each for each in flattened(self.fields)}


_CHARACTER = FieldSpec("character", "Whose. By default, your own.", role="character")
LINK = SlashCommand(
    ("link",),
    "Tie this server to a Hardwon campaign.",
    (
        FieldSpec("code", "The one-time code from the GM's desk, under Discord.", required=True),
        FieldSpec("gm_role", "Whoever has this role is a GM."),
        FieldSpec("only_here", "Tie only this channel, and not the whole server.", role="yes-no"),
    ),
)
_FIXED = (
    SlashCommand(("join",), "Ask to join the campaign.", [FieldSpec("name", "Your name as a player.", required=True)]),
    SlashCommand(("sheet",), "See a character's sheet.", [_CHARACTER]),
    SlashCommand(
        ("why",),
        "See what makes up a number on a sheet.",
        [
            FieldSpec("number", "A trait, an account or another number. By default, the balance.", role="trait"),
            _CHARACTER,
        ],
    ),
    SlashCommand(
        ("plan",),
        "See the way to a goal: its purchases, cost and sessions.",
        [FieldSpec("goal", "A trait, with a level if you like.", required=True, role="trait"), _CHARACTER],
    ),
    SlashCommand(("party",), "See the open sessions, and everyone's points."),
    SlashCommand(("requests",), "See the requests that wait for the GM."),
    SlashCommand(
        ("end-session",),
        "End the session, step by step. For the GM.",
        [FieldSpec("table", "Which table's. By default this channel's, or else your own.", role="table")],
    ),
    SlashCommand(("web",), "Get your private sign-in link for Hardwon's pages."),
    SlashCommand(
        ("gm", "table"),
        "Make this channel or thread a table, with sessions of its own.",
        [FieldSpec("name", "The table's name. Leave it out, and the channel is no longer a table.")],
    ),
)


def of_campaign(access: Access) -> dict[str, SlashCommand]:
    """By name. They are the same for everyone, since Discord shows a server's members one list."""
    return {command.name: command for command in (*_FIXED, *_of_actions(replace(access, person=Person())))}


def _of_actions(access: Access) -> Iterator[SlashCommand]:
    game, player = catalog.game_of(access), replace(access, person=Person("", gm=False))
    players = {spec.verb for spec in declarations.actions(player) if not spec.preview_only}
    for spec in declarations.actions(access):
        if spec.verb in (*_GUIDED, game.file_verb) or not spec.useful:
            continue
        fields = [*map(_with_default, spec.fields), *([_SESSION] if spec.needs_session else [])]
        if spec.askable:
            yield SlashCommand(("ask", spec.verb), spec.help, [each for each in fields if each is not _SESSION], spec)
        if spec.verb == "buy":
            fields = [replace(each, required=False) for each in fields]  # with no trait, it lists what is in reach
        if spec.verb == "answer":
            yield SlashCommand(
                (spec.verb,), "Answer and roll for your character at the session's end.", [_CHARACTER], spec
            )
        elif spec.verb in _OWN_COMMAND:
            yield SlashCommand((spec.verb,), spec.help, fields, spec)
        elif spec.verb == "charge":
            yield SlashCommand(("gm", spec.verb), spec.help, fields, spec)
            if spec.choices.get("account"):
                yield SlashCommand(("spend",), "Spend from one of your character's accounts.", fields, spec)
        else:
            yield SlashCommand(("do" if spec.verb in players else "gm", spec.verb), spec.help, fields, spec)


_SESSION = FieldSpec("session", "The number of the session in which it happened, if that has ended.", role="whole")


def _with_default(spec: FieldSpec) -> FieldSpec:
    return _CHARACTER if (spec.name, spec.role, spec.required) == ("character", "character", True) else spec


def described(spec: FieldSpec) -> str:
    """A field's help, with how to type it, in the 100 letters that Discord allows."""
    form = _FORMS.get(spec.role) or _FORMS.get(spec.shape, "")
    return f"{clip(spec.help or spec.name, 99 - len(form))} {form}".strip()


def defaults_to_own(command: SlashCommand) -> bool:
    return _CHARACTER in command.fields
