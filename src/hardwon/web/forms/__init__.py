"""Forms: built from declarations, parsed, reviewed and submitted."""
