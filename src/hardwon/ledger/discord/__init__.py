"""What the ledger keeps and decides for Discord: webhooks, the bot's token, linked channels, and who is who."""

from datetime import UTC, datetime, timedelta


def from_now(wait: timedelta = timedelta()) -> str:
    """A time as these rows have it, to the millisecond. The texts sort as the times do."""
    return (datetime.now(UTC) + wait).isoformat(timespec="milliseconds")
