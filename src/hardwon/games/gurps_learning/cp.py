"""Character points: general ones for playing, and restricted ones that only one trait can use."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from hardwon.core.action import Choices, TraitAction, describe, name_of
from hardwon.core.actions import awards, sessions
from hardwon.core.fact import Fact
from hardwon.core.fields import Loosely, TraitName
from hardwon.core.journal import Journal
from hardwon.core.points import Points, exact, show_points
from hardwon.core.refusal import Problems, refusal, skips
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording
from hardwon.games.gurps_learning.facts import SkillFacts
from hardwon.games.gurps_learning.student import GurpsState, Student, keep, take_up


def earn_restricted(state: GurpsState, student: Student, trait: Trait, amount: Points, why: str, out: Journal) -> None:
    take_up(state, student, trait)
    keep(student.restricted, trait.id, student.waiting_for(trait.id) + amount)
    student.earned = exact(student.earned + amount)
    out.note(student, trait.id, f"{why} ({state.rules.currency} for {trait.name} only)", amount, "earned")


def spend_restricted(student: Student, trait: Trait, amount: Points, why: str, out: Journal) -> None:
    """An amount below 0 is a refund."""
    if amount:
        keep(student.restricted, trait.id, student.waiting_for(trait.id) - amount)
        student.spent = exact(student.spent + amount)
        out.note(student, trait.id, f"{why} (restricted)", -amount, "spent")


def restricted_share(student: Student, trait: Trait, price: Points) -> Points:
    """Restricted CP pays first."""
    return min(price, student.waiting_for(trait.id))


class Award(SkillFacts, awards.Award):
    """Give CP, the same amount to each: general, or restricted to one trait."""

    example = 'award 5 "Broke the siege" --category milestone'

    category: Annotated[Literal["disadvantage", "milestone", "other"], Loosely] = "other"
    """Whether it is for a disadvantage that cost something, a milestone, or anything else."""
    trait: TraitName | None = None
    """The only trait that the CP can be spent on. It need not be on the sheet yet."""

    @classmethod
    def choices(cls, state: GurpsState) -> Choices:
        return TraitAction.choices(state)

    def decide(self, state: GurpsState) -> Fact:
        characters = awards.recipients(state, self.characters)
        if self.trait is None:
            if self.kind:
                raise refusal("invalid", "A kind goes with a trait. Name the trait, or leave the kind out.")
            return self.record(state, characters=characters)
        # One name can be a different trait for each: Shield is Shield (Buckler) to one and Shield (Force) to another.
        traits = {each: state.ref(self.meant(state, state.characters[each], self.trait)) for each in characters}
        names = {name_of(ref, state) for ref in traits.values()}
        name = names.pop() if len(names) == 1 else self.trait
        return self.record(state, characters=characters, trait=name, traits=traits)

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: GurpsState, now: GurpsState) -> dict[str, Any]:
        described = describe(fact.traits[fact.characters[0]], then) if fact.traits and "trait" not in patch else {}
        return super().amended(fact, {**described, **patch}, then, now)


class Awarded(awards.Awarded, frozen=True, kw_only=True):
    category: str = "other"
    trait: str | None = None
    traits: dict[str, TraitRef] = {}  # what `trait` means to each character

    def check(self, state: GurpsState) -> Problems:
        yield from super().check(state)
        if not all(state.trait(state.characters[each], ref) for each, ref in self.traits.items()):
            yield skips("unknown", f"The rules no longer have {self.trait}.")

    def apply(self, state: GurpsState, out: Journal) -> None:
        if not self.traits:
            super().apply(state, out)
        for student in self.group(state):
            if student.id in self.traits and (trait := state.trait(student, self.traits[student.id])):
                earn_restricted(state, student, trait, self.amount, self.reason, out)
        usual = state.rules.milestone
        if self.category == "milestone" and not usual.least <= self.amount <= usual.most:
            span = f"{show_points(usual.least)} to {show_points(usual.most)} {state.rules.currency}"
            out.notice(f"A milestone is usually worth {span}, and this one gives {show_points(self.amount)}")

    def tell(self, words: Wording) -> str:
        amount = words.points(self.amount) + (f" for {self.trait}" if self.trait else "")
        category = "" if self.category == "other" else f" ({self.category})"
        return f"{amount} to {words.all_of(self.characters)}{category}: {self.reason}"


class SessionEnded(sessions.SessionEnded, frozen=True, kw_only=True):
    def routine(self, state: GurpsState, out: Journal) -> None:
        for student in state.present():
            state.game.earn(state, student, state.rules.session_cp, f"Played session {state.session.number}", out)
