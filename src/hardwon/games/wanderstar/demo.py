"""A sample campaign: three sessions of a salvage crew."""

from collections.abc import Callable
from random import Random

NAME = "Deep Six"


def play(do: Callable[..., int], rng: Random) -> None:
    """`do` records an action and gives its entry's number."""
    crew = {
        "Mara": ("Sam", {"Piloting": "Professional", "Recon": "Trained", "Deceive": "Trained"}, "Wanted"),
        "Jun": ("Kim", {"Engineering": "Expert", "Biology": "Trained", "Survival": "Experienced"}, "In Debt"),
        "Oz": ("Alex", {"Close Quarters": "Experienced", "Network": "Trained"}, "Short Fuse"),
    }
    for name, (player, skills, bane) in crew.items():
        do("add", character=name, player=player, career_xp=2, traits={**skills, bane: {"kind": "bane"}})
        for skill in ("Ranged Weapons", "Ranged Weapons", "Recon"):
            do("buy", character=name, trait=skill)
    do("buy", character="Mara", trait="Keen Eyes", kind="boon")

    for deed in ("Found the derelict", "Outran the customs cutter"):
        do("start-session")
        for name, (_, skills, bane) in crew.items():
            for skill in rng.choices(list(skills), k=4):
                if skill != "Piloting":
                    do("roll", character=name, trait=skill, outcome=rng.choice(["success", "failure"]))
            if rng.random() < 0.5:
                do("invoke-bane", character=name, trait=bane)
        award = do("award", amount=2, reason=deed)
        do("end-session")
    do("buy", character="Jun", trait="Field Miracle")

    do("start-session")
    do("roll", character="Mara", trait="Piloting", outcome="failure")
    do("roll", character="Jun", trait="Engineering", outcome="failure")
    do("invoke-bane", character="Mara", trait="Wanted")
    do("end-session", dice={"Mara": {"Piloting": 12}}, recovery="The ship's drive is Broken")
    do("amend", entry=award, fields={"amount": 3}, reason="The GM said three")
