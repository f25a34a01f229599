"""The first format of a ledger."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, ForeignKey, Integer, String, Text, text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "campaigns",
        Column("row", Integer, primary_key=True),
        Column("id", String(32), nullable=False, unique=True),
        Column("name", Text, nullable=False),
        Column("folded_name", Text, nullable=False, unique=True),
        Column("game", Text, nullable=False),
    )
    op.create_table(
        "entries",
        Column("campaign", Integer, ForeignKey("campaigns.row"), primary_key=True),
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
    keyed = text('"key" IS NOT NULL')
    op.create_index("entries_by_key", "entries", ["campaign", "key"], sqlite_where=keyed, postgresql_where=keyed)
    op.create_table(
        "receipts",
        Column("campaign", Integer, ForeignKey("campaigns.row"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("notices", Text, nullable=False),
        Column("receipt", Text),
    )
    op.create_table(
        "tokens",
        Column("hash", String(64), primary_key=True),
        Column("campaign", Integer, ForeignKey("campaigns.row"), index=True),
        Column("person", Text),
        Column("gm", Boolean, nullable=False),
        Column("made_at", Text, nullable=False),
        Column("expires_at", Text),
    )
