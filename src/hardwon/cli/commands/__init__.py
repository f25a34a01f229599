"""One module for each command that is not an action. Each has a `command`, and imports what is slow inside it."""
