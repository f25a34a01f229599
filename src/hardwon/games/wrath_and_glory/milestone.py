"""The GM's Milestone Ascension, which opens a Tier to the whole warband."""

from typing import Annotated, ClassVar

from pydantic import Field

from hardwon.core.action import Action, CharacterAction
from hardwon.core.fact import CharacterFact, Fact, FirstNotice
from hardwon.core.fields import ByCharacter, Positive, Text
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, lapses, skips, unmet
from hardwon.core.wording import Wording
from hardwon.games.wrath_and_glory.rank_and_tier import rise
from hardwon.games.wrath_and_glory.rules import PastAscension, WrathState


class Milestone(Action):
    """Open a Tier to every active character below it. Those with a story rise at once, for nothing."""

    verb = "milestone"
    label = "Milestone Ascension"
    reviewed = True
    example = 'milestone 2 --reason "Kael=Held the gate alone"'
    positional = ("tier",)

    tier: Annotated[Positive, Field(ge=2)]
    """The Tier that the campaign has reached."""
    reasons: ByCharacter[Text] = {}
    """For each character that rises at once, the story of how it grew."""


class MilestoneReached(Fact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "milestone"
    character_fields: ClassVar[tuple[str, ...]] = ("reasons",)
    tier: int
    reasons: dict[str, str] = {}

    def check(self, state: WrathState) -> Problems:
        if self.tier > (highest := state.rules.ascension.highest_tier):
            yield unmet("at-cap", f"Nobody passes Tier {highest}.")
        for character in (state.characters[named] for named in self.reasons):
            yield from character.retirement(skips)
            if character.status == "creation":
                too_soon = f"{character.name} is in creation, and a milestone is for those in play."
                yield skips("wrong-time", too_soon, character.id)
            elif character.tier >= self.tier:
                yield skips("invalid", f"{character.name} is already of Tier {character.tier}.", character.id)

    def apply(self, state: WrathState, out: Journal) -> None:
        out.notice(f"The campaign reaches a milestone: Tier {self.tier}")
        for character in state.in_play():
            if character.status == "creation" or character.tier >= self.tier:
                continue
            if story := self.reasons.get(character.id):
                rise(character, PastAscension(self.tier, "milestone", story), out)
            else:
                character.milestone = max(character.milestone, self.tier)
                out.note(character, "can_ascend", f"A milestone opened Tier {self.tier}")
                out.notice(f"{character.name} can ascend up to Tier {self.tier}")

    def tell(self, words: Wording) -> str:
        stories = "".join(f"; {words.who(character)}: {story}" for character, story in self.reasons.items())
        return f"A milestone opens Tier {self.tier}{stories}"


class ClaimMilestone(CharacterAction):
    """Offer the story of how a character grew. Once the GM accepts it, it rises to the Tier of the milestone."""

    verb = "claim-milestone"
    label = "Offer a milestone story"
    example = 'claim-milestone Nix "Took over her old gang"'
    positional = ("character", "reason")
    who = "player"
    reviewed = True

    reason: Text
    """How it grew."""

    @classmethod
    def is_useful(cls, state: WrathState) -> bool:
        return any(character.milestone > character.tier for character in state.in_play())

    def decide(self, state: WrathState) -> Fact:
        return self.record(state, tier=state.characters[self.character].milestone)

    def waits(self, state: WrathState, by_gm: bool) -> bool:
        """The Tier is free, so the story needs the GM's word under any `approval`."""
        return not by_gm


class MilestoneClaimed(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "claim-milestone"
    first_notice: ClassVar[FirstNotice] = "repeats"
    tier: int
    reason: str

    def check(self, state: WrathState) -> Problems:
        character = state.characters[self.character]
        yield from character.retirement()
        if not character.tier < self.tier <= character.milestone:
            yield lapses("requirement", f"No milestone has opened a Tier above {character.name}'s {character.tier}.")

    def apply(self, state: WrathState, out: Journal) -> None:
        rise(state.characters[self.character], PastAscension(self.tier, "milestone", self.reason), out)

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} ascends to Tier {self.tier} at the milestone: {self.reason}"
