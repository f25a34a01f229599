"""Skills, Paths and spells: from points to a level and back."""

from collections.abc import Mapping
from math import floor
from typing import Any

from hardwon.core import limits
from hardwon.core.kinds import Rated
from hardwon.core.ladder import reached
from hardwon.core.names import fold, unknown
from hardwon.core.points import Points, show_points
from hardwon.core.refusal import Problems, refusal, refuses_new
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning.basic_set import PERCEPTION, basic_skill, without_specialization
from hardwon.games.gurps_learning.rules import Basis, GurpsRules
from hardwon.games.gurps_learning.student import GurpsState, Student
from hardwon.games.gurps_learning.traits import Attribute, Priced, attribute_called
from hardwon.games.gurps_learning.wording import counted

TECHNIQUE, WILDCARD = "technique", "wildcard"  # the forms that only an import brings


class Skill(Priced, Rated):
    """A skill's level is that of its attribute (for a technique, its base skill), plus what its points have bought."""

    name = "skill"
    rolled = True
    facts: tuple[str, ...] = ("attribute", "difficulty", "cap", "tags", "form")
    personal = ("cap", "default", "most_points")
    asked_facts: tuple[str, ...] = ("attribute", "difficulty")

    def __init__(self, rules: GurpsRules, basis: Basis) -> None:
        self.ladder, self.basis = rules.ladder, basis

    def define(self, state: GurpsState, name: str, facts: Mapping[str, Any]) -> dict[str, Any]:
        basis = (self.name == Skill.name and basic_skill(state.rules, name)) or self.basis
        kept = {"attribute": basis.attribute, "difficulty": basis.difficulty, **super().define(state, name, facts)}
        listed = state.rulebook.listed.get(fold(kept["attribute"]))
        return {**kept, "attribute": listed.name} if listed else kept

    def rungs(self, trait: Trait, points: Points) -> int:
        """How many levels these points have bought."""
        if trait.facts.get("form") == TECHNIQUE:
            return max(0, floor(points) - self._idle_points(trait))
        points, first = floor(points) // self._factor(trait), self.ladder.points
        return reached(first, points) + max(0, points - first[-1]) // self.ladder.then_every

    def points_for(self, trait: Trait, rungs: int) -> int:
        """The fewest points that buy so many levels, from 1 up."""
        if trait.facts.get("form") == TECHNIQUE:
            return rungs + self._idle_points(trait)
        first = self.ladder.points[:rungs]
        return (first[-1] + (rungs - len(first)) * self.ladder.then_every) * self._factor(trait)

    def _idle_points(self, trait: Trait) -> int:
        """The first point of a hard technique buys nothing."""
        return int(trait.facts["difficulty"] in ("hard", "very-hard"))

    def _factor(self, trait: Trait) -> int:
        return self.ladder.wildcard_factor if trait.facts.get("form") == WILDCARD else 1

    def relative(self, trait: Trait, points: Points) -> int:
        """The level against what the skill rests on."""
        if trait.facts.get("form") == TECHNIQUE:
            return self.rungs(trait, points)
        return self.ladder.first_point.of(trait.facts["difficulty"]) - 1 + self.rungs(trait, points)

    def rests_on(self, state: GurpsState, character: Student, trait: Trait) -> tuple[str, int]:
        """The name and level of its attribute, or of a technique's skill."""
        if "base" in trait.facts and (base := state.trait(character, trait.facts["base"])):
            kind = state.kind(base)
            if isinstance(kind, Skill) and "base" not in base.facts:
                return base.name, kind.level_with(state, character, base, character.points(base.id))
        if not (attribute := attribute_called(state, character, attribute_name(state, character, trait))):
            return trait.facts["attribute"], state.rules.defaults.attribute_level
        return attribute.name, state.level(character, attribute)

    def level_with(self, state: GurpsState, character: Student, trait: Trait, points: Points) -> int:
        bonus = floor(character.bonus.get(trait.id, 0))
        return self.rests_on(state, character, trait)[1] + self.relative(trait, points) + bonus

    def cap_of(self, state: GurpsState, character: Student, trait: Trait) -> int | None:
        """A technique also stops at the limit that GCS gives it, which moves with its skill."""
        cap = super().cap_of(state, character, trait)
        if "most_points" not in trait.facts or state.rules.edition < 2:
            return cap
        limit = self.level_with(state, character, trait, trait.facts["most_points"])
        return limit if cap is None else min(cap, limit)

    def next_points(self, trait: Trait, points: Points) -> int:
        """The points at which the level next rises."""
        return self.points_for(trait, self.rungs(trait, points) + 1)

    def invest(self, character: Student, trait: Trait, points: Points) -> None:
        super().invest(character, trait, points)
        if not points:
            del character.levels[trait.id]

    def label(self, level: int) -> None:
        """Points alone don't tell the level."""

    def show(self, state: GurpsState, character: Student, trait: Trait, level: int) -> int | None:
        return self.level_with(state, character, trait, level) if level or character.points(trait.id) else None

    def columns(self, state: GurpsState, character: Student, trait: Trait) -> dict[str, Any]:
        columns = super().columns(state, character, trait) | {"attribute": attribute_name(state, character, trait)}
        if "default" in trait.facts and trait.id not in character.invested:
            columns["default"] = trait.facts["default"]  # what GCS says that it is rolled at untrained
        return columns

    def step(self, state: GurpsState, character: Student, trait: Trait) -> int:
        return self.next_points(trait, character.points(trait.id))

    def price(self, state: GurpsState, character: Student, trait: Trait, to: int) -> Points:
        return to - character.points(trait.id)

    def read(self, state: GurpsState, character: Student, trait: Trait, asked: Any) -> int | None:
        level = Rated.read(self, state, character, trait, asked)
        points: int | None = asked.points
        if points is not None and points < 0:
            raise refusal("invalid", f"{trait.name} can't have fewer than 0 points.")
        if level is None:
            return character.levels.get(trait.id) if points is None else points
        if points is not None:
            if (gives := self.show(state, character, trait, points)) != level:
                told = f"{counted(points)} in {trait.name} would make it {gives or 'untrained'}, not {level}"
                raise refusal("invalid", f"{told}. Give either the level or the points.")
            return points
        lowest = self.level_with(state, character, trait, self.points_for(trait, 1))
        if level < lowest:
            raise refusal("invalid", f"{character.name}'s {trait.name} starts at {lowest}, so it can't be {level}.")
        if (points := self.points_for(trait, level - lowest + 1)) > limits.AMOUNT:
            raise refusal("invalid", f"{trait.name} {level} would take more than {limits.AMOUNT:,} points.")
        return points

    def starting_problems(self, state: GurpsState, character: Student, trait: Trait) -> Problems:
        yield from super().starting_problems(state, character, trait)
        yield from attribute_problems(state, character, trait.facts["attribute"])

    def explain(self, state: GurpsState, character: Student, trait: Trait) -> str:
        points = character.points(trait.id)
        step = self.next_points(trait, points)
        ahead = f"Level {self.level_with(state, character, trait, step)} comes at {counted(step)}."
        if not points:
            return f"Untrained. {ahead}"
        if self.at_cap(state, character, trait):
            ahead = "It is at its cap."
        name, level = self.rests_on(state, character, trait)
        bonus = f", {show_points(character.bonus[trait.id])} more in GCS" if trait.id in character.bonus else ""
        bought = f"{self.relative(trait, points):+} for {counted(points)} ({trait.facts['difficulty']})"
        return f"{name} {level}, {bought}{bonus}, makes {self.level_with(state, character, trait, points)}. {ahead}"


