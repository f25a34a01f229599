"""Discord: announcements by webhook, and the bot. Only `client` and `drawing` need the `discord.py` library."""
