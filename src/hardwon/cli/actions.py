"""An action's command, made from its declaration."""

import inspect
import re
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

import click

from hardwon.cli import documents, ending
from hardwon.cli.command import Command, Section
from hardwon.cli.context import game_if_any, here
from hardwon.cli.flags import Flag, dashed, flags_of, read_flags
from hardwon.cli.output import print_json
from hardwon.core.action import Action
from hardwon.core.actions.answers import Answer
from hardwon.core.actions.session_end import EndSession
from hardwon.core.field_specs import field_specs
from hardwon.core.refusal import Refused
from hardwon.notation.pairs import laid_over, parsed
from hardwon.notation.values import Reader, completed

if TYPE_CHECKING:
    from hardwon.ledger.access import Access

ENVELOPE = ("before", "session", "expect_price", "expect", "key")  # the general options that are fields too
_SECTIONS: dict[Section, str] = {
    "Begin": "add rename assign retire set-rules",
    "Advance": "buy charge spending grant remove ask approve decline withdraw",
    "Correct": "strike restore amend dismiss",
}


def common_options() -> list[click.Option]:
    """What every action takes."""
    return [
        click.Option(["--dry-run"], is_flag=True, help="Show what would happen, and record nothing."),
        click.Option(["--json", "as_json"], is_flag=True, help="Print the receipt as JSON."),
        click.Option(["--before"], metavar="N", help="Record it late: it takes effect just before this entry."),
        click.Option(
            ["--session"], metavar="N", help="The session that it happened in. If that has ended, it is late."
        ),
        click.Option(["--expect-price"], metavar="NUMBER", help="The price that you saw. Any other is refused."),
        click.Option(
            ["--expect"], metavar="DIGEST", help="For scripts: do just what the dry run with this digest did."
        ),
        click.Option(["--key"], metavar="TEXT", help="For scripts: the same key again records nothing."),
        click.Option(["--data"], metavar="JSON", help="Fields as a JSON object, or @FILE. Flags are laid over it."),
    ]


