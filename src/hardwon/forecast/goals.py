"""The parts of a goal, and how to tell that one is reached."""

from dataclasses import dataclass
from typing import cast

from hardwon.core.actions.roster import StartingTrait, starting_trait
from hardwon.core.character import Character
from hardwon.core.points import Points
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.forecast.habits import Milestone, habits_of

TOTALS = {"balance": "saved", "earned": "earned", "spent": "spent"}  # and what their points are called


@dataclass(frozen=True)
class TraitGoal:
    """A trait at a level."""

    trait: Trait
    level: int

    def met(self, state: AnyState, character: Character) -> bool:
        return habits_of(state.game).has(state, character, self.trait, self.level)


@dataclass(frozen=True)
class FigureGoal:
    """A derived number, or a total of points, at a value."""

    key: str
    value: Points
    words: str

    def now(self, state: AnyState, character: Character) -> Points:
        if self.key in TOTALS:
            return cast(Points, getattr(character, self.key))
        return cast(Points, state.game.derived(state, character)[self.key])

    def met(self, state: AnyState, character: Character) -> bool:
        return self.now(state, character) >= self.value


@dataclass(frozen=True)
class TraitRequest:
    """A trait as it was asked for. Its level is read when its turn comes, since it may rest on an earlier purchase."""

    trait: Trait
    asked: StartingTrait
    price: Points | None


@dataclass(frozen=True)
class SpecialPurchase:
    """A purchase that is no step of a trait, by name. Without `to`, the first that the game lists."""

    name: str
    to: str | None


GoalPart = TraitRequest | FigureGoal | SpecialPurchase


def milestone_words(state: AnyState, milestone: Milestone) -> str:
    if milestone.figure == "title":
        return str(milestone.title)
    words = f"{state.game.label(milestone.figure)} {milestone.value}"
    return f"{words} ({milestone.title})" if milestone.title else words


def milestone_goal(state: AnyState, character: Character, milestone: Milestone) -> FigureGoal:
    """The goal of bringing a milestone's measure to its threshold. A milestone once reached counts as met."""
    words, now = milestone_words(state, milestone), state.game.derived(state, character).get(milestone.figure)
    if isinstance(now, int) and now >= milestone.value:
        return FigureGoal(milestone.figure, milestone.value, words)
    return FigureGoal(milestone.measure, milestone.threshold, words)


def next_goals(state: AnyState, character: Character) -> list[FigureGoal | TraitRequest]:
    """The next milestone of each derived number that characters climb."""
    habits, goals = habits_of(state.game), dict[str, FigureGoal]()
    for milestone in habits.milestones(state):
        if milestone.figure not in goals:
            goal = milestone_goal(state, character, milestone)
            if not goal.met(state, character):
                goals[milestone.figure] = goal
    level_trait = habits.level_trait(state)
    return [*goals.values(), *([TraitRequest(level_trait, starting_trait(state.game)(), None)] if level_trait else [])]
