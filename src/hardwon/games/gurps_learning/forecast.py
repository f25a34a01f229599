"""Odds and habits: a roll is 3d6 under a level, downtime recurs, and a spell may wait for its Path."""

from collections.abc import Iterable, Mapping, Sequence
from math import floor
from typing import Any

from msgspec.structs import replace

from hardwon.core.actions.purchases import Bought
from hardwon.core.fact import Fact
from hardwon.core.game import Offer
from hardwon.core.refusal import refuse_any
from hardwon.core.traits import Trait
from hardwon.forecast.habits import Habits, Preparation
from hardwon.forecast.odds import Chances, chance_of, d, yes_or_no
from hardwon.games.gurps_learning.cp import Awarded
from hardwon.games.gurps_learning.features import FEATURES, Advantage, Disadvantage, level_price
from hardwon.games.gurps_learning.learning import learning_queue
from hardwon.games.gurps_learning.skills import SKILLS, Spell, skill_kind
from hardwon.games.gurps_learning.student import GurpsState, Student
from hardwon.games.gurps_learning.traits import Attribute, granted_only, granted_only_problems

ALWAYS, NEVER = 4, 17  # the totals that succeed and fail whatever the level
UNTRAINED = -4  # from the level that a first point gives
NOT_ROLLED = ("hp", "fp", "qp", "er", "basic speed", "basic move")  # attributes that are pools or rates


def _first_level(state: GurpsState, student: Student, skill: Trait) -> int:
    kind = skill_kind(state, skill)
    return kind.level_with(state, student, skill, kind.points_for(skill, 1))


def _level(state: GurpsState, student: Student, trait: Trait) -> int:
    shown: Any = state.kind(trait).show(state, student, trait, state.level(student, trait))
    return _first_level(state, student, trait) + UNTRAINED if shown is None else floor(shown)


class GurpsHabits(Habits):
    roll_fields = ("coached",)
    recurring = {"downtime": "Stretches of downtime"}

    def usual_roll(self, state: GurpsState) -> dict[str, Any]:
        return {"coached": False}

    def odds(self, state: GurpsState, character: Student, trait: Trait, **fields: Any) -> Chances | None:
        if trait.kind == Attribute.name and any(map(trait.answers_to, NOT_ROLLED)):
            return None
        highest = max(ALWAYS, min(_level(state, character, trait), NEVER - 1))
        return yes_or_no(chance_of(3, d(6), "<=", highest))

    def odds_assume(self, state: GurpsState) -> str:
        untrained = f"an untrained skill {-UNTRAINED} below its first level"
        return f"The odds assume no modifiers, and {untrained}, which is Hardwon's own figure."

    def roll_words(self, fields: Mapping[str, Any]) -> str:
        return ", coached" if fields["coached"] else ""

    def favourites(self, state: GurpsState, character: Student) -> Sequence[Trait | None]:
        return [trait for trait in super().favourites(state, character) if trait and trait.kind in SKILLS]

    def share(self, state: GurpsState, fact: Any, source: str, target: str) -> Fact | None:
        if isinstance(fact, Awarded) and fact.traits:
            if source != target or target not in fact.traits:
                return None
            fact = replace(fact, traits={target: fact.traits[target]})
        return super().share(state, fact, source, target)

    def forget_marks(self, state: GurpsState, character: Student) -> None:
        character.marks = {skill.id: character.marks[skill.id] for skill in learning_queue(state, character)}

    def level_meant(self, state: GurpsState, character: Student, trait: Trait, asked: Any) -> int | None:
        """A skill's first point may overshoot the level that was asked for."""
        if trait.id not in character.levels or asked.level is not None:
            refuse_any(granted_only_problems(state, trait))
        if level_price(state, trait) and not self.names_level(asked) and not granted_only(state, trait.name):
            return None
        if trait.kind in SKILLS and isinstance(asked.level, int):
            asked = asked.model_copy(update={"level": max(asked.level, _first_level(state, character, trait))})
        return super().level_meant(state, character, trait, asked)

    def names_level(self, asked: Any) -> bool:
        return asked.level is not None or asked.points is not None

    def has(self, state: GurpsState, character: Student, trait: Trait, level: int) -> bool:
        if trait.kind in FEATURES and not level_price(state, trait):
            return (trait.id in character.levels) == (trait.kind == Advantage.name)
        return super().has(state, character, trait, level)

    def special_offers(self, state: GurpsState, character: Student) -> Iterable[Offer]:
        return (offer for offer in state.game.offers(state, character) if offer.kind == Disadvantage.name)

    def special_words(self, offer: Offer) -> str:
        return f"{offer.trait} bought off"

    def prerequisites(
        self, state: GurpsState, character: Student, trait: Trait, to: int
    ) -> Iterable[tuple[Trait, int]]:
        kind = state.kind(trait)
        if not isinstance(kind, Spell) or "cap" in trait.facts or not kind.at_cap(state, character, trait):
            return
        if path := kind.path_of(state, character, trait):
            rungs = _level(state, character, trait) + 2 - _first_level(state, character, path)
            yield path, skill_kind(state, path).points_for(path, rungs)

    def preparations(self, state: GurpsState, character: Student, purchase: Bought) -> Iterable[Preparation]:
        if state.held(character, purchase.trait).kind in SKILLS:
            yield Preparation("No new course is begun. Training would bring a skill's points sooner.")


HABITS = GurpsHabits()
