"""The fields that describe a new trait, and what is known or assumed where they are left out."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Annotated

from msgspec.structs import replace
from pydantic import Field

from hardwon.core.action import TraitFacts
from hardwon.core.fields import Count, Name, Positive, TraitName
from hardwon.core.journal import Journal
from hardwon.core.names import listing, spelling
from hardwon.core.refusal import refuse_any
from hardwon.core.traits import ASSUMED, Trait, TraitRef
from hardwon.games.gurps_learning.basic_set import basic_skill
from hardwon.games.gurps_learning.features import Advantage, listed_levels
from hardwon.games.gurps_learning.rules import Difficulty, Tag
from hardwon.games.gurps_learning.skills import Skill, attribute_problems
from hardwon.games.gurps_learning.student import GurpsState, Student


class SkillFacts(TraitFacts):
    attribute: Name | None = None
    """The attribute that a new skill, Path or spell is based on."""
    difficulty: Difficulty | None = None
    """How hard a new skill, Path or spell is."""
    tags: Annotated[list[Tag], Field(max_length=10)] | None = None
    """Who teaches a new skill, and who doesn't."""
    path: TraitName | None = None
    """The Path that a spell belongs to."""
    m_level: Annotated[Count, Field(le=100)] | None = None
    """A spell's M level, which sets how long its rite takes."""
    cap: Count | None = None
    """The level at which it stops rising."""
    per_level: Positive | None = None
    """The price of each level, for a new advantage that has levels."""

    def meant(self, state: GurpsState, character: Student, name: str) -> Trait:
        trait = super().meant(state, character, name)
        # A newcomer may bring the attribute along, so its skills are checked once it is whole.
        if self.attribute and character.id in state.characters:
            refuse_any(attribute_problems(state, character, self.attribute))
        if trait.kind != Skill.name or state.rules.edition < 2:
            return trait
        facts = {key: fact for key, fact in trait.facts.items() if key != ASSUMED}
        met = state.lookup(character, name)
        is_new = not (met and met.kind == Skill.name) and not basic_skill(state.rules, name)
        unsure = Skill.asked_facts if is_new else trait.facts.get(ASSUMED, ())
        assumed = [fact for fact in unsure if getattr(self, fact) is None]
        return replace(trait, facts={**facts, ASSUMED: assumed} if assumed else facts)


def recognised(state: GurpsState, name: str) -> Trait | None:
    """A skill of the Basic Set, or an advantage whose levels the rules price."""
    if skill := basic_skill(state.rules, name):
        return Trait.named(skill.name, Skill.name, attribute=skill.attribute, difficulty=skill.difficulty)
    if listed_levels(state, name):
        return Trait.named(spelling(state.rules.levelled_advantages, name), Advantage.name)
    return None


@contextmanager
def saying_what_is_assumed(state: GurpsState, refs: Iterable[TraitRef | None], out: Journal) -> Iterator[None]:
    """Wraps the code that brings these traits into the campaign, and then says what was assumed about the new ones."""
    new = {ref.id: ref for ref in refs if isinstance(ref, Trait) and ASSUMED in ref.facts and ref.id not in state.known}
    yield
    for trait in new.values():
        basis = f"{trait.facts['attribute']} and {trait.facts['difficulty'].replace('-', ' ')}"
        lacking = listing(trait.facts[ASSUMED], "or")
        out.notice(f"{trait.name} is not a known skill and was given no {lacking}, so it is assumed to be {basis}")
