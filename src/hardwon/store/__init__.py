"""The ledger on disk, in SQLite or PostgreSQL. It keeps rows and knows no game."""
