"""How a campaign comes into a ledger, new or from an export, and how it leaves."""

from collections.abc import Mapping
from typing import Any, BinaryIO

from hardwon.core.fields import check_size
from hardwon.core.history import History
from hardwon.core.refusal import Reason, Refused, refusal
from hardwon.core.rulebook import Rulebook
from hardwon.core.rules import LATEST_EDITION
from hardwon.core.timeline import Created
from hardwon.formats import export
from hardwon.ledger.access import Access, Person
from hardwon.ledger.loaded import new_row, replay
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.ledger.views import sheets
from hardwon.store import rows
from hardwon.store.rows import CampaignRow, EntryRow


def create(ledger: OpenLedger, name: str, rulebook: Rulebook, house_rules: Mapping[str, Any] | None) -> CampaignRow:
    if not isinstance(house_rules, Mapping | None):
        raise refusal("invalid", "House rules are a map of keys to values.")
    check_size(house_rules)
    rules = rulebook.changed(house_rules or {}).document
    first = Created(game=rulebook.game.name, edition=LATEST_EDITION, rules=rules)
    return ledger.add(name, rulebook.game.name, [new_row(1, first)])


def write_export(access: Access, file: BinaryIO) -> None:
    access.only_gm("export the campaign")
    with access.ledger.database.reading() as connection:
        log = list(rows.whole_log(connection, access.campaign))
    export.write(file, access.campaign.id, access.campaign.name, log)


def read_export(ledger: OpenLedger, file: BinaryIO, name: str) -> CampaignRow:
    header, log = export.read(file, name)
    try:
        game = verify(log).state.game.name
    except Refused as refused:
        raise Refused(*(Reason("invalid", f"{name}: {reason.message}") for reason in refused.reasons)) from None
    return ledger.add(header.name, game, log, header.id)


def verify(log: list[EntryRow]) -> History:
    """Replay a log and draw all that it shows, so that an edited or damaged one is refused here and not in play."""
    history = replay(row.to_replay() for row in log)
    try:
        sheets.party(history.state)
        for character in history.state.characters.values():
            sheets.sheet(history.state, character, Person())
        for entry in history.timeline.entries:
            entry.fact.tell(history.wording())
    except Exception as error:
        raise refusal("invalid", f"Its entries don't make a campaign ({error!r}).") from error
    return history
