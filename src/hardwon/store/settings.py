"""The rows of settings, each a name and a text, of the whole ledger or of one campaign."""

from sqlalchemy import Connection, bindparam, delete, select, text

from hardwon.store.rows import CAMPAIGN_COLUMNS, CampaignRow
from hardwon.store.schema import campaign_settings, campaigns, ledger_settings

_OF_LEDGER = select(ledger_settings.c.value).filter_by(name=bindparam("name"))
_OF_CAMPAIGN = select(campaign_settings.c.value).filter_by(name=bindparam("name"), campaign=bindparam("campaign"))
_OF_ALL = (
    select(campaign_settings.c.value, *CAMPAIGN_COLUMNS)
    .join_from(campaign_settings, campaigns)
    .where(campaign_settings.c.name == bindparam("name"))
)
_OVERWRITE = "DO UPDATE SET value = excluded.value"
_PUT_FOR_LEDGER = text(f"INSERT INTO ledger_settings VALUES (:name, :value) ON CONFLICT (name) {_OVERWRITE}")
_PUT_FOR_CAMPAIGN = text(
    f"INSERT INTO campaign_settings VALUES (:campaign, :name, :value) ON CONFLICT (campaign, name) {_OVERWRITE}"
)


def get(connection: Connection, name: str, campaign: CampaignRow | None) -> str | None:
    return connection.scalar(_OF_CAMPAIGN if campaign else _OF_LEDGER, _key(name, campaign))  # type: ignore[no-any-return]


def put(connection: Connection, name: str, value: str, campaign: CampaignRow | None) -> None:
    connection.execute(_PUT_FOR_CAMPAIGN if campaign else _PUT_FOR_LEDGER, {**_key(name, campaign), "value": value})


def remove(connection: Connection, name: str, campaign: CampaignRow | None) -> None:
    connection.execute(delete(campaign_settings if campaign else ledger_settings).filter_by(**_key(name, campaign)))


def of_all_campaigns(connection: Connection, name: str) -> dict[CampaignRow, str]:
    found = connection.execute(_OF_ALL, {"name": name})
    return {CampaignRow(*campaign): value for value, *campaign in found}


def _key(name: str, campaign: CampaignRow | None) -> dict[str, object]:
    return {"campaign": campaign.row, "name": name} if campaign else {"name": name}
