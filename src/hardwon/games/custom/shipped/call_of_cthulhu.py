"""A sample campaign: one investigation, its development, and the start of the next."""

from collections.abc import Callable
from random import Random

NAME = "The Harbour Light"


def play(do: Callable[..., int], rng: Random) -> None:
    investigators = {
        "Edith": ("Sam", {"Library Use": 70, "Occult": 40, "History": 55, "Credit Rating": 30}),
        "Tobias": ("Kim", {"Spot Hidden": 60, "Firearms (Handgun)": 50, "Fast Talk": 45}),
        "Dr Okafor": ("Alex", {"Medicine": 65, "First Aid": 60, "Psychology": 50}),
    }
    for name, (player, skills) in investigators.items():
        do("add", character=name, player=player, traits=skills)

    for session in range(3):
        do("start-session")
        for name, (_, skills) in investigators.items():
            for skill in rng.choices(list(skills), k=3):
                outcome = "success" if rng.randint(1, 100) <= skills[skill] else "failure"
                do("roll", character=name, trait=skill, outcome=outcome)
        tick = do("roll", character="Tobias", trait="Listen", outcome="success")
        do("end-session", develop=session == 1)
    do("grant", character="Edith", trait="Cthulhu Mythos", level=4, reason="Read the lighthouse keeper's diary")
    do("strike", entry=tick, reason="It was made with a bonus die")
