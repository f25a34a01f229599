"""Rests, for the games whose purchases need one."""

from typing import ClassVar

from hardwon.core.action import Action
from hardwon.core.actions.awards import GroupFact, everyone_or
from hardwon.core.fact import Fact
from hardwon.core.fields import Characters
from hardwon.core.journal import Journal
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording

LASTS = "A rest lasts until the character's next real roll, or the next session's start."


class Rest(Action):
    """Record a rest. It lasts until the character's next real roll, or the next session's start."""

    verb = "rest"
    askable = True
    example = "rest"

    characters: Characters | None = None
    """Who rests. By default, all who are neither retired nor at a named table."""

    def decide(self, state: AnyState) -> Fact:
        return self.record(state, characters=everyone_or(state, self.characters))


class Rested(GroupFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "rest"

    def apply(self, state: AnyState, out: Journal) -> None:
        for character in self.group(state):
            character.resting = True

    def tell(self, words: Wording) -> str:
        return f"A rest for {words.all_of(self.characters)}"
