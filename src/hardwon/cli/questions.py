"""Asking one of a game's questions at a terminal."""

from collections.abc import Mapping, Sequence
from typing import Any

import click

from hardwon.cli.output import Span, heading, safe, say, table
from hardwon.core.actions.session_end import Prompt
from hardwon.core.names import fold, listing, slug
from hardwon.notation.pairs import commas

NONE = "none"


def ask(prompt: Prompt, present: Sequence[str]) -> Any:
    say()
    heading(prompt.question, prompt.note)
    if prompt.style == "text":
        return line("Your answer", prompt.suggested or NONE) or prompt.suggested
    if prompt.style == "yes-no":
        return click.confirm("  Your answer", default=bool(prompt.suggested))
    choices = {name: name for name in present} if prompt.style == "characters" else prompt.choices or {}
    list_choices(choices)
    if prompt.style == "one-of":
        chosen = choose("Its number", choices, [prompt.suggested] if prompt.suggested else [], one=True)
        return chosen[0] if chosen else None
    if prompt.style == "grid":
        theirs = prompt.suggested or {}
        kept = f" Enter keeps what was answered for {listing(theirs)}." if theirs else ""
        say(Span(f"  For each, type numbers such as 1 2.{kept}", "dim"))
        return {name: choose(name, choices, theirs.get(name, ())) for name in present}
    return choose("Their numbers", choices, prompt.suggested or ())


def list_choices(choices: Mapping[str, str]) -> None:
    table(([Span(str(number), "bold"), label] for number, label in enumerate(choices.values(), 1)), right=[0])


def choose(question: str, choices: Mapping[str, str], suggested: Sequence[str], one: bool = False) -> list[str]:
    """Some of the choices, by number or by name."""
    numbers = {choice: str(number) for number, choice in enumerate(choices, 1)}
    meanings = {slug(word): choice for choice in choices for word in (choices[choice], choice, numbers[choice])}
    while typed := line(question, " ".join(numbers[choice] for choice in suggested) or NONE):
        if fold(typed) in (NONE, "no", "0") and not one and slug(typed) not in meanings:
            return []
        parts = [typed] if slug(typed) in meanings else commas(typed)
        words = [slug(word) for part in parts for word in ([part] if slug(part) in meanings else part.split())]
        if words and all(word in meanings for word in words) and not (one and len(words) > 1):
            return list(dict.fromkeys(meanings[word] for word in words))
        wanted = f"one number from 1 to {len(choices)}" if one else f"numbers from 1 to {len(choices)}, or {NONE}"
        say(Span(f"  Type {wanted}.", "bad"))
    return list(suggested)


def line(question: str, default: str = "") -> str:
    shown = f"  {question} [{default}]" if default else f"  {question}"
    return str(click.prompt(safe(shown), default="", show_default=False)).strip()
