"""Actions that wait for a button's press. A button's id holds 100 letters at most, so they are kept in the database."""

import json
import secrets
from dataclasses import asdict, dataclass, field
from datetime import timedelta
from typing import Any

from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access
from hardwon.ledger.discord import timestamp
from hardwon.ledger.views.forms import Step
from hardwon.store import discord_bot

LIFE = timedelta(days=7)


@dataclass(frozen=True)
class SavedDraft:
    """Actions that one person is putting together, or has yet to confirm."""

    steps: list[Step]
    seen: str = ""  # a code for the review that was last shown, if any
    origin: str | None = None  # the id of the public message whose button began it
    notes: dict[str, Any] = field(default_factory=dict)  # what a guided end keeps between its pages
    id: str = field(default_factory=lambda: secrets.token_hex(12))


def save(access: Access, draft: SavedDraft) -> SavedDraft:
    content = json.dumps([access.person.name, asdict(draft)])
    with access.ledger.database.writing() as connection:
        discord_bot.put_note(connection, access.campaign, f"draft:{draft.id}", content, timestamp(), timestamp(LIFE))
    return draft


def load(access: Access, draft_id: str) -> SavedDraft:
    with access.ledger.database.reading() as connection:
        note = discord_bot.get_note(connection, f"draft:{draft_id}", timestamp())
    if note is None or note[0].id != access.campaign.id:
        raise refusal("wrong-time", "This has been dealt with, or is over a week old. Use the command again.")
    author, content = json.loads(note[1])
    if not access.person.is_called(author):
        raise refusal("not-allowed", f"This is {author}'s to finish.")
    return SavedDraft(**{**content, "steps": [Step(*step) for step in content["steps"]]})


def discard(access: Access, draft: SavedDraft) -> bool:
    """False if another press of the same button came first."""
    with access.ledger.database.writing() as connection:
        return discord_bot.remove_note(connection, f"draft:{draft.id}")
