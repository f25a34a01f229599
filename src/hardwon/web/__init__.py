"""The web table and the HTTP API. They parse and show, and hold no rule."""
