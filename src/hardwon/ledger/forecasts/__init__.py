"""Forecasts, plans and the party's pace, as one person may see them."""
