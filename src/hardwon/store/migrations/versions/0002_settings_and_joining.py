"""Settings, the table's link, automatic backups, campaigns that visitors begin, and Discord."""

from alembic import op
from sqlalchemy import Boolean, Column, ForeignKey, Integer, String, Text, false

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column("campaigns", Column("most_entries", Integer))
    op.add_column("campaigns", Column("sample_entries", Integer))
    op.add_column("campaigns", Column("first_format_entries", Integer))
    op.execute(
        'UPDATE campaigns SET first_format_entries = (SELECT max(number) FROM entries WHERE campaign = campaigns."row")'
    )
    op.add_column("tokens", Column("founder", Boolean, nullable=False, server_default=false()))
    op.create_table("deleted_campaigns", Column("row", Integer, primary_key=True, autoincrement=False))
    op.create_table(
        "ledger_settings",
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "campaign_settings",
        Column("campaign", Integer, ForeignKey("campaigns.row"), primary_key=True),
        Column("name", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
    op.create_table(
        "table_links",
        Column("campaign", Integer, ForeignKey("campaigns.row"), primary_key=True),
        Column("code", Text, nullable=False, unique=True),
        Column("is_on", Boolean, nullable=False),
    )
    op.create_table(
        "join_requests",
        Column("hash", String(64), primary_key=True),
        Column("campaign", Integer, ForeignKey("campaigns.row"), nullable=False, index=True),
        Column("person", Text, nullable=False),
        Column("source", Text, nullable=False),
        Column("note", Text),
        Column("made_at", Text, nullable=False),
        Column("declined", Boolean, nullable=False),
    )
    op.create_table(
        "backups",
        Column("campaign", Integer, ForeignKey("campaigns.row"), primary_key=True),
        Column("entry", Integer, nullable=False),
        Column("at", Text, nullable=False),
    )
    op.create_table(
        "discord_webhooks",
        Column("campaign", Integer, ForeignKey("campaigns.row"), primary_key=True),
        Column("url", Text, nullable=False),
        Column("topics", Text, nullable=False),
        Column("posted", Integer, nullable=False),
        Column("parts", Integer, nullable=False),
        Column("worker", Text),
        Column("not_before", Text),
        Column("failures", Integer, nullable=False),
        Column("fault", Text),
    )
    op.create_table(
        "discord_bot",
        Column("row", Integer, primary_key=True),
        Column("token", Text),
        Column("worker", Text),
        Column("held_until", Text),
        Column("application", Text),
        Column("name", Text),
        Column("fault", Text),
    )
    op.create_table(
        "discord_places",
        Column("place", String(20), primary_key=True),
        Column("server", String(20), nullable=False),
        Column("campaign", Integer, ForeignKey("campaigns.row"), nullable=False, index=True),
        Column("label", Text, nullable=False),
        Column("table_name", Text),
        Column("gm_role", String(20)),
    )
    op.create_table(
        "discord_members",
        Column("campaign", Integer, ForeignKey("campaigns.row"), primary_key=True),
        Column("account", String(20), primary_key=True),
        Column("token", String(64), nullable=False),
    )
    op.create_table(
        "discord_notes",
        Column("id", String(64), primary_key=True),
        Column("campaign", Integer, ForeignKey("campaigns.row"), nullable=False, index=True),
        Column("content", Text, nullable=False),
        Column("expires_at", Text, nullable=False, index=True),
    )
