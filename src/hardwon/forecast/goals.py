"""Goals, as a map or as people type them, and how to tell that one is reached."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hardwon.core import limits
from hardwon.core.actions.roster import StartingTrait
from hardwon.core.fields import Model, Name, Price, SignedPoints, read
from hardwon.core.habits import Milestone
from hardwon.core.names import fold, slug, unknown
from hardwon.core.points import Points, show_points
from hardwon.core.refusal import Reason, Refused, refusal
from hardwon.core.state import AnyState, Character
from hardwon.core.traits import Trait
from hardwon.forecast.outset import habits_of

MOST_PARTS = 30
TOTALS = ("balance", "earned", "spent")

_JOINT = re.compile(r"(\s*(?:[,;&]\s*and\b|[,;&]|\band\b)\s*)", re.IGNORECASE)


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


class _Goal(Model):
    goal: dict[Name, Any]


class _Priced(Model):
    price: Price | None = None
    level: SignedPoints = 0


def read_goal(state: AnyState, character: Character, goal: object) -> list[Part]:
    names = _Names(state, character)
    if isinstance(goal, str):
        asked = [*names.in_text(goal)]
    elif isinstance(goal, Mapping):
        asked = [*read(_Goal, {"goal": goal}).goal.items()]
    else:
        raise refusal("invalid", 'A goal maps each trait to a level, or is text such as "Toughness 5 and Stealth 2".')
    if not 1 <= len(asked) <= MOST_PARTS:
        raise refusal("invalid", f"A goal names from 1 to {MOST_PARTS} things to reach.")
    parts, reasons = [], list[Reason]()
    for name, level in asked:
        try:
            parts.append(names.part(name, level))
        except Refused as refused:
            reasons += refused.reasons
    if reasons:
        raise Refused(*reasons)
    return parts


def milestone_words(state: AnyState, milestone: Milestone) -> str:
    if milestone.figure == "title":
        return str(milestone.title)
    return f"{state.game.label(milestone.figure)} {milestone.value}" + (
        f" ({milestone.title})" if milestone.title else ""
    )


def milestone_goal(state: AnyState, character: Character, milestone: Milestone) -> Figure:
    """Its gauge at the threshold. But one that has been reached stays so, whatever the gauge says by now."""
    words, now = milestone_words(state, milestone), state.game.derived(state, character).get(milestone.figure)
    if isinstance(now, int) and now >= milestone.value:
        return Figure(milestone.figure, milestone.value, words, True)
    return Figure(milestone.gauge, milestone.threshold, words, True)


class _Names:
    """Everything that a goal can name."""

    def __init__(self, state: AnyState, character: Character) -> None:
        self.state, self.character = state, character
        self.milestones, is_deal = [*habits_of(state.game).milestones(state)], habits_of(state.game).is_deal
        numbers = (key for key, value in state.game.derived(state, character).items() if _is_number(value))
        keys = [*numbers, *TOTALS]
        self.figures = {slug(name): key for key in keys for name in (key, state.game.label(key))}
        self.titles = {fold(each.title): each for each in reversed(self.milestones) if each.title}
        self.deals = {fold(offer.trait): offer.trait for offer in state.game.offers(state, character) if is_deal(offer)}

    def knows(self, name: str) -> bool:
        known = fold(name) in self.titles or fold(name) in self.deals or slug(name) in self.figures
        return known or self.state.lookup(self.character, name) is not None

    def in_text(self, text: str) -> Iterator[tuple[str, Any]]:
        """A name may hold "and" or a comma, so the longest run of pieces that is known comes first."""
        pieces = _JOINT.split(" ".join(text.split()).rstrip(".")) if len(text) <= limits.TEXT else []
        if not pieces or len(pieces) > 2 * MOST_PARTS:
            raise refusal("invalid", f"That goal is too long. Name at most {MOST_PARTS} things to reach.")
        while pieces:
            runs = ((end, self._split("".join(pieces[:end]))) for end in range(min(len(pieces), 7), 0, -2))
            end, found = next((run for run in runs if run[1]), (1, None))
            if pieces[0]:
                yield found or (re.sub(r"[ =:]+[+-]?\d+$", "", pieces[0][: limits.NAME]), True)
            pieces = pieces[end + 1 :]

    def _split(self, piece: str) -> tuple[str, Any] | None:
        if self.knows(piece):
            return piece, True
        for gap in reversed([*re.finditer(r" ?[=:] ?| (?:to|at) | |(?<=[^\W\d])(?=\d+$)", piece[: 2 * limits.NAME])]):
            level = piece[gap.end() :]
            if self.knows(piece[: gap.start()]) and not _JOINT.search(level):
                return piece[: gap.start()], level
        return None

    def part(self, name: str, level: Any) -> Part:
        if fold(name) in self.deals and isinstance(level, bool):
            return Deal(self.deals[fold(name)])
        if not self.state.lookup(self.character, name) and not isinstance(level, Mapping):
            if level is True and fold(name) in self.titles:
                return milestone_goal(self.state, self.character, self.titles[fold(name)])
            if isinstance(level, str) and fold(level) in self.titles:
                return self.part(level, True)
            if slug(name) in self.figures:
                return self._figure(self.figures[slug(name)], level)
            traits = (trait.name for trait in self.state.traits(self.character))
            names = [*traits, *map(self.state.game.label, self.figures.values()), *self.deals.values()]
            raise unknown("trait or number", name, dict.fromkeys(names), "If it is a new trait, give its kind.")
        if level is False or level is None:
            raise refusal("invalid", f"Give the level of {name} to reach, or true.")
        fields = dict(level) if isinstance(level, Mapping) else {} if level is True else {"level": level}
        price = read(_Priced, {"price": fields.pop("price", None)}).price
        asked = read(self.state.game.starting_trait, fields)
        return Wanted(asked.meant(self.state, self.character, name), asked, price)

    def _figure(self, key: str, level: Any) -> Figure:
        state, label = self.state, self.state.game.label(key)
        steps = [each for each in self.milestones if each.figure == key]
        now = Figure(key, 0, label).now(state, self.character)
        value = now + 1 if level is True else read(_Priced, {"level": level}).level
        if not steps or value <= now:
            return Figure(key, value, f"{label} {show_points(value)}")
        if milestone := next((each for each in steps if each.value >= value), None):
            return milestone_goal(state, self.character, milestone)
        raise refusal("at-cap", f"{label} goes no higher than {steps[-1].value}.")


def _is_number(value: object) -> bool:
    return isinstance(value, Points) and not isinstance(value, bool)


def typed(text: str, kind: str | None, price: str | None) -> str | dict[str, Any]:
    """A goal from a form or a command line. With a kind or a price, the text is the name of one trait."""
    facts = {name: given for name, given in (("kind", kind), ("price", price)) if given}
    return {text: facts} if facts else text