def attribute_name(state: GurpsState, character: Student, skill: Trait) -> str:
    """A sheet from GCS has Per where other characters have PR, and a Perception skill rests on whichever is there."""
    name: str = skill.facts["attribute"]
    perception = PERCEPTION, state.rules.defaults.perception
    if name not in perception or state.rules.edition < 2:
        return name
    found = ((each, attribute_called(state, character, each)) for each in (name, *perception))
    return next((each for each, attribute in found if attribute and attribute.id in character.levels), name)


class Path(Skill):
    name = "path"
    asked_facts = ()


class Spell(Skill):
    name = "spell"
    facts = (*Skill.facts, "path", "m_level")
    asked_facts = ()

    def path_of(self, state: GurpsState, character: Student, trait: Trait) -> Trait | None:
        if not (name := trait.facts.get("path")):
            return None
        path = state.trait(character, fold(name)) or next(
            (own for own in character.own.values() if own.kind == Path.name and own.answers_to(fold(name))),
            Trait.named(name, Path.name, **self.basis.model_dump()),
        )
        return path if path.kind in (Path.name, Skill.name) else None

    def cap_of(self, state: GurpsState, character: Student, trait: Trait) -> int | None:
        if "cap" in trait.facts or not (path := self.path_of(state, character, trait)):
            return super().cap_of(state, character, trait)
        return skill_kind(state, path).show(state, character, path, character.levels.get(path.id, 0))


SKILLS = (Skill.name, Path.name, Spell.name)


def skill_kind(state: GurpsState, trait: Trait) -> Skill:
    kind = state.kind(trait)
    assert isinstance(kind, Skill)
    return kind


def attribute_problems(state: GurpsState, character: Student, name: str) -> Problems:
    """A skill is based on an attribute that somebody in the campaign has, so that a typo doesn't pass."""
    if not any(attribute_called(state, each, name) for each in (character, *state.characters.values())):
        attributes = (trait.name for trait in state.traits(character) if trait.kind == Attribute.name)
        yield refuses_new("unknown", str(unknown("attribute", name, attributes)))


def tags_of(state: GurpsState, trait: Trait) -> list[str]:
    """The list's tags come first. Riding (Horse) has those of Riding, unless it has its own."""
    listed, general = (state.rulebook.listed.get(key) for key in (trait.id, fold(without_specialization(trait.name))))
    tagged = (each.facts.get("tags") for each in (listed, trait, general) if each and each.kind == trait.kind)
    return next(filter(None, tagged), [])
