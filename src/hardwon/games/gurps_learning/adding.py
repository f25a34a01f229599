"""Adding a character and granting a trait, by level or by points."""

from collections.abc import Mapping
from typing import Any

from hardwon.core.actions import grants, roster
from hardwon.core.fields import Model, Whole
from hardwon.core.journal import Journal
from hardwon.games.gurps_learning.describing import SkillFacts, saying_what_is_assumed
from hardwon.games.gurps_learning.student import GurpsState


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


class Added(roster.Added, frozen=True, kw_only=True):
    def apply(self, state: GurpsState, out: Journal) -> None:
        with saying_what_is_assumed(state, (holding.trait for holding in self.traits), out):
            super().apply(state, out)


class Grant(grants.Grant, InPoints):
    """Give treasure, such as an Ally or a title, or set any trait by the GM's word. It costs no CP."""

    example = 'grant Aldo Ally "Saved his life" --kind advantage --points 5'

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: GurpsState, now: GurpsState) -> dict[str, Any]:
        return super().amended(fact, _level_or_points(patch), then, now)


class Granted(grants.Granted, frozen=True, kw_only=True):
    def apply(self, state: GurpsState, out: Journal) -> None:
        with saying_what_is_assumed(state, [self.trait], out):
            super().apply(state, out)
