"""The log a page at a time, latest first, in a time that hardly grows with its length."""

from dataclasses import dataclass
from itertools import islice

from hardwon.core.history import History
from hardwon.core.names import fold
from hardwon.core.timeline import Correction, Entry
from hardwon.ledger.access import Person
from hardwon.ledger.results import LogEntry
from hardwon.ledger.views import log

PAGE = 50
MOST_SEARCHED = 20_000  # for one page, since the table can't record anything meanwhile
CORRECTED = "corrected"


@dataclass(frozen=True)
class Filters:
    character: str = ""
    action: str = ""  # a verb, or CORRECTED for the corrections and what they touched
    words: str = ""


@dataclass(frozen=True)
class LogPage:
    entries: list[LogEntry]
    older: int | None  # where the next page starts


def page(history: History, person: Person, filters: Filters, start: int | None = None) -> LogPage:
    """The entries that pass the filters, from entry `start` backward."""
    start = len(history) if start is None else min(start, len(history))
    stop = max(start - MOST_SEARCHED, 0)
    entries = (entry for entry in reversed(history.timeline.entries[stop:start]) if _is_a(entry, filters.action))
    if filters.character:
        entries = (entry for entry in log.concerning(history, history.state.find(filters.character), entries))
    if words := fold(filters.words):
        entries = (entry for entry in entries if words in fold(log.text_of(history, entry, person)))
    found = list(islice(entries, PAGE + 1))
    older = found.pop().number if len(found) > PAGE else stop
    return LogPage([log.log_entry(history, entry, person) for entry in found], older or None)


def _is_a(entry: Entry, action: str) -> bool:
    if action == CORRECTED:
        return bool(entry.struck or entry.earlier or entry.before or isinstance(entry.fact, Correction))
    return action in ("", entry.fact.verb, entry.fact.inner().verb)
