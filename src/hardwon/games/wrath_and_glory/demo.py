"""A sample campaign: a warband's first ten sessions, up to its first Ascensions."""

from collections.abc import Callable
from random import Random

NAME = "The Ashen Vigil"


def play(do: Callable[..., int], rng: Random) -> None:
    """`do` records an action and gives its entry's number."""
    warband = {
        "Kael": ("Sam", "Astra Militarum", "Imperial Guardsman", ["Ballistic Skill", "Toughness", "Agility"]),
        "Verity": ("Kim", "Adepta Sororitas", "Sister Hospitaller", ["Medicae", "Willpower", "Intellect"]),
        "Nix": ("Alex", "Scum", "Ganger", ["Cunning", "Fellowship", "Initiative"]),
    }
    for name, (player, faction, archetype, best) in warband.items():
        traits = {"Strength": 2, "Toughness": 2, "Awareness": 2, "Weapon Skill": 1, **dict.fromkeys(best, 3)}
        do("add", character=name, player=player, faction=faction, archetype=archetype, traits=traits)
    do("buy", character="Kael", trait="Hardy", kind="talent", price=30)
    do("charge", character="Nix", amount=5, reason="A stolen pict-recorder")

    for session in range(1, 11):
        do("start-session", present=["Kael", "Verity"] if session in (4, 7) else list(warband))
        do("complete-objective", character=rng.choice(["Kael", "Verity"]))
        if session == 6:
            award = do("award", amount=3, reason="Held the reliquary until dawn")
        do("end-session", quality={3: "great", 5: "little", 9: "great"}.get(session, "standard"))
        if session % 4 == 0:
            for name, (*_, best) in warband.items():
                do("buy", character=name, trait=best[session // 4 - 1])

    stats = {"Toughness": 4, "Initiative": 3, "Stealth": 2}
    do("ascend", character="Kael", archetype="Tempestus Scion", faction="Astra Militarum", stats=stats)
    do("amend", entry=award, fields={"amount": 5}, reason="The GM said five")
