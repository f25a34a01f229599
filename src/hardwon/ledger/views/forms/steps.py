"""Actions that are ready to record: those that a link carries, and those that a player can only ask for."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hardwon.core.action import find_action, read_action, title_of
from hardwon.core.actions.asking import Ask
from hardwon.core.fields import Document, Model, Name, read
from hardwon.core.history import History
from hardwon.core.refusal import Reason, refusal
from hardwon.ledger.access import Access, Person
from hardwon.ledger.envelope import Call
from hardwon.ledger.views.forms.form import Fields, Form, Step


class Remedy(NamedTuple):
    """An action that would settle a finding or lift a refusal."""

    title: str
    step: Step


class _Steps(Model):
    steps: list[tuple[Name, Document]]


@dataclass(frozen=True, kw_only=True)
class StepsForm(Form):
    """A form with nothing to fill in, for actions that come ready-made as `steps`."""

    def steps(self, filled: Fields) -> list[Step]:
        if steps := steps_in(filled.get("steps", [])):
            return steps
        raise refusal("invalid", "Nothing is ticked, so there is nothing to record.")


def steps_in(document: object) -> list[Step]:
    return [Step(*each) for each in read(_Steps, {"steps": document}).steps]


def without_expectations(steps: Iterable[Step]) -> list[Step]:
    expectations = ("expect", "expect_price")
    return [Step(verb, {key: fields[key] for key in fields if key not in expectations}) for verb, fields in steps]


def as_requests(access: Access, steps: Iterable[Step]) -> list[Step]:
    """The steps, with a request in the place of each that this person may ask for but not do."""
    with access.reading() as history:
        return [
            Step(Ask.verb, {"action": step.verb, "fields": step.fields})
            if _must_ask(history, access.person, step)
            else step
            for step in steps
        ]


def _must_ask(history: History, person: Person, step: Step) -> bool:
    state = history.state
    action = find_action(state.game, step.verb)
    if person.is_gm(state) or not action.askable:
        return False
    if not action.open_to_players(state):
        return True
    return any(read_action(action, Call.read(*step).fields, state).denied(history, person.name or ""))


def remedies(access: Access, reasons: Iterable[Reason], character: object) -> list[Remedy]:
    """What this person can do, or ask for, so that a character's action is no longer refused."""
    with access.reading() as history:
        state, found = history.state, []
        for verb in dict.fromkeys(reason.remedy for reason in reasons if reason.remedy and character):
            title = title_of(find_action(state.game, verb)).lower()
            lead = "Record a" if access.person.is_gm(state) else "Ask the GM for a"
            found.append(Remedy(f"{lead} {title}", Step(verb, {"characters": [character]})))
        return found
