"""Times other than now, as the ledger stores them."""

from datetime import datetime, timedelta

from hardwon.ledger.loaded import now


def from_now(span: timedelta) -> str:
    return (datetime.fromisoformat(now()) + span).isoformat().replace("+00:00", "Z")
