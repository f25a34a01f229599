"""Requests as the person who made them follows them: those that wait, and those that were just declined."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, takewhile

from hardwon.core.actions.requests import Declined
from hardwon.core.history import History
from hardwon.core.timeline import Entry
from hardwon.ledger.access import Person

MOST_SEARCHED = 2_000


@dataclass(frozen=True)
class RequestNote:
    entry: int
    text: str  # what was asked for
    is_own: bool  # this person made it
    is_declined: bool = False
    reason: str | None = None  # the GM's, for declining


def about(history: History, person: Person, character: str) -> list[RequestNote]:
    """Every waiting request that names a character, and this person's declined ones."""
    declined = (note for note in _declined(history, person) if _names(history.timeline.entry(note.entry), character))
    return [*declined, *(_note(history, each, person) for each in _waiting(history) if _names(each, character))]


def own(history: History, person: Person) -> list[RequestNote]:
    waiting = (each for each in _waiting(history) if person.is_called(each.author))
    return [*_declined(history, person), *(_note(history, each, person) for each in waiting)]


def _waiting(history: History) -> Iterator[Entry]:
    return map(history.timeline.entry, history.state.requests)


def _names(request: Entry, character: str) -> bool:
    return character in request.fact.inner().named()


def _declined(history: History, person: Person) -> Iterator[RequestNote]:
    """Since the person last recorded anything, which is taken to mean that they have seen them."""
    latest = () if person.gm else islice(reversed(history.timeline.entries), MOST_SEARCHED)
    others = takewhile(lambda entry: entry.author != person.name, latest)
    for entry in others:
        if isinstance(entry.fact, Declined) and not entry.struck:
            request = history.timeline.entry(entry.fact.entry)
            if person.is_called(request.author):
                yield replace(_note(history, request, person), is_declined=True, reason=entry.fact.reason)


def _note(history: History, request: Entry, person: Person) -> RequestNote:
    text = request.fact.inner().tell(history.wording(person.is_gm(history.state)))
    return RequestNote(request.number, text, person.is_called(request.author))
