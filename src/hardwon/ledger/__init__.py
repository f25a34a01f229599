"""The one way in: rights, transactions, and the views for GM and player."""
