"""The tables, as the latest migration leaves them."""

from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, String, Table, Text

REVISION = "0001"

metadata = MetaData()

campaigns = Table(
    "campaigns",
    metadata,
    Column("row", Integer, primary_key=True),
    Column("id", String(32), nullable=False, unique=True),
    Column("name", Text, nullable=False),
    Column("folded_name", Text, nullable=False, unique=True),
    Column("game", Text, nullable=False),
)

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
)