class ActionCommand(Command):
    def __init__(self, action: type[Action]) -> None:
        self.action = action
        self.flags = list(self._own_flags())
        self._common = common_options()
        super().__init__(
            action.verb,
            section=next((name for name, verbs in _SECTIONS.items() if action.verb in verbs.split()), "Play"),
            example=action.example,
            help=inspect.getdoc(action),
            params=[
                click.Argument(["words"], nargs=-1, metavar=self.words_usage, shell_complete=self._complete_word),
                *self.flags,
                *self._common,
            ],
        )

    @property
    def words_usage(self) -> str:
        needed = {name: self.action.model_fields[name].is_required() for name in self.action.positional}
        return " ".join(name.upper() if needed[name] else f"[{name.upper()}]" for name in needed)

    def _own_flags(self) -> Iterator[click.Option]:
        yield from flags_of(self.action, leaving=documents.without_flags(self.action))
        yield from documents.options(self.action)
        if issubclass(self.action, EndSession):
            yield from ending.options()

    def collect_usage_pieces(self, ctx: click.Context) -> list[str]:
        return [self.words_usage, "[OPTIONS]"] if self.action.positional else ["[OPTIONS]"]

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        game = game_if_any(ctx)
        not_taken = set(ENVELOPE) - set(game.envelope(self.action.verb)) if game else set()
        common = [option for option in self._common if option.name not in not_taken]
        words = [flag for flag in self.flags if isinstance(flag, Flag) and flag.is_word]
        sections: dict[str, Sequence[tuple[str, str] | None]] = {
            "Words": [(flag.spec.name.upper(), flag.meaning(ctx)) for flag in words],
            "Options": [flag.get_help_record(ctx) for flag in self.flags if flag not in words],
            "General options": [option.get_help_record(ctx) for option in common],
        }
        for title, rows in sections.items():
            if rows:
                with formatter.section(title):
                    formatter.write_dl([row for row in rows if row])

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Set the bare words apart, so that -1 and "-2 for hubris" aren't taken for flags."""
        takes_value = {name for each in self.params if not getattr(each, "is_flag", True) for name in each.opts}
        flags: list[str] = []
        words: list[str] = []
        rest = iter(args)
        for arg in rest:
            if arg == "--":
                words += rest
            elif re.match(r"--\w|-[a-zA-Z]$", arg):
                flags.append(arg)
                if arg in takes_value:
                    if (value := next(rest, None)) is None:
                        return super().parse_args(ctx, flags)
                    flags.append(value)
            else:
                words.append(arg)
        return super().parse_args(ctx, [*flags, "--", *words])

    def _complete_word(self, ctx: click.Context, param: click.Parameter, typed: str) -> list[Any]:
        place = len(ctx.params.get("words") or ())
        path = tuple(self.action.positional[place : place + 1])
        flags = (flag for flag in self.flags if isinstance(flag, Flag) and flag.path == path)
        return [item for flag in flags for item in flag.shell_complete(ctx, typed)]

    def fields(self, given: dict[str, Any], access: "Access") -> dict[str, Any]:
        """What a parsed command line asks for."""
        fields = read_flags(self.flags, given, access)
        fields |= self._from_words(documents.own_words(self.action, given["words"]), fields, access)
        fields = laid_over(_data(given["data"]), fields)
        documents.read(self.action, fields, given, access)
        return fields | {name: given[name] for name in ENVELOPE if given[name] is not None}

    def _from_words(self, words: Sequence[str], flagged: dict[str, Any], access: "Access") -> dict[str, Any]:
        from hardwon.ledger.views import declarations

        words, declared = list(words), {spec.name: spec for spec in field_specs(self.action)}
        if words[1:] and self.action.positional and (last := self.action.positional[-1]) not in flagged:
            choices = declared[last].choices or declarations.action(access, self.action.verb).choices.get(last, ())
            words[-1] = completed(words[-1], choices)
        for place, name in enumerate(self.action.positional):
            if name in flagged and place < len(words):  # its flag has taken its place
                words.insert(place, str(flagged[name]))
        try:
            fields = self.action.from_words(words)
        except Refused as refused:
            raise click.UsageError(str(refused)) from None
        for spec in declared.values():
            if spec.shape != "one" and isinstance(word := fields.get(spec.name), str):
                fields[spec.name] = Reader(spec.name.upper(), access).value(spec, word)
        return {name: value for name, value in fields.items() if name not in flagged}

    def check_complete(self, fields: dict[str, Any]) -> None:
        missing = [spec.name for spec in field_specs(self.action) if spec.required and spec.name not in fields]
        if missing:
            flags = {"fields": "--set KEY=VALUE"}
            names = (
                name.upper() if name in self.action.positional else flags.get(name, dashed(name)) for name in missing
            )
            raise click.UsageError(f"Missing {' '.join(names)}.")

    def run(self, ctx: click.Context) -> None:
        from hardwon.cli import confirming, guide, receipts

        given, access, campaign = ctx.params, here().access, here().campaign
        fields = self.fields(given, access)
        self.check_complete(fields)
        may_ask = confirming.at_a_terminal() and not any(map(given.get, ("yes", "as_json", "dry_run", "key", "expect")))
        if issubclass(self.action, EndSession) and may_ask:
            guide.end_session(access, fields, given["rewards"], given["reward_reason"])
        elif issubclass(self.action, EndSession) and given["rewards"]:
            ending.with_rewards(access, fields, given)
        elif issubclass(self.action, Answer) and may_ask and fields.keys() == {"character"}:
            guide.answer(access, fields["character"])
        else:
            receipt = (campaign.preview if given["dry_run"] else campaign.do)(self.action.verb, **fields)
            if given["as_json"]:
                print_json(receipt)
            else:
                receipts.print_receipt(receipt, correction=self.section == "Correct" or "before" in fields)


def _data(text: str | None) -> dict[str, Any]:
    if text is None:
        return {}
    from hardwon.core import limits
    from hardwon.core.fields import check_size
    from hardwon.formats import files

    if text.startswith("@"):
        text = files.decode(files.read_bytes(text[1:], limits.REQUEST_BYTES), text[1:])
    if not isinstance(data := parsed(text, "--data"), dict):
        raise click.UsageError('--data takes a JSON object, such as {"character": "Mara"}.')
    check_size(data)
    return data
