"""A sample campaign: a sellsword, a thief and a hedge witch, over three sessions and a winter."""

from collections.abc import Callable
from random import Random
from typing import Any

NAME = "The Vale"


def play(do: Callable[..., int], rng: Random) -> None:
    """`do` records an action and gives its entry's number."""
    band: dict[str, tuple[str, dict[str, Any], list[str]]] = {
        "Aldo": (
            "Sam",
            {"ST": 12, "DX": 12, "Broadsword": 12, "Riding": 11, "Bad Temper": {"kind": "disadvantage", "points": -10}},
            ["Broadsword", "Broadsword", "Will", "Climbing"],
        ),
        "Pia": ("Kim", {"DX": 13, "IQ": 11, "Stealth": 13, "Lockpicking": 11}, ["Stealth", "Lockpicking", "Fast-Talk"]),
        "Wen": (
            "Alex",
            {
                "QN": 13,
                "Magery": {"points": 15},
                "Path of Fire": {"kind": "path", "level": 12, "cap": 14},
                "Ignite": {"kind": "spell", "level": 12, "path": "Path of Fire"},
            },
            ["Ignite", "Ignite", "First Aid"],
        ),
    }
    for name, (player, traits, _) in band.items():
        do("add", character=name, player=player, traits=traits)

    for _ in range(2):
        do("start-session")
        for name, (_, _, habits) in band.items():
            for trait in rng.choices(habits, k=8):
                do("roll", character=name, trait=trait, outcome=rng.choice(["success", "failure"]))
        do("award", characters=["Aldo"], amount=1, category="disadvantage", reason="His temper cost them a bed")
        do("end-session")
    do("award", amount=5, category="milestone", reason="Broke the siege of Harrow Ford")
    do("grant", character="Aldo", trait="Ally", kind="advantage", points=5, reason="Saved the reeve's life")
    do("buy", character="Aldo", trait="Broadsword")

    do("train", character="Aldo", trait="Spear", mode="militia")
    do("train", character="Pia", trait="Diplomacy", intensity="half")
    do("train", character="Wen", trait="Ward", kind="spell", path="Path of Fire", m_level=2)
    do("downtime", weeks=3)
    do("buy", character="Aldo", trait="Spear")

    do("start-session")
    farmed = [do("roll", character="Aldo", trait="Riding", outcome="failure") for _ in range(3)]
    do("roll", character="Pia", trait="Swimming", outcome="failure", coached=True)
    do("end-session")
    do("strike", entry=farmed[-1], reason="Nothing was at stake")
