"""A part of the log, picked by entry numbers."""

from hardwon.core.fields import checked_name
from hardwon.ledger.access import Access
from hardwon.ledger.results import LogEntry
from hardwon.ledger.views import log


def log_range(
    access: Access,
    character: str | None = None,
    after: int | None = None,
    before: int | None = None,
    limit: int | None = None,
) -> list[LogEntry]:
    """Oldest first. `limit` keeps the earliest if `after` is given, and otherwise the latest."""
    with access.reading() as history:
        entries = history.timeline.entries[after : before and before - 1]
        if character is not None:
            entries = list(log.concerning(history, history.state.find(checked_name(character)), entries))
        if limit:
            entries = entries[-limit:] if after is None else entries[:limit]
        return [log.log_entry(history, entry, access.person) for entry in entries]
