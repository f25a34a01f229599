"""Milestone levelling, where earned points make the level: the GM gives a level, and the points follow."""

from collections.abc import Iterable
from typing import ClassVar

from hardwon.core.action import POINTS, Action
from hardwon.core.actions.awards import GroupFact, recipients
from hardwon.core.fact import Fact
from hardwon.core.fields import Characters, Positive, TableName, Text
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, lapses, refuses_new, skips
from hardwon.core.wording import Wording
from hardwon.games.custom.definition import CharacterLevel, GameFile
from hardwon.games.custom.sheet import FileGameState, Hero, level_of, points_for_level


def earned_level(rules: GameFile) -> CharacterLevel | None:
    """The game's level, if it follows from earned points."""
    return rules.level if rules.level and rules.level.counts == "earned" else None


def raise_to(state: FileGameState, hero: Hero, level: int, why: str, out: Journal) -> None:
    """Give the points that the character lacks for a level."""
    rule = earned_level(state.rules)
    if rule and (points := points_for_level(rule, level)) is not None and points > hero.earned:
        state.game.earn(state, hero, points - hero.earned, why, out)


class LevelUp(Action):
    """Give a level at a milestone. Each character gets the points that it lacks for it."""

    verb = "level-up"
    label = "Level up"
    group = POINTS
    reviewed = True
    example = 'level-up "Slew the marsh hag"'
    positional = ("reason",)
    rare_fields = ("table",)

    reason: Text | None = None
    """What the milestone was."""
    characters: Characters | None = None
    """Who levels up. By default those present or, between sessions, all who are not retired."""
    level: Positive | None = None
    """The level to reach. By default, each one's next."""
    table: TableName | None = None
    """The table whose session says who is present. By default your own, or else the main one."""

    def decide(self, state: FileGameState) -> Fact:
        rule = earned_level(state.rules)
        assert rule
        heroes: list[Hero] = [state.characters[each] for each in recipients(state, self.characters, self.table)]
        levels = {hero.id: self.level or level_of(hero, rule) + 1 for hero in heroes}
        if self.characters is None:  # those who can't rise don't hold the others back
            levels = {hero.id: levels[hero.id] for hero in heroes if _can_reach(hero, rule, levels[hero.id])} or levels
        return self.record(state, characters=tuple(levels), levels=levels)


def _can_reach(hero: Hero, rule: CharacterLevel, level: int) -> bool:
    return level > level_of(hero, rule) and points_for_level(rule, level) is not None


class LevelledUp(GroupFact, frozen=True, kw_only=True):
    """The entry keeps each new level, so that correcting an earlier award changes the points and not the level."""

    verb: ClassVar[str] = "level-up"
    levels: dict[str, int] = {}  # empty in a forecast, where it means each one's next
    level: int | None = None
    reason: str | None = None

    def _goals(self, state: FileGameState, rule: CharacterLevel) -> Iterable[tuple[Hero, int]]:
        return [(hero, self.levels.get(hero.id) or level_of(hero, rule) + 1) for hero in self.group(state)]

    def check(self, state: FileGameState) -> Problems:
        yield from super().check(state)
        if not (rule := earned_level(state.rules)):
            yield lapses("forbidden", "The rules no longer have a level that follows from earned points.")
            return
        for hero, level in self._goals(state, rule):
            if points_for_level(rule, level) is None:
                yield skips("at-cap", f"There is no level {level} for {hero.name} to reach.", hero.id)
            elif level <= (has := level_of(hero, rule)):
                yield refuses_new("at-cap", f"{hero.name} is level {has} already.")

    def apply(self, state: FileGameState, out: Journal) -> None:
        rule = earned_level(state.rules)
        assert rule
        for hero, level in self._goals(state, rule):
            raise_to(state, hero, level, f"Level {level} at a milestone{self._story}", out)

    @property
    def _story(self) -> str:
        return f": {self.reason}" if self.reason else ""

    def tell(self, words: Wording) -> str:
        levels = set(self.levels.values())
        reached = f"level {levels.pop()}" if len(levels) == 1 else "a level"
        return f"A milestone gives {reached} to {words.all_of(self.characters)}{self._story}"
