"""Reading a goal, from a map or as people type it."""

import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from hardwon.core import limits
from hardwon.core.actions.roster import starting_trait
from hardwon.core.character import Character
from hardwon.core.fields import Model, Name, Price, SignedPoints, read
from hardwon.core.kinds import Ranked, Rated
from hardwon.core.names import fold, slug, unknown
from hardwon.core.points import Points, show_points
from hardwon.core.refusal import Reason, Refused, refusal
from hardwon.core.state import AnyState
from hardwon.forecast.goals import (
    TOTALS,
    FigureGoal,
    GoalPart,
    SpecialPurchase,
    TraitRequest,
    milestone_goal,
    milestone_words,
)
from hardwon.forecast.habits import habits_of

MOST_PARTS = 30

_GAP = r" ?[=:] ?| (?:to|at) | "  # between a name and its level
_JOINT = re.compile(r"(\s*(?:[,;&]\s*and\b|[,;&]|\band\b)\s*)", re.IGNORECASE)


class GoalText(NamedTuple):
    """A goal from a form or a command line. With a kind or a price, the text is one trait and perhaps its level."""

    text: str
    kind: str | None = None
    price: str | None = None


class _Goal(Model):
    goal: dict[Name, Any]


class _Priced(Model):
    price: Price | None = None
    level: SignedPoints = 0


def read_goal(state: AnyState, character: Character, goal: object) -> list[GoalPart]:
    names = _Names(state, character)
    if isinstance(goal, GoalText):
        goal = names.described(goal) if goal.kind or goal.price else goal.text
    if isinstance(goal, str):
        asked = [*names.in_text(goal)]
    elif isinstance(goal, Mapping):
        asked = [*read(_Goal, {"goal": goal}).goal.items()]
    else:
        raise refusal("invalid", "A goal maps each trait to a level, or is text that names each with its level.")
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


class _Names:
    """Everything that a goal can name."""

    def __init__(self, state: AnyState, character: Character) -> None:
        self.state, self.character = state, character
        habits = habits_of(state.game)
        self.milestones = [*habits.milestones(state)]
        numbers = (key for key, value in state.game.derived(state, character).items() if _is_number(value))
        keys = [*numbers, *TOTALS]
        self.figures = {slug(name): key for key in keys for name in (key, state.game.label(key))}
        self.titles = {fold(each.title): each for each in reversed(self.milestones) if each.title}
        self.titles |= {fold(milestone_words(state, each)): each for each in self.milestones if each.title}
        self.special_offers = {fold(offer.trait): offer.trait for offer in habits.special_offers(state, character)}

    def knows(self, name: str) -> bool:
        if len(name) > limits.NAME:
            return False
        known = fold(name) in self.titles or fold(name) in self.special_offers or slug(name) in self.figures
        return known or self.state.lookup(self.character, name) is not None

    def in_text(self, text: str) -> Iterator[tuple[str, Any]]:
        """A name may hold "and" or a comma, so the longest run of pieces that is known comes first."""
        pieces = _JOINT.split(" ".join(text.split()).rstrip(".")) if len(text) <= limits.TEXT else []
        if not pieces or len(pieces) > 2 * MOST_PARTS:
            raise refusal("invalid", f"That goal is too long. Name at most {MOST_PARTS} things to reach.")
        while pieces:
            runs = ((end, self._split("".join(pieces[:end]))) for end in range(len(pieces), 0, -2))
            end, found = next((run for run in runs if run[1]), (1, None))
            if pieces[0]:
                yield found or (re.sub(r"[ =:]+[+-]?\d+$", "", pieces[0][: limits.NAME]), True)
            pieces = pieces[end + 1 :]

    def described(self, goal: GoalText) -> dict[str, Any]:
        text, kind = " ".join(goal.text.split()), self.state.rulebook.kinds.get(slug(goal.kind or ""))
        name, level = self._split(text) or (text, True)
        if not self.knows(name) and isinstance(kind, Rated):
            levels = "|".join(map(re.escape, kind.levels)) if isinstance(kind, Ranked) else r"\d+"
            if ending := re.search(rf"(?:{_GAP})({levels})$", text, re.IGNORECASE):
                name, level = text[: ending.start()], ending[1]
        facts = {"kind": goal.kind, "price": goal.price, "level": None if level is True else level}
        return {name: {fact: given for fact, given in facts.items() if given}}

    def _split(self, piece: str) -> tuple[str, Any] | None:
        if self.knows(piece):
            return piece, True
        for gap in reversed([*re.finditer(rf"{_GAP}|(?<=[^\W\d])(?=\d+$)", piece[: 2 * limits.NAME])]):
            level = piece[gap.end() :]
            if not _JOINT.search(level) and self.knows(piece[: gap.start()]):
                return piece[: gap.start()], level
        return None

    def part(self, name: str, level: Any) -> GoalPart:
        if fold(name) in self.special_offers and not isinstance(level, Mapping):
            return SpecialPurchase(
                self.special_offers[fold(name)], None if isinstance(level, bool) else str(level)[: limits.NAME]
            )
        if not self.state.lookup(self.character, name) and not isinstance(level, Mapping):
            if level is True and fold(name) in self.titles:
                return milestone_goal(self.state, self.character, self.titles[fold(name)])
            if isinstance(level, str) and fold(level) in self.titles:
                return self.part(level, True)
            if slug(name) in self.figures:
                return self._figure(self.figures[slug(name)], level)
            traits = (trait.name for trait in self.state.traits(self.character))
            names = [*traits, *map(self.state.game.label, self.figures.values()), *self.special_offers.values()]
            names += self.state.game.recognised_names(self.state)
            raise unknown("trait or number", name, dict.fromkeys(names), "If it is a new trait, give its kind.")
        if level is False or level is None:
            raise refusal("invalid", f"Give the level of {name} to reach, or true.")
        fields = dict(level) if isinstance(level, Mapping) else {} if level is True else {"level": level}
        price = read(_Priced, {"price": fields.pop("price", None)}).price
        asked = read(starting_trait(self.state.game), fields)
        return TraitRequest(asked.meant(self.state, self.character, name), asked, price)

    def _figure(self, key: str, level: Any) -> FigureGoal:
        state, label = self.state, self.state.game.label(key)
        steps = [each for each in self.milestones if each.figure == key]
        now = FigureGoal(key, 0, label).now(state, self.character)
        value = now + 1 if level is True else read(_Priced, {"level": level}).level
        if not steps or value <= now:
            return FigureGoal(key, value, f"{label} {show_points(value)}")
        if milestone := next((each for each in steps if each.value >= value), None):
            return milestone_goal(state, self.character, milestone)
        raise refusal("at-cap", f"{label} goes no higher than {steps[-1].value}.")


def _is_number(value: object) -> bool:
    return isinstance(value, Points) and not isinstance(value, bool)
