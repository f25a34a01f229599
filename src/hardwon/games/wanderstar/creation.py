"""A new character's XP. The traits it starts with come from its careers, and cost nothing."""

from typing import Self

from pydantic import model_validator

from hardwon.core.actions import roster
from hardwon.core.character import Character
from hardwon.core.fields import Price
from hardwon.core.journal import Journal
from hardwon.core.points import Points
from hardwon.core.posting import post
from hardwon.games.wanderstar.banes import banes_of
from hardwon.games.wanderstar.rules import WanderstarState
from hardwon.games.wanderstar.traits import pay_for_starting_bane


class Add(roster.Add):
    """Add a new character, or bring in a veteran as it stands."""

    example = "add Mara --player Sam --set Piloting=Expert --set Recon=Trained"

    career_xp: Price = 0
    """XP that its careers gave."""

    @model_validator(mode="after")
    def _no_career_xp_for_a_veteran(self) -> Self:
        if self.opening and self.career_xp:
            raise ValueError("A veteran gets no career XP: count it in the opening balance")
        return self


class Added(roster.Added, frozen=True, kw_only=True):
    career_xp: Points = 0

    def create(self, state: WanderstarState, character: Character, out: Journal) -> None:
        for source, xp in (("A new character", state.rules.creation.xp), ("Careers", self.career_xp)):
            if xp:
                post(character, xp, source, out)
        for bane in banes_of(character):
            pay_for_starting_bane(state, character, bane, out)
