"""Sheets kept in GCS: reading the file, and settling its rows against the ledger."""
