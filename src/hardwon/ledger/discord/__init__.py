"""What the ledger keeps and decides for Discord: webhooks, the bot's token, linked channels, and who is who."""

from datetime import UTC, datetime, timedelta


def timestamp(wait: timedelta = timedelta()) -> str:
    """Now, or so much later, as text that sorts. It has milliseconds, since Discord's waits can be that short."""
    return (datetime.now(UTC) + wait).isoformat(timespec="milliseconds")
