"""What marks and tallies become: points, a level, or an improvement roll."""

import operator
from collections.abc import Collection, Iterator
from dataclasses import dataclass

from hardwon.core.dice import Diced
from hardwon.core.die import Die
from hardwon.core.journal import Journal
from hardwon.core.names import fold
from hardwon.core.points import Points, exact
from hardwon.core.traits import Trait
from hardwon.games.custom.lookups import takes_no_marks
from hardwon.games.custom.sheet import FileGameState, Hero
from hardwon.games.custom.traits import clear_marks, counts_on, kind_of
from hardwon.games.custom.values import dice_of, for_step

COMPARISONS = {"above": operator.gt, "at-least": operator.ge, "at-most": operator.le, "below": operator.lt}


def gain_purpose(trait: Trait) -> str:
    """What the die for a trait's gain is called. That of its improvement roll goes by the trait's name."""
    return f"{trait.name} gain"


def marked(state: FileGameState, hero: Hero) -> list[Trait]:
    """The traits with a mark or a tally."""
    held = dict.fromkeys([*hero.marks, *(trait for trait, _ in hero.tallies)])
    return [state.held(hero, trait) for trait in held]


def _unmarked(state: FileGameState, hero: Hero) -> Iterator[Trait]:
    """The traits on the sheet that improve without a mark."""
    if kinds := {name for name, kind in state.rules.kinds.items() if takes_no_marks(kind.marks)}:
        for trait in state.traits(hero):
            if trait.kind in kinds and (state.kind(trait).innate or trait.id in hero.levels):
                yield trait


def due(state: FileGameState, hero: Hero, moments: Collection[str]) -> list["Improvement"]:
    """What falls due at these moments, and what still waits from an earlier one."""
    traits = {trait.id: trait for trait in (*marked(state, hero), *_unmarked(state, hero))}
    improvements = (Improvement(state, hero, trait) for trait in traits.values())
    return [each for each in improvements if each.is_due(moments)]


@dataclass
class Improvement:
    """Turns one trait's marks and tallies into points, a level or an improvement roll."""

    state: FileGameState
    hero: Hero
    trait: Trait

    def __post_init__(self) -> None:
        self.kind = kind_of(self.state, self.trait)
        self.rule = self.kind.rules.marks
        self.level = self.kind.level(self.hero, self.trait)
        self.top = self.kind.top(self.state, self.hero, self.trait)
        # A trait that may fall is rolled for even at its cap.
        self.at_cap = self.top is not None and self.level >= self.top and self.rule.gain_otherwise >= 0
        self.gain_purpose = gain_purpose(self.trait)
        self.test = None if self.hero.overdue.get(self.trait.id) else self.rule.dice  # the dice still to be beaten

    def is_due(self, moments: Collection[str]) -> bool:
        if self.rule.become == "nothing" or (self.rule.become == "level" and self.at_cap):
            return False
        if self.rule.raise_the_level and self.kind.lacks_level(self.hero, self.trait):
            return False
        if self.rule.when not in moments and self.trait.id not in self.hero.overdue:
            return False
        has, goals = counts_on(self.hero, self.trait), self.kind.goals(self.hero, self.trait)
        return any(all(has.get(name, 0) >= count for name, count in goal.items()) for goal in goals)

    def dice_due(self, fact: Diced) -> Iterator[Die]:
        if self.rule.become != "roll" or self.at_cap:
            return
        if self.test:
            number, sides, _ = dice_of(self.test)
            yield Die(self.hero.id, self.trait.name, sides, number)
        if isinstance(self.rule.gain, str):
            number, sides, _ = dice_of(self.rule.gain)
            yield Die(self.hero.id, self.gain_purpose, sides, number, needed=bool(self._succeeds(fact)))

    def _shown(self, fact: Diced, purpose: str, dice: str) -> int | None:
        total = fact.total(self.hero.id, purpose)
        return None if total is None else total + dice_of(dice).bonus

    def _tested(self, fact: Diced) -> int | None:
        """The improvement roll with its bonus. None if there is none, or while its die is missing."""
        shown = self._shown(fact, self.trait.name, self.test) if self.test else None
        if shown is None or not self.rule.plus:
            return shown
        return shown + self.state.level(self.hero, self.state.held(self.hero, fold(self.rule.plus)))

    def _succeeds(self, fact: Diced) -> bool | None:
        """None while the die is missing."""
        rule = self.rule
        if not self.test:
            return True
        if (shown := self._tested(fact)) is None:
            return None
        assert rule.must_be and rule.target is not None
        high_is_good = rule.must_be in ("above", "at-least")
        if rule.always is not None and (shown >= rule.always if high_is_good else shown <= rule.always):
            return True
        target = self.level if rule.target == "level" else for_step(rule.target, self.level + 1, self.kind.lowest)
        return bool(COMPARISONS[rule.must_be](shown, target))

    def settle(self, out: Journal, fact: Diced | None = None) -> None:
        """Only a roll needs the `fact` with its dice."""
        if self.rule.become == "points":
            count = self.hero.marks.get(self.trait.id) or 1
            self._finish(f"{'The mark' if count == 1 else 'Marks'} on {self.trait.name}", 0, out, count)
        elif self.at_cap:
            self._finish(f"{self.trait.name} is marked, but can go no higher", 0, out)
        elif self.rule.become == "roll" and fact:
            self._roll(fact, out)
        elif isinstance(self.rule.gain, int):
            self._finish(f"Enough practice in {self.trait.name}", self.rule.gain, out)

    def _roll(self, fact: Diced, out: Journal) -> None:
        rule, succeeds = self.rule, self._succeeds(fact)
        gain = self._shown(fact, self.gain_purpose, rule.gain) if isinstance(rule.gain, str) else rule.gain
        if succeeds is None or (succeeds and gain is None):
            self.hero.overdue[self.trait.id] = bool(succeeds)
            self.hero.waiting.setdefault(self.gain_purpose if succeeds else self.trait.name, out.entry)
            return
        shown = [self._tested(fact), gain if succeeds and isinstance(rule.gain, str) else None]
        rolled = " and then ".join(str(total) for total in shown if total is not None) or "well"
        cause = f"Rolled {rolled} for {self.kind.words(self.trait.name, self.level)}"
        self._finish(cause, max(gain or 0, 0) if succeeds else rule.gain_otherwise, out)

    def _finish(self, cause: str, gain: int, out: Journal, shares: Points = 1) -> None:
        hero, trait = self.hero, self.trait
        clear_marks(hero, trait)
        for purpose in (trait.name, self.gain_purpose):
            hero.waiting.pop(purpose, None)
        level = max(self.level + gain, self.kind.lowest)
        if self.top is not None:
            level = min(level, max(self.top, self.level))
        if level != self.level:
            self.kind.set(self.state, hero, trait, level)
            label = self.kind.label(level)
            change = "is learned" if label is None else f"{'rises' if gain > 0 else 'falls'} to {label}"
            out.note(hero, trait.id, f"{cause}: it {change}")
            out.notice(f"{hero.name}'s {trait.name} {change}", rise=gain > 0)
        elif self.rule.points:
            self.state.game.earn(self.state, hero, exact(self.rule.points * shares), cause, out, trait.id)
        else:
            out.note(hero, trait.id, f"{cause}: no gain")
