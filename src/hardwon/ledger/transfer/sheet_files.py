"""Bringing in a character builder's file."""

from collections.abc import Mapping
from typing import Any

from hardwon.core.refusal import refusal
from hardwon.formats.files import within_limit
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.results import Receipt


def import_sheet(access: Access, data: bytes, fields: Mapping[str, Any], preview: bool = False) -> Receipt:
    """Do or preview the game's import action. `fields` are those that don't come from the file."""
    with access.reading() as history:
        game = history.state.game
    if game.sheet_file is None:
        raise refusal("invalid", f"A campaign of {game.title} takes no character files.")
    door = recording.preview if preview else recording.do
    given = {name: value for name, value in fields.items() if value is not None}
    return door(access, game.sheet_file.verb, {**game.sheet_file.read(within_limit(data, "The file")), **given})
