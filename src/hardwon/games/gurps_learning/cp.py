"""Character points: general ones for playing, and restricted ones that only one trait can use."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from hardwon.core.action import Choices, TraitAction, describe, name_of
from hardwon.core.actions import awards, session_end
from hardwon.core.fact import Fact
from hardwon.core.fields import Loosely, TraitName
from hardwon.core.journal import Journal
from hardwon.core.points import Points, show_points
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, refusal, skips, unmet
from hardwon.core.session import Session
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording
from hardwon.games.gurps_learning.describing import SkillFacts, saying_what_is_assumed
from hardwon.games.gurps_learning.student import GurpsState, Student, adopt_trait, restricted_pool
from hardwon.games.gurps_learning.traits import granted_only


def earn_restricted(state: GurpsState, student: Student, trait: Trait, amount: Points, why: str, out: Journal) -> None:
    adopt_trait(state, student, trait)
    why = f"{why} ({state.rules.currency} for {trait.name} only)"
    post(student, amount, why, out, restricted_pool(trait.id), trait.id, "earned")


def restricted_share(student: Student, trait: Trait, price: Points) -> Points:
    """Restricted CP pays first."""
    return min(price, student.restricted_for(trait.id))


class Award(SkillFacts, awards.Award):
    """Give CP, the same amount to each: general, or restricted to one trait."""

    example = 'award 5 "Broke the siege" --category milestone'

    category: Annotated[Literal["disadvantage", "milestone", "other"], Loosely] = "other"
    """Whether it is for a disadvantage that cost something, a milestone, or anything else."""
    trait: TraitName | None = None
    """The only trait that the CP can be spent on. It need not be on the sheet yet."""

    @classmethod
    def choices(cls, state: GurpsState) -> Choices:
        return super().choices(state) | TraitAction.choices(state)

    def decide(self, state: GurpsState) -> Fact:
        if self.trait is None:
            if self.kind:
                raise refusal("invalid", "A kind goes with a trait. Name the trait, or leave the kind out.")
            return super().decide(state)
        if self.account:
            raise refusal("invalid", f"{self.account} can't be kept for one trait. Leave out the trait or the account.")
        characters = awards.recipients(state, self.characters, self.table)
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
        if self.trait and state.rules.edition >= 2 and granted_only(state, self.trait):
            useless = f"{self.trait} is never bought, so {state.rules.currency} for it could not be spent"
            yield unmet("forbidden", f"{useless}. It can only be granted.")

    def apply(self, state: GurpsState, out: Journal) -> None:
        if not self.traits:
            super().apply(state, out)
        else:
            self._restrict(state, out)
        usual = state.rules.milestone
        if self.category == "milestone" and not self.account and not usual.least <= self.share <= usual.most:
            span = f"{show_points(usual.least)} to {show_points(usual.most)} {state.rules.currency}"
            out.notice(f"A milestone is usually worth {span}, and this one gives {show_points(self.share)}")

    def _restrict(self, state: GurpsState, out: Journal) -> None:
        with saying_what_is_assumed(state, self.traits.values(), out):
            for student in self.group(state):
                if student.id in self.traits and (trait := state.trait(student, self.traits[student.id])):
                    earn_restricted(state, student, trait, self.share, self.why, out)

    def tell(self, words: Wording) -> str:
        amount = words.points(self.amount, self.account) + (f" for {self.trait}" if self.trait else "")
        category = "" if self.category == "other" else f" ({self.category})"
        return f"{amount} to {words.all_of(self.characters)}{self.each()}{category}: {self.reason}"


class SessionEnded(session_end.SessionEnded, frozen=True, kw_only=True):
    def routine(self, state: GurpsState, session: Session, out: Journal) -> None:
        for student in self.present(state):
            state.game.earn(state, student, state.rules.session_cp, f"Played session {session.number}", out)
