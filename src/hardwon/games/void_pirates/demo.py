"""A sample campaign: two jobs of a small crew."""

from collections.abc import Callable
from random import Random

NAME = "The Crooked Comet"


def play(do: Callable[..., int], rng: Random) -> None:
    """`do` records an action and gives its entry's number."""
    crew = {
        "Rex": ("Sam", 32, {"STR": 13, "AGL": 11}, {"Melee": 3, "Ranged Combat": 3, "Athletics": 2, "Gunnery": 2}),
        "Ina": ("Kim", 27, {"AGL": 14, "PER": 9}, {"Piloting": 2, "Zero-G": 2, "Navigation": 1}),
        "Oz": ("Alex", 24, {"INT": 13, "HLTH": 8}, {"Security Systems": 2, "Computer": 1, "Broker": 2}),
    }
    for name, (player, age, attributes, skills) in crew.items():
        do("add", character=name, player=player, age=age, traits={**attributes, **skills})
    do("buy", character="Rex", trait="STR")
    do("buy", character="Ina", trait="AGL")

    def session(**end: bool) -> None:
        do("start-session")
        for name, (*_, skills) in crew.items():
            for skill in rng.choices(list(skills), k=6):
                do("roll", character=name, trait=skill, tn=rng.choice([18, 18, 20]), total=rng.randint(15, 22))
        do("end-session", **end)

    do("new-job", name="The ore freighter", faction="Belt Syndicate")
    session(spending=False)
    session()
    bonus = do("bonus", amount=38, reason="Took the freighter without a shot")
    do("reputation", faction="Belt Syndicate", value=3)
    for name, skill in (("Rex", "Recon"), ("Ina", "Evasion"), ("Oz", "Security Systems")):
        do("buy", character=name, trait=skill)

    do("new-job", name="The admiral's vault", faction="Navy")
    session()
    do("amend", entry=bonus, fields={"amount": 40}, reason="The GM said forty")
