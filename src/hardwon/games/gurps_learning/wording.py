"""Amounts and advice, as this game's messages spell them."""

from hardwon.core.points import Points, show_points


def counted(amount: Points, unit: str = "point") -> str:
    return f"{show_points(amount)} {unit}{'' if abs(amount) == 1 else 's'}"


def signed(amount: Points) -> str:
    return f"{'+' if amount > 0 else ''}{show_points(amount)}"


def points_record_advice(entry: Points) -> str:
    return f"In GCS, add an entry of {signed(entry)} to the Points Record"
