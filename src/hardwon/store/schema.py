"""The tables, as the latest migration leaves them."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, String, Table, Text, false

REVISION = "0002"

metadata = MetaData()

campaigns = Table(
    "campaigns",
    metadata,
    Column("row", Integer, primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False, unique=True),
    Column("game", Text, nullable=False),
    Column("most_entries", Integer),  # set where a visitor of an open host began it
    Column("sample_entries", Integer),  # set for a sample: how many entries it came with
    Column("first_format_entries", Integer),  # how many entries are known to be the first release's
)

# A row number is never used again, since other processes know their cached campaigns by it.
deleted_campaigns = Table("deleted_campaigns", metadata, Column("row", Integer, primary_key=True, autoincrement=False))

entries = Table(
    "entries",
    metadata,
    Column("campaign", ForeignKey("campaigns.row"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("type", Text, nullable=False),
    Column("version", Integer, nullable=False),
    Column("fact", Text, nullable=False),
    Column("at", Text, nullable=False),
    Column("author", Text),
    Column("before", Integer),
    Column("key", Text),
    Column("fingerprint", Text),
    Column("checksum", BigInteger, nullable=False),
    sqlite_with_rowid=False,
)
# The migration leaves rows without a key out of this index. Saying so here would load both dialects at each start.
Index("entries_by_key", entries.c.campaign, entries.c.key)

# What was said at the time: the receipt for a retry, and the notices for the feed.
receipts = Table(
    "receipts",
    metadata,
    Column("campaign", ForeignKey("campaigns.row"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("notices", Text, nullable=False),
    Column("receipt", Text),
)

# A token without a campaign is the owner's.
tokens = Table(
    "tokens",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("campaign", ForeignKey("campaigns.row"), index=True),
    Column("person", Text),
    Column("gm", Boolean, nullable=False),
    Column("made_at", Text, nullable=False),
    Column("expires_at", Text),
    Column("founder", Boolean, nullable=False, server_default=false()),  # of the visitor who began the campaign
)

ledger_settings = Table(
    "ledger_settings",
    metadata,
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

campaign_settings = Table(
    "campaign_settings",
    metadata,
    Column("campaign", ForeignKey("campaigns.row"), primary_key=True),
    Column("name", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

# The code is kept as it is, since it is shown again and lets nobody in by itself.
table_links = Table(
    "table_links",
    metadata,
    Column("campaign", ForeignKey("campaigns.row"), primary_key=True),
    Column("code", Text, nullable=False, unique=True),
    Column("is_on", Boolean, nullable=False),
)

# The hash is of the token that the person holds already, and that works once the GM lets them in.
join_requests = Table(
    "join_requests",
    metadata,
    Column("hash", String(64), primary_key=True),
    Column("campaign", ForeignKey("campaigns.row"), nullable=False, index=True),
    Column("person", Text, nullable=False),
    Column("source", Text, nullable=False),  # a hash of the address or account that asked
    Column("note", Text),
    Column("made_at", Text, nullable=False),
    Column("declined", Boolean, nullable=False),
)

# Each campaign's latest automatic backup.
backups = Table(
    "backups",
    metadata,
    Column("campaign", ForeignKey("campaigns.row"), primary_key=True),
    Column("entry", Integer, nullable=False),
    Column("at", Text, nullable=False),
)

# A campaign's announcements. `posted` is the last entry dealt with, and `parts` how many messages of the next went out.
discord_webhooks = Table(
    "discord_webhooks",
    metadata,
    Column("campaign", ForeignKey("campaigns.row"), primary_key=True),
    Column("url", Text, nullable=False),
    Column("topics", Text, nullable=False),
    Column("posted", Integer, nullable=False),
    Column("parts", Integer, nullable=False),
    Column("worker", Text),
    Column("not_before", Text),
    Column("failures", Integer, nullable=False),
    Column("fault", Text),
)

# One row. `worker` runs the bot until `held_until`, and `token` is null when the environment gives it.
discord_bot = Table(
    "discord_bot",
    metadata,
    Column("row", Integer, primary_key=True),
    Column("token", Text),
    Column("worker", Text),
    Column("held_until", Text),
    Column("application", Text),
    Column("name", Text),
    Column("fault", Text),
)

# A Discord server, channel or thread (`place`) that is tied to a campaign.
discord_places = Table(
    "discord_places",
    metadata,
    Column("place", String(20), primary_key=True),
    Column("server", String(20), nullable=False),
    Column("campaign", ForeignKey("campaigns.row"), nullable=False, index=True),
    Column("label", Text, nullable=False),
    Column("table_name", Text),
    Column("gm_role", String(20)),
)

# Who a Discord account is in a campaign: `token` is the hash of their join request, and then of their token.
discord_members = Table(
    "discord_members",
    metadata,
    Column("campaign", ForeignKey("campaigns.row"), primary_key=True),
    Column("account", String(20), primary_key=True),
    Column("token", String(64), nullable=False),
)

# Short-lived JSON: one-time codes by their hash, and the action behind each button.
discord_notes = Table(
    "discord_notes",
    metadata,
    Column("id", String(64), primary_key=True),
    Column("campaign", ForeignKey("campaigns.row"), nullable=False, index=True),
    Column("content", Text, nullable=False),
    Column("expires_at", Text, nullable=False, index=True),
)
