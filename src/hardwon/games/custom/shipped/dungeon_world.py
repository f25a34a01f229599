"""A sample campaign: three delvers who learn most from what goes wrong."""

from collections.abc import Callable
from random import Random

NAME = "The Sunken Stair"


def play(do: Callable[..., int], rng: Random) -> None:
    party = {"Brannoc": ("Sam", "STR", "CON"), "Wren": ("Kim", "DEX", "CHA"), "Odalys": ("Alex", "INT", "WIS")}
    for name, (player, best, second) in party.items():
        do("add", character=name, player=player, traits={best: 2, second: 1})

    for events in (["learned", "enemy"], ["enemy", "treasure"], ["learned", "treasure"]):
        do("start-session")
        for name, (_, *stats) in party.items():
            for stat in rng.choices(stats, k=3):
                do("roll", character=name, trait=stat, outcome=rng.choice(["success", "partial", "failure"]))
        miss = do("roll", character="Wren", trait="Defy Danger", outcome="failure")
        do("end-session", answers={"Brannoc": ["alignment"], "Odalys": ["bond"]}, events=events)
    do("buy", character="Brannoc", trait="Level")
    do("grant", character="Brannoc", trait="STR", level=3, reason="A new level")
    do("amend", entry=miss, fields={"outcome": "partial"}, reason="She forgot her +1 forward")
