"""What a roll gives: points, a mark or a tally."""

from typing import ClassVar

from hardwon.core.action import Choices
from hardwon.core.actions import rolls
from hardwon.core.fact import Fact
from hardwon.core.fields import Name
from hardwon.core.journal import Journal
from hardwon.core.names import fold, pick, slug
from hardwon.core.points import show_points
from hardwon.core.traits import Trait
from hardwon.games.custom.definition import Reward
from hardwon.games.custom.lookups import within
from hardwon.games.custom.marks import give_marks
from hardwon.games.custom.sheet import FileGameState, Hero
from hardwon.games.custom.traits import kind_of


class Roll(rolls.Roll):
    """Record a roll made at the table."""

    example = "roll Mara Stealth failure"

    outcome: Name  # type: ignore[assignment]
    """How it went."""

    @classmethod
    def choices(cls, state: FileGameState) -> Choices:
        return super().choices(state) | {"outcome": {each: each[0].upper() + each[1:] for each in state.rules.outcomes}}

    def decide(self, state: FileGameState) -> Fact:
        outcome = pick(self.outcome, state.rules.outcomes, "an outcome of this game")
        return self.record(state, trait=self.rolled_trait(state), outcome=outcome)


class Rolled(rolls.Rolled, frozen=True, kw_only=True):
    teaching_outcomes: ClassVar[tuple[str, ...] | None] = None

    def teach(self, state: FileGameState, character: Hero, trait: Trait, out: Journal) -> None:
        kind = kind_of(state, trait)
        level, given = kind.level(character, trait), character.tally
        for name, reward in kind.rewards(trait, self.outcome).items():
            limits = {name: reward.per_session, f"{name}\n{trait.id}": reward.per_trait}
            used_up = any(most and given.get(key, 0) >= most for key, most in limits.items())
            if not used_up and within(reward, kind.rules, level) and self._give(state, character, trait, reward, out):
                given.update({key: given.get(key, 0) + 1 for key in limits})

    def _give(self, state: FileGameState, hero: Hero, trait: Trait, reward: Reward, out: Journal) -> bool:
        """False if there was nothing left to give, which doesn't count toward a limit."""
        cause = f"Rolled {trait.name} ({self.outcome})"
        holder = state.held(hero, fold(reward.on)) if reward.on else trait
        if reward.points:
            out.notice(f"{hero.name} gains {show_points(reward.points)} {state.rules.currency}")
            state.game.earn(state, hero, reward.points, cause, out)
        marked = reward.mark and give_marks(state, hero, holder, None, 1, cause, out)
        if reward.tally:
            give_marks(state, hero, holder, slug(reward.tally), 1, cause, out)
        return bool(reward.points or marked or reward.tally)
