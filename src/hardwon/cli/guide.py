"""The end of a session at a terminal: the game's questions and dice in order, then the result, then the entry."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from hardwon.cli.output import Span, heading, safe, say, table
from hardwon.cli.receipts import print_effects, print_receipt
from hardwon.core.actions.session_end import EndSession, Prompt
from hardwon.core.names import fold, slug
from hardwon.core.refusal import Refused
from hardwon.ledger import guided_end
from hardwon.ledger.access import Access
from hardwon.ledger.campaign import Campaign
from hardwon.notation.pairs import commas

NONE = "none"


def end_session(access: Access, fields: dict[str, Any]) -> None:
    campaign = Campaign(access)
    party = campaign.party()
    if fields:
        campaign.preview(EndSession.verb, **fields)  # a mistake in a flag must not wait for the last answer
    heading(f"The end of session {party.session}", "Ctrl-C leaves it open")
    left_open = f"Nothing was recorded, and session {party.session} is still open."
    try:
        _ask_all(access, guided_end.prompts(access), fields, party.present)
        shown = campaign.preview(EndSession.verb, **fields)
        say()
        heading("The result")
        print_effects(access, shown)
        say()
        if not click.confirm("Record it?", default=True):
            say(left_open)
            return
    except (click.Abort, KeyboardInterrupt):
        say(f"\n{left_open}", err=True)
        raise click.exceptions.Exit(1) from None
    receipt = campaign.do(EndSession.verb, **fields)
    if receipt.changes == shown.changes:
        say(Span(f"Entry {receipt.entry}", "good"), "  ", Span(receipt.text, "bold"))
    else:
        say(Span("Something else was recorded meanwhile, so the result is this:", "warn"))
        print_receipt(access, receipt)


def _ask_all(access: Access, prompts: Sequence[Prompt], fields: dict[str, Any], present: list[str]) -> None:
    for prompt in prompts:
        if prompt.style == "dice":
            _ask_dice(access, fields, prompt.question)
        elif prompt.field not in fields:
            say()
            heading(prompt.question, prompt.note)
            if (answer := _ask(prompt, present)) is not None:
                fields[prompt.field] = answer
    _ask_dice(access, fields, "Roll the dice that are due.")


def _ask_dice(access: Access, fields: dict[str, Any], title: str) -> None:
    if guided_end.missing_dice(access, fields):
        say()
        heading(title, "Type the total, or Enter to have it rolled")
    while missing := guided_end.missing_dice(access, fields):
        fields |= guided_end.with_total(access, fields, missing[0], _total(access, missing[0]))


def _total(access: Access, die: guided_end.DueDie) -> int:
    while typed := _line(f"{die.character}, {die.purpose} ({die.dice})"):
        try:
            return die.total(typed)
        except Refused as refused:
            say(Span(f"  {refused}", "bad"))
    total = guided_end.roll(access, die)
    say(f"    Hardwon rolls {total}")
    return total


def _ask(prompt: Prompt, present: list[str]) -> Any:
    if prompt.style == "text":
        return _line("Your answer", prompt.suggested or NONE) or prompt.suggested
    if prompt.style == "yes-no":
        return click.confirm("  Your answer", default=bool(prompt.suggested))
    choices = {name: name for name in present} if prompt.style == "characters" else prompt.choices or {}
    table(([Span(str(number), "bold"), label] for number, label in enumerate(choices.values(), 1)), right=[0])
    if prompt.style == "one-of":
        chosen = _choose("Its number", choices, [prompt.suggested] if prompt.suggested else [], one=True)
        return chosen[0] if chosen else None
    if prompt.style == "grid":
        say(Span("  For each, type numbers such as 1 2.", "dim"))
        return {name: _choose(name, choices, (prompt.suggested or {}).get(name, ())) for name in present}
    return _choose("Their numbers", choices, prompt.suggested or ())


def _choose(question: str, choices: Mapping[str, str], suggested: Sequence[str], one: bool = False) -> list[str]:
    """Some of the choices, by number or by name."""
    numbers = {choice: str(number) for number, choice in enumerate(choices, 1)}
    meanings = {slug(word): choice for choice in choices for word in (choices[choice], choice, numbers[choice])}
    while typed := _line(question, " ".join(numbers[choice] for choice in suggested) or NONE):
        if fold(typed) in (NONE, "no", "0") and not one and slug(typed) not in meanings:
            return []
        parts = [typed] if slug(typed) in meanings else commas(typed)
        words = [slug(word) for part in parts for word in ([part] if slug(part) in meanings else part.split())]
        if words and all(word in meanings for word in words) and not (one and len(words) > 1):
            return list(dict.fromkeys(meanings[word] for word in words))
        wanted = f"one number from 1 to {len(choices)}" if one else f"numbers from 1 to {len(choices)}, or {NONE}"
        say(Span(f"  Type {wanted}.", "bad"))
    return list(suggested)


def _line(question: str, default: str = "") -> str:
    shown = f"  {question} [{default}]" if default else f"  {question}"
    return str(click.prompt(safe(shown), default="", show_default=False)).strip()
