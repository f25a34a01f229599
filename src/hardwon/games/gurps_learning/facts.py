"""What describes a trait, and how `add` and `grant` give it a level or points."""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import Field

from hardwon.core.action import TraitFacts
from hardwon.core.actions import grants, roster
from hardwon.core.fields import Count, Model, Name, TraitName, Whole
from hardwon.core.refusal import refuse_any
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning.rules import Difficulty, Tag
from hardwon.games.gurps_learning.skills import attribute_problems
from hardwon.games.gurps_learning.student import GurpsState, Student


class SkillFacts(TraitFacts):
    attribute: Name | None = None
    """The attribute that a new skill, Path or spell is based on."""
    difficulty: Difficulty | None = None
    """How hard a new skill, Path or spell is."""
    tags: Annotated[list[Tag], Field(max_length=10)] | None = None
    """Who teaches a new skill, and who doesn't."""
    path: TraitName | None = None
    """The Path that a spell belongs to."""
    m_level: Annotated[Count, Field(le=100)] | None = None
    """A spell's M level, which sets how long its rite takes."""
    cap: Count | None = None
    """The level at which it stops rising."""

    def meant(self, state: GurpsState, character: Student, name: str) -> Trait:
        trait = super().meant(state, character, name)
        # A newcomer may bring the attribute along, so its skills are checked once it is whole.
        if self.attribute and character.id in state.characters:
            refuse_any(attribute_problems(state, character, self.attribute))
        return trait


class InPoints(Model):
    points: Whole | None = None
    """The points in it: an advantage's worth, or a skill's in place of its level."""


class StartingTrait(roster.StartingTrait, InPoints, SkillFacts):
    pass


def _level_or_points(patch: Mapping[str, Any]) -> dict[str, Any]:
    """Amending either drops the other."""
    return {"level": None, "points": None, **patch} if {"level", "points"} & set(patch) else dict(patch)


class Add(roster.Add):
    """Add a new character, or bring in a veteran as it stands. Its traits cost nothing."""

    example = "add Aldo --player Sam --set DX=12 --set Broadsword=12 --set Riding=11"

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: GurpsState, now: GurpsState) -> dict[str, Any]:
        if isinstance(patch.get("traits"), Mapping):
            traits = dict(patch["traits"])
            for name, given in traits.items():
                if given is not None and given is not True:
                    traits[name] = _level_or_points(given if isinstance(given, Mapping) else {"level": given})
            patch = {**patch, "traits": traits}
        return super().amended(fact, patch, then, now)


class Grant(grants.Grant, InPoints):
    """Give treasure, such as an Ally or a title, or set any trait by the GM's word. It costs no CP."""

    example = 'grant Aldo Ally "Saved his life" --kind advantage --points 5'

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: GurpsState, now: GurpsState) -> dict[str, Any]:
        return super().amended(fact, _level_or_points(patch), then, now)
