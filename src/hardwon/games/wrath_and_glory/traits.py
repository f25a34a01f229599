"""Attributes, skills and Talents: what each costs, how high it goes, and the figures that follow from them."""

from collections.abc import Mapping
from math import ceil

from hardwon.core.kinds import Kind, Rated
from hardwon.core.names import fold, look_up
from hardwon.core.points import Points, read_points
from hardwon.core.refusal import Problems, unmet
from hardwon.core.traits import Trait
from hardwon.games.wrath_and_glory.rules import Agent, Formula, Ratings, WrathState


class Rating(Rated):
    rolled = True

    def __init__(self, table: Ratings) -> None:
        self.table = table
        self.lowest = self.start = table.start
        self.cap = table.cap

    def price(self, state: WrathState, character: Agent, trait: Trait, to: int) -> int:
        return self.table.cost(to - 1, to)

    def starting_price(self, state: WrathState, character: Agent, trait: Trait) -> int:
        archetype = look_up(state.rules.archetypes, character.archetype)
        included = look_up(archetype.stats, trait.name) if archetype and archetype.cost is not None else None
        return self.table.cost(max(self.start, included or 0), self.level(character, trait))


class Attribute(Rating):
    name = "attribute"
    innate = True

    def top(self, state: WrathState, character: Agent, trait: Trait) -> int | None:
        caps = look_up(state.rules.species, character.species) or {}
        return look_up(caps, trait.name) or self.cap


class Skill(Rating):
    name = "skill"
    facts = ("attribute",)


class Talent(Kind):
    """A Talent's price comes from the table's list, or else from the book with each purchase."""

    name = "talent"
    judged = True
    facts = ("note",)
    personal = starting_fields = ("price",)  # what `add` was told that it costs

    def price(self, state: WrathState, character: Agent, trait: Trait, to: int) -> Points | None:
        listed = look_up(state.rules.talents, trait.name)
        return listed.price if listed else None

    def creation_price(self, state: WrathState, character: Agent, trait: Trait) -> Points | None:
        """None for a Talent that has no price, and so is free as an archetype's gift is."""
        return read_points(trait.facts["price"]) if "price" in trait.facts else self.price(state, character, trait, 1)

    def starting_price(self, state: WrathState, character: Agent, trait: Trait) -> Points:
        return (self.creation_price(state, character, trait) or 0) if state.rules.edition >= 2 else 0

    def requirements(self, state: WrathState, character: Agent, trait: Trait, to: int) -> Problems:
        listed = look_up(state.rules.talents, trait.name)
        yield from ratings_lacking(state, character, trait.name, listed.needs if listed else {})

    def starting_problems(self, state: WrathState, character: Agent, trait: Trait) -> Problems:
        yield from super().starting_problems(state, character, trait)
        if not character.veteran and self.starting_price(state, character, trait):
            yield from self.requirements(state, character, trait, 1)


def rating(state: WrathState, character: Agent, name: str) -> int:
    """The character's rating in a listed attribute or skill."""
    return state.level(character, state.rulebook.listed[fold(name)])


def ratings_lacking(state: WrathState, character: Agent, what: str, needs: Mapping[str, int]) -> Problems:
    for name, least in needs.items():
        if (has := rating(state, character, name)) < least:
            yield unmet("requirement", f"{what} needs {name} {least}, and {character.name} has {has}.")


def derived_figure(state: WrathState, character: Agent, formula: Formula) -> int:
    total = sum(rating(state, character, name) for name in formula.ratings)
    return ceil(total / formula.divided_by) + formula.per_tier * character.tier + formula.plus


def working(state: WrathState, character: Agent, formula: Formula) -> str:
    """A formula with this character's figures: "Toughness 4 + 2 × Tier 1"."""
    terms = [f"{name} {rating(state, character, name)}" for name in formula.ratings]
    if terms and formula.divided_by > 1:
        terms = [f"({' + '.join(terms)}) ÷ {formula.divided_by}, rounded up"]
    if formula.per_tier:
        terms.append(f"{f'{formula.per_tier} × ' if formula.per_tier > 1 else ''}Tier {character.tier}")
    plus = f" {'+' if formula.plus > 0 else '-'} {abs(formula.plus)}" if formula.plus else ""
    return f"{' + '.join(terms) or 0}{plus}, before armour and Talents."
