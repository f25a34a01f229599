"""Looking after a ledger, outside any campaign's log: its campaigns, people, settings and backups."""
