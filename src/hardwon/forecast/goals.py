"""The parts of a goal, and how to tell that one is reached."""

from dataclasses import dataclass

from hardwon.core.actions.roster import StartingTrait
from hardwon.core.habits import Milestone
from hardwon.core.points import Points
from hardwon.core.state import AnyState, Character
from hardwon.core.traits import Trait
from hardwon.forecast.outset import habits_of

TOTALS = ("balance", "earned", "spent")


@dataclass(frozen=True)
class Level:
    """A trait at a level."""

    trait: Trait
    level: int

    def met(self, state: AnyState, character: Character) -> bool:
        return habits_of(state.game).has(state, character, self.trait, self.level)


@dataclass(frozen=True)
class Figure:
    """A derived number, or a total of points, at a value."""

    key: str
    value: Points
    words: str
    is_milestone: bool = False

    def now(self, state: AnyState, character: Character) -> Points:
        now: Points = (
            getattr(character, self.key) if self.key in TOTALS else state.game.derived(state, character)[self.key]
        )
        return now

    def met(self, state: AnyState, character: Character) -> bool:
        return self.now(state, character) >= self.value


@dataclass(frozen=True)
class Wanted:
    """A trait as it was asked for. Its level is read when its turn comes, since it may rest on an earlier purchase."""

    trait: Trait
    asked: StartingTrait
    price: Points | None


@dataclass(frozen=True)
class Deal:
    """One of the game's offers, by name."""

    name: str


Part = Wanted | Figure | Deal


def _words(state: AnyState, milestone: Milestone) -> str:
    if milestone.figure == "title":
        return str(milestone.title)
    return f"{state.game.label(milestone.figure)} {milestone.value}" + (
        f" ({milestone.title})" if milestone.title else ""
    )


def milestone_goal(state: AnyState, character: Character, milestone: Milestone) -> Figure:
    """Its gauge at the threshold. But one that has been reached stays so, whatever the gauge says by now."""
    words, now = _words(state, milestone), state.game.derived(state, character).get(milestone.figure)
    if isinstance(now, int) and now >= milestone.value:
        return Figure(milestone.figure, milestone.value, words, True)
    return Figure(milestone.gauge, milestone.threshold, words, True)


def next_goals(state: AnyState, character: Character) -> list[Part]:
    """The next step of each Rank, Tier, level or title."""
    habits, goals = habits_of(state.game), dict[str, Part]()
    for milestone in habits.milestones(state):
        if milestone.figure not in goals and not (goal := milestone_goal(state, character, milestone)).met(
            state, character
        ):
            goals[milestone.figure] = goal
    career = habits.career(state)
    return [*goals.values(), *([Wanted(career, state.game.starting_trait(), None)] if career else [])]
