"""How a campaign comes into a ledger, new or from an export, and how it leaves."""

import warnings
from collections.abc import Mapping
from typing import Any, BinaryIO

from sqlalchemy import Connection

from hardwon.core.accounts import account_problems
from hardwon.core.fields import check_size
from hardwon.core.refusal import Reason, Refused, refusal, refuse_any
from hardwon.core.rulebook import Rulebook
from hardwon.core.rules import LATEST_EDITION
from hardwon.core.state import State
from hardwon.core.timeline import Created
from hardwon.formats import export
from hardwon.formats.export import Export, Rescue
from hardwon.ledger.access import Access
from hardwon.ledger.loaded import new_row
from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.ledger.transfer import integrity
from hardwon.store import campaigns, rows
from hardwon.store.rows import StoredLog


class DamagedExport(UserWarning):
    """The campaign was exported as a rescue, with its damage."""


def create(
    ledger: OpenLedger,
    name: str,
    rulebook: Rulebook,
    house_rules: Mapping[str, Any] | None,
    most_entries: int | None = None,
) -> CampaignRef:
    if not isinstance(house_rules, Mapping | None):
        raise refusal("invalid", "House rules are a map of keys to values.")
    check_size(house_rules)
    rulebook = rulebook.changed(house_rules or {})
    refuse_any(account_problems(State(rulebook), rulebook))
    rules = rulebook.document
    first = Created(game=rulebook.game.name, edition=LATEST_EDITION, rules=rules)
    return ledger.add(name, rulebook.game.name, StoredLog([new_row(1, first)], {}), most_entries=most_entries)


def write_export(access: Access, file: BinaryIO) -> Rescue | None:
    """Write the campaign's export. If that is a rescue, warn with `DamagedExport` and give what is damaged."""
    access.only_gm("export the campaign")
    with access.ledger.database.reading() as connection:
        exported = export_of(connection, access.campaign)
    export.write(file, exported)
    if exported.rescue:
        said = f"{exported.name} is damaged, and its export holds the same damage. {' '.join(exported.rescue.faults)}"
        warnings.warn(said, DamagedExport, stacklevel=3)
    return exported.rescue


def export_of(connection: Connection, campaign: CampaignRef, replayed: bool = True) -> Export:
    """The campaign as it is stored. Unless it is `replayed`, only checksums and numbering can show damage."""
    campaign = next(iter(campaigns.named(connection, campaign.id)), campaign)  # it may have been renamed
    stored = rows.stored_log(connection, campaign)
    if (replayed or stored.damaged) and (faults := integrity.faults(stored)):
        rescue = Rescue(campaign.game, stored.damaged, faults)
        return Export(campaign.id, campaign.name, stored.log, rescue=rescue, wrong_checksums=stored.wrong_checksums)
    is_first_format = len(stored.log) <= campaigns.first_format_entries(connection, campaign)
    return Export(campaign.id, campaign.name, stored.log, 1 if is_first_format else export.VERSION)


def read_export(
    ledger: OpenLedger, file: BinaryIO, file_name: str, name: str | None = None, most_entries: int | None = None
) -> CampaignRef:
    """Bring an export in. Under a `name`, or as a visitor's with `most_entries`, it is a copy with a new id."""
    found = export.read(file, file_name)
    is_copy = name is not None or most_entries is not None
    if found.rescue and most_entries:
        raise refusal("invalid", f"{file_name} is of a damaged campaign, which only this host's owner can import.")
    if most_entries and len(found.log) > most_entries:  # before the replay, which would take long
        raise refusal("at-cap", f"{file_name} holds more than the {most_entries:,} entries that this host allows.")
    try:
        game = found.rescue.game if found.rescue else integrity.verify(found.log).state.game.name
    except Refused as refused:
        raise Refused(*(Reason("invalid", f"{file_name}: {reason.message}") for reason in refused.reasons)) from None
    return ledger.add(
        found.name if name is None else name,
        game,
        StoredLog(found.log, found.wrong_checksums),
        campaign_id=None if is_copy else found.id,
        most_entries=most_entries,
        is_first_format=found.version == 1,
    )
