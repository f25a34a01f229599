from pathlib import Path

HEAD = 'format = 1\nname = "Test"\n'
SKILLS = '[kinds.skill]\ntraits = ["Climb", "Swim"]\nrolled = true\n'
DOCS = Path(__file__).parents[3] / "docs"
OTHERS = {file.stem: file for file in sorted(Path(__file__).parent.glob("others/*.toml"))}


def prices(t, trait, steps, character="Mara", **fields):
    return [t.buy(character, trait, **fields).details["price"] for _ in range(steps)]


def rolls(t, trait, *outcomes, character="Mara"):
    return [t.roll(character, trait, outcome) for outcome in outcomes]


def mark(t, trait, **fields):
    return t.do("mark", character="Mara", trait=trait, **fields)


def develop(t, **dice):
    return t.do("develop", dice={"Mara": {purpose.replace("_", " "): total for purpose, total in dice.items()}})
