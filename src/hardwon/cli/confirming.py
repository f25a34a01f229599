"""Several actions at once: shown whole, and then recorded as they were shown or not at all."""

import sys
from collections.abc import Sequence

import click

from hardwon.cli.output import Span, print_json, say
from hardwon.cli.receipts import print_effects, print_heading, print_receipt
from hardwon.core.refusal import Refused
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.recording import Step
from hardwon.ledger.results import Receipt
from hardwon.ledger.views import forms
from hardwon.ledger.views.forms import reviews

CHANGED = "Something else was recorded meanwhile, so look again."


def at_a_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def confirm(access: Access, steps: Sequence[Step]) -> bool:
    """Whether they were recorded. If someone else changes the outcome meanwhile, it is shown and asked again."""
    while True:
        review = reviews.review(access, [forms.Step(verb, dict(fields)) for verb, fields in steps])
        for part in review.parts:
            say()
            say(Span(part.receipt.text, "bold"))
            print_effects(part.as_approved)
        say()
        if not click.confirm("Record it?", default=True):
            return False
        try:
            receipts = recording.do_all(access, review.steps)
        except Refused as refused:
            if any(reason.code != "changed" for reason in refused.reasons):
                raise
            say(Span(CHANGED, "warn"))
        else:
            for receipt in receipts:
                print_heading(receipt)
            return True


def print_all(receipts: Sequence[Receipt], as_json: bool) -> None:
    if as_json:
        print_json(receipts)
    else:
        for receipt in receipts:
            print_receipt(receipt)
