"""A sample campaign: three wanderers who spend what they learn at the campfire."""

from collections.abc import Callable
from random import Random

NAME = "The Ash Road"


def play(do: Callable[..., int], rng: Random) -> None:
    wanderers = {
        "Hild": ("Sam", {"Melee": 3, "Might": 2, "Endurance": 1}),
        "Tarn": ("Kim", {"Marksmanship": 3, "Survival": 2, "Scouting": 2}),
        "Isk": ("Alex", {"Lore": 3, "Healing": 1, "Insight": 1}),
    }
    for name, (player, skills) in wanderers.items():
        do("add", character=name, player=player, traits=skills)

    for deed in ("site", "monster", "treasure"):
        do("start-session")
        for name, (_, skills) in wanderers.items():
            for skill in rng.choices(list(skills), k=2):
                do("roll", character=name, trait=skill, outcome=rng.choice(["success", "failure"]))
        do("roll", character="Hild", trait="Stealth", outcome="success")
        end = do("end-session", answers={name: ["new-hex", deed] for name in wanderers}, rest=True)
    do("buy", character="Hild", trait="Stealth")
    do("lesson", character="Isk", trait="Survival", teacher="Tarn")
    do("buy", character="Isk", trait="Survival")
    do("buy", character="Tarn", trait="Pathfinder", kind="talent")
    do("amend", entry=end, fields={"answers": {"Hild": ["new-hex", "treasure", "pride"]}}, reason="We forgot her Pride")
