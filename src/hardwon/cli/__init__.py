"""The command line. It parses and shows, and holds no rule."""
