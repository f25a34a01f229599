"""All that some actions would do, and the very steps that record just that."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from hardwon.core.history import History
from hardwon.core.refusal import Refused
from hardwon.core.timeline import Struck
from hardwon.ledger import deciding, recording
from hardwon.ledger.access import Access, Person
from hardwon.ledger.envelope import Call
from hardwon.ledger.results import Change, Receipt
from hardwon.ledger.views.forms.effects import Effects, effects
from hardwon.ledger.views.forms.form import Step
from hardwon.ledger.views.forms.steps import as_requests, without_expectations


@dataclass(frozen=True)
class Part:
    step: Step  # it is refused with `changed` if its outcome is no longer the one shown
    receipt: Receipt
    effects: Effects
    reopens: int | None = None  # the session whose end it strikes

    @property
    def waits(self) -> bool:
        return self.receipt.status == "pending"

    @property
    def changes(self) -> list[Change]:
        """For a request, those that its approval would make. A new character is shown whole instead."""
        changed, new = self.effects.changes if self.waits else self.receipt.changes, self.effects.newcomer
        return [change for change in changed if not (new and change.character == new.sheet.name)]

    @property
    def as_approved(self) -> Receipt:
        """Its receipt, with a request's changes and news as its approval would have them."""
        return self.receipt.model_copy(update={"changes": self.changes, "news": self.news})

    @property
    def news(self) -> list[str]:
        return self.effects.notices if self.waits else self.receipt.news


@dataclass(frozen=True)
class Review:
    parts: list[Part]

    @property
    def steps(self) -> list[Step]:
        return [part.step for part in self.parts]

    @property
    def waits(self) -> bool:
        """Whether confirming only asks the GM."""
        return all(part.waits for part in self.parts)

    @property
    def digest(self) -> str:
        return "-".join(part.receipt.digest for part in self.parts)

    @property
    def changes(self) -> list[list[Change]]:
        """What all the steps change together, character by character."""
        net: dict[str | None, dict[str, Change]] = {}
        for change in (change for part in self.parts for change in part.changes if not change.minor):
            own = net.setdefault(change.character, {})
            first = own.get(change.what, change)
            own[change.what] = change.model_copy(update={"before": first.before, "before_text": first.before_text})
        return [list(own.values()) for own in net.values()]


def review(access: Access, steps: Iterable[Step]) -> Review:
    """A review shows the campaign as it is now, so what an earlier page expected is dropped."""
    with access.reading() as history:
        steps = as_requests(access, without_expectations(steps))
        receipts = recording.preview_all(access, steps)
        return Review([_part(history, access.person, *each) for each in zip(steps, receipts, strict=True)])


def needs_a_look(access: Access, steps: list[Step]) -> bool:
    """Whether steps that are usually recorded at once raise a question this time."""
    if as_requests(access, steps) != steps:
        return True
    try:
        return any(part.receipt.repeats or part.effects.listings for part in review(access, steps).parts)
    except Refused:
        return False  # recording them says why, or finds that they are a retry


def of_receipt(step: Step, receipt: Receipt) -> Review:
    """The review of an action that was previewed some other way, as a file's is."""
    return Review([Part(_expecting(step, receipt), receipt, Effects())])


def _part(history: History, person: Person, step: Step, receipt: Receipt) -> Part:
    found, reopens = Effects(), None
    with suppress(Refused):  # a later step may rest on an earlier one
        draft = deciding.decide(history, person, Call.read(*step), rng=None)
        fact, state = draft.fact.inner(), history.state
        says_more = receipt.status == "pending" or fact.newcomer_name() or state.game.listings(state, fact)
        if says_more and draft.before is None:
            found = effects(state, person, fact)
        if isinstance(fact, Struck):
            reopens = next((session.number for session in state.ended if session.end == fact.entry), None)
    return Part(_expecting(step, receipt), receipt, found, reopens)


def _expecting(step: Step, receipt: Receipt) -> Step:
    priced = {"expect_price": price} if (price := receipt.details.get("price")) is not None else {}
    return Step(step.verb, {**step.fields, "expect": receipt.digest, **priced})
