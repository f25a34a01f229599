"""What each screen shows one person: the party, a character, the desk, the roster and what surrounds them."""
