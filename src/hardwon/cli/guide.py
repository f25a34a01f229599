"""The end of a session at a terminal: the game's questions and dice in order, then the result, then the entry."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import click

from hardwon.cli import confirming
from hardwon.cli.output import Span, heading, say, table
from hardwon.cli.questions import NONE, ask, choose, line, list_choices
from hardwon.cli.receipts import print_heading
from hardwon.core.actions.answers import Answer
from hardwon.core.actions.session_end import EndSession
from hardwon.core.refusal import Refused
from hardwon.ledger import guided_end, recording
from hardwon.ledger.access import Access
from hardwon.ledger.guided_end import Ending
from hardwon.ledger.recording import Step
from hardwon.ledger.views.screens.own_end import DueDie
from hardwon.notation import rewards
from hardwon.notation.values import Reader

_TYPE_OR_ROLL = "Type the total, or Enter to have it rolled"


def end_session(access: Access, fields: dict[str, Any], phrases: Sequence[str], reason: str | None) -> None:
    ending = guided_end.ending(access, fields.get("table"))
    fields["table"], reason = ending.table, reason or ending.title or rewards.REASON
    awards = rewards.awards(phrases, reason, ending.table, Reader("--reward", access))
    recording.preview_all(access, [*awards, (EndSession.verb, fields)])  # a mistake in a flag is told at once
    heading(f"The end of session {ending.session}", "Ctrl-C leaves it open")
    left_open = f"Nothing was recorded, and session {ending.session} is still open."
    with _if_interrupted(left_open):
        for prompt in ending.prompts:
            if prompt.style == "dice":
                _ask_dice(access, fields, prompt.question)
            elif prompt.field not in fields:
                fields[prompt.field] = ask(prompt, ending.present)
        _ask_dice(access, fields, "Roll the dice that are due.")
        if ending.offers_rewards and not awards:
            awards = _ask_rewards(access, ending, reason)
        if not _confirm_end(access, awards, fields):
            say(left_open)


def _confirm_end(access: Access, awards: Sequence[Step], fields: dict[str, Any]) -> bool:
    """A roll that is taken back meanwhile costs only its die, and not the other answers."""
    try:
        return confirming.confirm(access, [*awards, (EndSession.verb, fields)])
    except Refused:
        if (due := guided_end.without_stale_dice(access, fields)) == fields:
            raise
    say(Span(confirming.CHANGED, "warn"))
    _ask_dice(access, due, "Roll the dice that are due.")
    return _confirm_end(access, awards, due)


def answer(access: Access, character: str) -> None:
    """Each die is recorded as it is given, since it stands from then on."""
    own = guided_end.own_part(access, character)
    heading(own.character, f"at the end of session {own.session}")

    def record(**fields: Any) -> None:
        print_heading(recording.do(access, Answer.verb, {"character": own.id, "session": own.session, **fields}))

    if not (own.questions or own.due):
        say("There is nothing to answer or roll.")
    with _if_interrupted("The rest is left to the GM."):
        if own.questions:
            list_choices(own.questions)
            record(answers=choose("Yes to which", own.questions, own.answers or ()))
        while due := guided_end.own_part(access, own.id).due:
            say(Span(_TYPE_OR_ROLL, "dim"))
            record(dice={due[0].purpose: _total(access, due[0])})


@contextmanager
def _if_interrupted(message: str) -> Iterator[None]:
    try:
        yield
    except (click.Abort, KeyboardInterrupt):
        say(f"\n{message}", err=True)
        raise click.exceptions.Exit(1) from None


def _ask_dice(access: Access, fields: dict[str, Any], title: str) -> None:
    given, missing = guided_end.dice_of(access, fields)
    if missing:
        say()
        heading(title, _TYPE_OR_ROLL)
        table([f"{name}, {purpose}: {total}"] for name in given for purpose, total in given[name].items())
    while missing:
        fields |= guided_end.with_total(access, fields, missing[0], _total(access, missing[0]))
        _, missing = guided_end.dice_of(access, fields)


def _ask_rewards(access: Access, ending: Ending, reason: str) -> list[tuple[str, dict[str, Any]]]:
    say()
    heading("Any rewards?", f"As in: {rewards.example(access)}")
    while True:
        try:
            awards = rewards.awards(line("Rewards", NONE).split(";"), reason, ending.table, Reader("A reward", access))
            recording.preview_all(access, awards)
            return awards
        except Refused as refused:
            say(Span(f"  {refused}", "bad"))


def _total(access: Access, die: DueDie) -> int:
    while typed := line(f"{die.character}, {die.purpose} ({die.dice})"):
        try:
            return die.total(typed)
        except Refused as refused:
            say(Span(f"  {refused}", "bad"))
    total = guided_end.roll(access, die)
    say(f"    Hardwon rolls {total}")
    return total
