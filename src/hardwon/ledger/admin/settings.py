"""Settings of the whole ledger or of one campaign. They are not part of a campaign's history or its export."""

import json
from typing import Any

from hardwon.ledger.open_ledger import CampaignRef, OpenLedger
from hardwon.store import settings


def get(ledger: OpenLedger, name: str, campaign: CampaignRef | None = None) -> Any:
    """A setting's value, or None if it was never set."""
    with ledger.database.reading() as connection:
        return json.loads(settings.get(connection, name, campaign) or "null")


def put(ledger: OpenLedger, name: str, value: object, campaign: CampaignRef | None = None) -> None:
    """Keep any value that JSON can hold. None removes the setting."""
    with ledger.database.writing() as connection:
        if value is None:
            settings.remove(connection, name, campaign)
        else:
            settings.put(connection, name, json.dumps(value), campaign)


def of_all(ledger: OpenLedger, name: str) -> dict[CampaignRef, Any]:
    """Each campaign that has this setting, with its value."""
    with ledger.database.reading() as connection:
        return {campaign: json.loads(text) for campaign, text in settings.of_all_campaigns(connection, name).items()}
