"""The log, the requests and the findings, as one person may see them."""

from collections.abc import Iterable, Iterator

from hardwon.core.actions.requests import Requested, Settled
from hardwon.core.character import Character
from hardwon.core.dice import Diced
from hardwon.core.fact import Fact
from hardwon.core.history import History
from hardwon.core.journal import Finding
from hardwon.core.names import listing
from hardwon.core.state import AnyState
from hardwon.core.timeline import Amended, Correction, Entry
from hardwon.core.wording import Wording
from hardwon.ledger.access import Person
from hardwon.ledger.results import OWNER, FindingView, LogEntry


def text_of(history: History, entry: Entry, person: Person) -> str:
    fact, is_gm = entry.fact, person.is_gm(history.state)
    text = fact.tell(words := history.wording(is_gm, entry.number))
    if isinstance(fact, Correction):
        subject = fact.subject(history.timeline)
        stands = subject is history.timeline.entry(fact.entry).fact
        text += f": {subject.tell(history.wording(is_gm, fact.entry) if stands else words)}"
    elif (request := _subject(history, entry)) is not fact:
        text += f": {request.inner().tell(words)}"
    if isinstance(fact, Amended) and (dice := [*_changed_dice(history, fact, words)]):
        text += f" ({listing(dice)})"
    return text


def _changed_dice(history: History, amendment: Amended, words: Wording) -> Iterator[str]:
    target = history.timeline.entry(amendment.entry)
    versions = [*target.earlier, target.fact]
    at = next(at for at, version in enumerate(versions) if version is amendment.to.fact and at)
    old, new = versions[at - 1].inner(), versions[at].inner()
    if isinstance(old, Diced) and isinstance(new, Diced):
        for character in {**old.dice, **new.dice}:
            before, after = old.dice.get(character, {}), new.dice.get(character, {})
            for purpose in {**before, **after}:
                if before.get(purpose) != after.get(purpose):
                    totals = f"{before.get(purpose, 'none')} → {after.get(purpose, 'none')}"
                    yield f"{words.who(character)}'s {words.trait(purpose)} die {totals}"


def log_entry(history: History, entry: Entry, person: Person) -> LogEntry:
    is_request = isinstance(entry.fact, Requested)
    about = _subject(history, entry).inner().about()
    return LogEntry(
        entry=entry.number,
        action=entry.fact.inner().verb if is_request else entry.fact.verb,
        text=text_of(history, entry, person),
        struck=entry.struck,
        by=entry.author or OWNER,
        at=entry.at,
        amended=bool(entry.earlier),
        pending=entry.number in history.state.requests,
        settled=history.state.notes.get(entry.number) if is_request else None,
        before=entry.before,
        character=about and history.wording().who(about),
    )


def _subject(history: History, entry: Entry) -> Fact:
    """The fact that says whom an entry is about. One that settles a request is about the same characters."""
    fact = entry.fact
    return history.timeline.entry(fact.entry).fact if isinstance(fact, Settled) and fact.inner() is fact else fact


def concerning(history: History, character: Character, entries: Iterable[Entry]) -> Iterator[Entry]:
    """The entries that name a character or moved its numbers, and those that correct or settle them."""
    moved = {line.entry for line in history.journal.lines if line.character == character.id}
    for entry in entries:
        subject = history.timeline.entry(entry.fact.entry) if isinstance(entry.fact, Correction) else entry
        if subject.number in moved or character.id in _subject(history, subject).inner().named():
            yield entry


def findings(state: AnyState, found: Iterable[Finding], person: Person) -> list[FindingView]:
    views = []
    for finding in found:
        character = state.characters.get(finding.character or "")
        if person.is_gm(state) or (character and person.owns(character)):
            name = character.name if character else None
            views.append(
                FindingView(
                    code=finding.code, character=name, entry=finding.entry, message=finding.message, trait=finding.trait
                )
            )
    return views


def news(entry: Entry, notices: list[str]) -> list[str]:
    """The notices that say more than the entry's own text."""
    return notices[1:] if entry.fact.inner().first_notice == "repeats" else notices


def is_kept_from(history: History, entry: Entry, person: Person) -> bool:
    """Whether this is a blind roll, or the correction of one, and the person a player."""
    target = history.timeline.entry(entry.fact.entry) if isinstance(entry.fact, Correction) else entry
    fact = entry.fact.subject(history.timeline) if isinstance(entry.fact, Correction) else entry.fact
    return (target.is_blind or fact.inner().is_blind()) and not person.is_gm(history.state)
