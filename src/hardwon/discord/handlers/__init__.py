"""What each command and control does. A handler runs in a thread, and answers with a plain `Reply`."""
