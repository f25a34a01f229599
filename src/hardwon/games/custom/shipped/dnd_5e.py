"""A sample campaign: a party on its way from the first level to the fourth."""

from collections.abc import Callable
from random import Random

NAME = "Embers of Karrow"


def play(do: Callable[..., int], rng: Random) -> None:
    for name, player, ability in (
        ("Perrin", "Sam", "Dexterity"),
        ("Vesna", "Kim", "Wisdom"),
        ("Dorn", "Alex", "Strength"),
    ):
        do("add", character=name, player=player, traits={ability: 16})

    for xp, deed in ((300, "Cleared the mill"), (650, "Broke the toll gang"), (1_800, "Slew the marsh hag")):
        do("start-session")
        do("award", amount=xp, reason=deed)
        bonus = do("award", amount=rng.choice([25, 50]), reason="A clever plan", characters=["Perrin"])
        do("end-session")
    do("grant", character="Dorn", trait="Strength", level=18, reason="Level 4")
    do("amend", entry=bonus, fields={"characters": ["Vesna"]}, reason="The plan was hers")
