"""A sample campaign: three sessions on the road west."""

from collections.abc import Callable
from random import Random
from typing import Any

NAME = "The Road West"


def play(do: Callable[..., int], rng: Random) -> None:
    """`do` records an action and gives its entry's number."""
    unit: dict[str, tuple[str, str, dict[str, Any]]] = {
        "Vera": ("Sam", "Leave nobody behind", {"AGL": "B", "EMP": "B", "Recon": "D", "Command": "C"}),
        "Piotr": ("Kim", "Finish the job", {"AGL": "A", "Ranged Combat": "B", "Mobility": "C", "Sniper": True}),
        "Doc": ("Alex", "Do no harm", {"INT": "B", "EMP": "A", "Medical Aid": "B", "Tech": "C"}),
    }
    for name, (player, code, traits) in unit.items():
        do("add", character=name, player=player, moral_code=code, traits=traits)
    do("redefine", character="Vera", buddy="Piotr", big_dream="A farm by the sea")

    for events in (["progress"], ["victory", "starving"]):
        do("start-session")
        do("roll", character="Vera", trait="Recon", outcome="success")
        for name in unit:
            for skill in rng.sample(["Ranged Combat", "Mobility", "Survival", "Driving", "Tech"], 3):
                do("roll", character=name, trait=skill, outcome=rng.choice(["success", "failure"]))
        answers = {name: ["new-hex", "danger", rng.choice(["buddy", "moral-code"])] for name in unit}
        end = do("end-session", answers=answers, events=events, rest=True)
    do("lesson", character="Vera", trait="Tech", teacher="Doc")
    do("buy", character="Vera", trait="Tech")
    do("lesson", character="Doc", trait="Sniper", teacher="Piotr", outcome="success")

    do("start-session")
    do("roll", character="Vera", trait="CUF", outcome="success")
    dice = {"Vera": {"CUF": 1, "EMP": 7}}
    do("end-session", answers={"Vera": ["danger", "buddy"]}, events=["victory"], dice=dice, rest=True)
    forgotten = {"Vera": [*answers["Vera"], "big-dream"]}
    do("amend", entry=end, fields={"answers": forgotten}, reason="She gave up her seeds")
