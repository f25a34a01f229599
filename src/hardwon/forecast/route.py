"""From a goal to the purchases that reach it, each priced and checked as the real purchase would be."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hardwon.core.action import describe
from hardwon.core.actions.purchases import Bought, next_step
from hardwon.core.character import Character
from hardwon.core.fact import step
from hardwon.core.game import Offer
from hardwon.core.kinds import Rated
from hardwon.core.names import fold
from hardwon.core.points import Points, exact, show_points
from hardwon.core.refusal import refusal, refuse_any
from hardwon.core.state import AnyState, copied
from hardwon.core.traits import Trait
from hardwon.forecast.goals import TOTALS, FigureGoal, GoalPart, SpecialPurchase, TraitGoal, TraitRequest
from hardwon.forecast.habits import Preparation, habits_of
from hardwon.forecast.parameters import MOST_STEPS
from hardwon.forecast.simulation import NULL_JOURNAL

TEMPORARY = ("cannot-afford", "requirement", "wrong-time")  # refusals that playing on can lift


@dataclass(frozen=True)
class RouteStep:
    state: AnyState  # just before it
    offer: Offer
    trait: Trait | None
    preparations: tuple[Preparation, ...]


class Route:
    """Makes the purchases for a goal on a copy of the campaign, and counts the points that are lacking."""

    def __init__(self, state: AnyState, character: Character, parts: Iterable[GoalPart]) -> None:
        self._habits = habits_of(state.game)
        self._state = state.copy([character.id])
        self._original, self._character = character, self._state.characters[character.id]
        self._underway: set[tuple[str, int]] = set()
        self.steps: list[RouteStep] = []
        self.goals: list[TraitGoal | FigureGoal] = []
        self.grown: list[TraitGoal] = []  # what can't be bought, but rises in play
        self.words: list[str] = []
        self.needs: list[str] = []  # what only play can bring
        self.assumed: list[str] = []
        self.rolled: list[Trait] = []  # what has to be used in play
        self.short: Points = 0
        parts = sorted(parts, key=self._order)
        for part in parts:
            if isinstance(part, TraitRequest) and character.status == "creation":
                self._spend_creation_points(part)
        for part in parts:
            if isinstance(part, TraitRequest):
                self._reach_wanted(part)
            elif isinstance(part, SpecialPurchase):
                self._buy_special(part)
            else:
                self._reach_figure(part)

    @property
    def cost(self) -> Points:
        return exact(sum(step.offer.fact.price for step in self.steps))

    @property
    def buyable_now(self) -> bool:
        """Whether every step would be accepted today, one after another."""
        if not self.steps or self._character.status != self._original.status:
            return False
        state = self.steps[0].state.copy([self._character.id])
        for each in self.steps:
            if any(each.offer.fact.check(state)):
                return False
            each.offer.fact.apply(state, NULL_JOURNAL)
        return True

    def _order(self, part: GoalPart) -> int:
        """A kind whose levels rest on another's comes after it, and a derived number comes last."""
        kinds = list(self._state.rulebook.kinds)
        if isinstance(part, TraitRequest):
            return kinds.index(part.trait.kind)
        return len(kinds) + 1 if isinstance(part, FigureGoal) else len(kinds)

    def _level(self, wanted: TraitRequest) -> int:
        """The level that the goal names for a trait, or else the next one."""
        kind, asked = self._state.kind(wanted.trait), wanted.asked
        level = self._habits.level_meant(self._state, self._character, wanted.trait, asked)
        if level is None or (isinstance(kind, Rated) and not self._habits.names_level(asked)):
            return kind.step(self._state, self._original, wanted.trait)
        return level

    def _spend_creation_points(self, wanted: TraitRequest) -> None:
        """What creation can pay for comes first, since its points may not outlast it."""
        while not TraitGoal(wanted.trait, self._level(wanted)).met(self._state, self._character):
            offer = self._next_step(wanted.trait, wanted.price)
            if any(offer.fact.check(self._state)):
                return
            self._buy(offer, wanted.trait)

    def _reach_wanted(self, wanted: TraitRequest) -> None:
        trait, level = wanted.trait, self._level(wanted)
        shown = self._state.kind(trait).show(self._state, self._character, trait, level)
        self.words.append(trait.name if shown is None else f"{trait.name} {shown}")
        self.goals.append(TraitGoal(trait, level))
        self._reach(trait, level, wanted.price)

    def _reach(self, trait: Trait, level: int, price: Points | None = None) -> None:
        state, character, kind = self._state, self._character, self._state.kind(trait)
        if self._habits.has(state, character, trait, level):
            return
        unpriced = kind.never_sold or not next_step(state, character, trait, price)
        if unpriced and self._habits.grows(state, trait):
            self._grow(TraitGoal(trait, level))
            return
        if (trait.id, level) in self._underway:
            raise refusal("requirement", f"{trait.name} can't be reached: its prerequisites lead back to it.")
        self._underway.add((trait.id, level))
        while not self._habits.has(state, character, trait, level):
            self._meet_prerequisites(trait)
            self._buy(self._next_step(trait, price), trait, price)

    def _grow(self, goal: TraitGoal) -> None:
        state, character, trait = self._state, self._character, goal.trait
        kind = state.kind(trait)
        refuse_any(kind.ceiling(state, character, trait, goal.level))
        if goal not in self.grown:
            self.grown.append(goal)
            self.needs.append(f"{kind.words(trait.name, goal.level)} can't be bought, and has to come in play.")
            self.rolled += [trait] if kind.rolled else []
            if self._habits.practice(state, character, trait):
                self.assumed.append(self._habits.practice_assumes(trait))

    def _meet_prerequisites(self, trait: Trait) -> None:
        to = self._state.kind(trait).step(self._state, self._character, trait)
        for other, level in [*self._habits.prerequisites(self._state, self._character, trait, to)]:
            self._reach(other, level)

    def _next_step(self, trait: Trait, price: Points | None = None) -> Offer:
        state, character, kind = self._state, self._character, self._state.kind(trait)
        if not (fact := next_step(state, character, trait, price)):
            raise refusal("invalid", f"The rules list no price for {trait.name}. Give its price with the goal.")
        to = kind.show(state, character, trait, fact.to)
        fields = {"trait": trait.name, "to": to, "price": price, **describe(fact.trait, state)}
        given = {name: value for name, value in fields.items() if value is not None}
        return Offer(trait.name, trait.kind, to, fact, given, [*kind.warnings(state, character, trait, fact.to)])

    def _buy_special(self, special: SpecialPurchase) -> None:
        state, character = self._state, self._character
        named = [offer for offer in self._habits.special_offers(state, character) if offer.trait == special.name]
        offer = next((offer for offer in named if special.to is None or fold(special.to) == fold(str(offer.to))), None)
        if offer is None:
            words = special.name if special.to is None else f"{special.name} {special.to}"
            raise refusal("invalid", f"{words} is not among the purchases that lie ahead of {character.name}.")
        for other, level in [*self._habits.special_needs(state, offer.fact)]:
            self._reach(other, level)
        self._buy(offer, state.lookup(character, offer.trait))
        self.words.append(self._habits.special_words(offer))

    def _reach_figure(self, figure: FigureGoal) -> None:
        state, character, chosen = self._state, self._character, len(self.steps)
        self.words.append(figure.words)
        self.goals.append(figure)
        while not figure.met(state, character):
            if offer := self._best_toward(figure):
                trait = state.lookup(character, offer.trait)
                if trait and isinstance(offer.fact, Bought):
                    self._reach(trait, offer.fact.to)
                else:
                    self._buy(offer, trait)
            elif character.status == "creation":
                self._leave_creation()
            else:
                break
        if len(self.steps) > chosen:
            self.assumed.append(f"This is one way to {figure.words}, by the cheapest step each time.")
        if not figure.met(state, character):
            self._wait_for(figure)

    def _wait_for(self, figure: FigureGoal) -> None:
        """What no purchase brings has to come with the points that are earned."""
        state, name = self._state, self._character.name
        label, has = state.game.label(figure.key), figure.now(state, self._character)
        trial, richer = self._trial()
        state.game.earn(trial, richer, figure.value - has, "", NULL_JOURNAL)
        if figure.now(trial, richer) == has:
            raise refusal("at-cap", f"No purchase takes {name}'s {label} past {show_points(has)}.")
        if figure.key == "balance":  # what is left after the steps, so it comes on top of what they lack
            self.short = exact(self.short + figure.value - has)
        elif figure.key == "earned":
            self.short = max(self.short, figure.value - has)
        unit = f"{state.rules.currency} {TOTALS[figure.key]}" if figure.key in TOTALS else label
        self.needs.append(f"{figure.words}: {name} has {show_points(has)} of {show_points(figure.value)} {unit}.")

    def _trial(self) -> tuple[AnyState, Character]:
        state = self._state.copy([self._character.id])
        return state, state.characters[self._character.id]

    def _best_toward(self, figure: FigureGoal) -> Offer | None:
        rated = []
        for offer in self._habits.toward(self._state, self._character, figure.key, figure.value):
            gain, price = self._gain(figure, offer)
            if gain > 0:
                blocked = any(problem.code == "requirement" for problem in offer.fact.check(self._state))
                rated.append(((blocked, price / gain, price), offer))
        return min(rated, key=lambda pair: pair[0])[1] if rated else None

    def _gain(self, figure: FigureGoal, offer: Offer) -> tuple[Points, Points]:
        """How far a purchase moves a figure, and for what price. A figure that is halved may need two."""
        before, price = figure.now(self._state, self._character), offer.fact.price
        state, character = self._trial()
        offer.fact.apply(state, NULL_JOURNAL)
        trait = state.lookup(character, offer.trait) if figure.now(state, character) == before else None
        if trait and (second := next_step(state, character, trait)) and second.price:
            second.apply(state, NULL_JOURNAL)
            price += second.price
        return min(figure.now(state, character), figure.value) - before, price

    def _buy(self, offer: Offer, trait: Trait | None, price: Points | None = None) -> None:
        state, character = self._state, self._character
        if len(self.steps) == MOST_STEPS:
            raise refusal("invalid", f"That goal is over the limit of {MOST_STEPS} purchases. Choose a nearer one.")
        problems = [*offer.fact.check(state)]
        if character.status == "creation" and any(each.code in ("cannot-afford", "at-cap") for each in problems):
            self._leave_creation()
            if trait and isinstance(offer.fact, Bought):
                offer = self._next_step(trait, price)
            problems = [*offer.fact.check(state)]
        refuse_any(problem for problem in problems if problem.code not in TEMPORARY)
        preparations = tuple(self._habits.preparations(state, character, offer.fact))
        self.rolled += [preparation.rolled for preparation in preparations if preparation.rolled]
        self.steps.append(RouteStep(state.copy([character.id]), offer, trait, preparations))
        if any(problem.code == "cannot-afford" for problem in problems):
            lent = offer.fact.price - state.game.funds(state, character, trait)
            character.balance, self.short = exact(character.balance + lent), exact(self.short + lent)
        offer.fact.apply(state, NULL_JOURNAL)

    def _leave_creation(self) -> None:
        """Seat the character at a session that is then forgotten, so that it buys the rest at the prices of play."""
        state = self._state
        before, table = {**vars(state), "party": copied(state.party)}, self._character.table
        started: Any = state.game.facts["start-session"]
        state.open = {}
        step(state, started(present=(self._character.id,), table="plan"), NULL_JOURNAL)
        vars(state).update(before)
        self._character.table = table
