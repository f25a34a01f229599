"""The desktop program: the web table, started by a double click and stopped from a small window."""
