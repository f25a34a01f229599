"""XP comes from succeeding at hard things, and from the bonuses that the crew shares."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import BeforeValidator, WithJsonSchema, model_validator

from hardwon.core import limits
from hardwon.core.action import Choices
from hardwon.core.actions import awards, rolls
from hardwon.core.fact import Fact
from hardwon.core.fields import Amount, Loosely, Name, TraitName, Whole
from hardwon.core.journal import Journal
from hardwon.core.names import fold, listing, look_up
from hardwon.core.points import show_points
from hardwon.core.refusal import refusal
from hardwon.core.traits import Trait
from hardwon.core.wording import Wording
from hardwon.games.void_pirates.rules import Pirate, PirateState
from hardwon.games.void_pirates.threat import threat

OutcomeOrPartial = Annotated[Literal["success", "partial", "failure"], Loosely]
Tn = Annotated[
    Name,
    BeforeValidator(lambda given: str(given).removesuffix(".0") if type(given) in (int, float) else given),
    WithJsonSchema({"type": ["integer", "string"], "examples": [18, "difficult"]}),
]

# A command's words are read before any campaign is open, so they know the game's own difficulties only.
_FIELD_OF_WORD = {
    **dict.fromkeys(("success", "partial", "failure"), "outcome"),
    **dict.fromkeys(("routine", "average", "difficult", "heroic"), "tn"),
}


class Roll(rolls.Roll):
    """Record a roll, with its outcome or its total. Only hard ones earn XP, so only those need recording.

    After the character, give the trait if you like, the TN, and the outcome or the total:
    `roll Rex 18 19`, `roll Rex difficult success`, `roll Rex Melee 22 partial`.
    """

    example = "roll Rex difficult success"
    positional = ("character", "trait", "tn", "outcome")  # type: ignore[assignment]

    trait: TraitName | None = None  # type: ignore[assignment]
    """The skill or attribute, if you want it logged."""
    tn: Tn
    """The difficulty before Threat: a number, or routine, average or difficult."""
    outcome: OutcomeOrPartial | None = None  # type: ignore[assignment]
    """How it went, if you give no total."""
    total: Whole | None = None
    """What was rolled, with its modifiers. Hardwon compares it with the TN plus Threat."""

    @model_validator(mode="after")
    def _outcome_or_total(self) -> Self:
        if (self.outcome is None) == (self.total is None):
            raise ValueError("Give either the outcome (success, partial or failure) or the total")
        return self

    @classmethod
    def from_words(cls, words: Sequence[str]) -> dict[str, Any]:
        """The words may come in any order, except that of two numbers the TN is first."""
        fields = super().from_words(words[:1])
        for word in sorted(words[1:], key=_is_number):
            numbered = "total" if "tn" in fields else "tn"
            field = numbered if _is_number(word) else _FIELD_OF_WORD.get(fold(word), "trait")
            if field in fields:
                forms = "a trait if you like, the TN, then success, partial, failure or the total"
                raise refusal("invalid", f'"{word}" has no place in this roll. Give the character, {forms}.')
            fields[field] = word
        return fields

    @classmethod
    def choices(cls, state: PirateState) -> Choices:
        named = {name: f"{name.capitalize()} ({tn})" for name, tn in state.rules.difficulties.items()}
        return {**super().choices(state), "tn": named}

    @classmethod
    def quick_rolls(cls, state: PirateState) -> list[tuple[str, dict[str, Any]]]:
        rules = state.rules.rolls
        return [
            (f"+{show_points(xp)}", {"tn": rules.hard_tn, "outcome": outcome})
            for outcome, xp in (("success", rules.success_xp), ("partial", rules.partial_xp))
            if xp
        ]

    def decide(self, state: PirateState) -> Fact:
        trait = None if self.trait is None else self.rolled_trait(state)
        tn, added = self._tn(state), threat(state, state.characters[self.character])
        if self.total is None:
            return self.record(state, trait=trait, tn=tn)
        short = tn + added - self.total
        outcome = "success" if short <= 0 else "partial" if short <= state.rules.rolls.partial_within else "failure"
        return self.record(state, trait=trait, tn=tn, threat=added, outcome=outcome)

    def _tn(self, state: PirateState) -> int:
        if self.tn.isdecimal() and 1 <= int(self.tn) <= limits.AMOUNT:
            return int(self.tn)
        if tn := look_up(state.rules.difficulties, self.tn):
            return tn
        named = listing((f"{name} ({tn})" for name, tn in state.rules.difficulties.items()), "or")
        ways = f"Give {named}, or any other, such as a heroic one, as a whole number from 1 to {limits.AMOUNT:,}."
        raise refusal("invalid", f'"{self.tn}" is not a TN. {ways}')

    @classmethod
    def amended(cls, fact: Any, patch: Mapping[str, Any], then: PirateState, now: PirateState) -> dict[str, Any]:
        """A new outcome replaces the total. A total is judged again, unless Threat has moved and the roll has not."""
        fields = super().amended(fact, patch, then, now)
        given = {fold(name) for name, value in patch.items() if value is not None}
        same_threat = threat(then, then.characters[fact.character]) == fact.threat
        if "total" in fields and "outcome" not in given and (same_threat or given & {"character", "tn", "total"}):
            fields.pop("outcome", None)
        elif "total" not in given:
            fields.pop("total", None)
        return fields


def _is_number(word: str) -> bool:
    return word.lstrip("+-").isdecimal()


class Rolled(rolls.Rolled, frozen=True, kw_only=True):
    teaching_outcomes: ClassVar[tuple[str, ...] | None] = ("success", "partial")
    tn: int
    total: int | None = None
    threat: int = 0  # what a total had to beat besides the TN

    def teach(self, state: PirateState, character: Pirate, trait: Trait | None, out: Journal) -> None:
        rules = state.rules.rolls
        if self.tn < rules.hard_tn:
            return
        if xp := rules.success_xp if self.outcome == "success" else rules.partial_xp:
            why = "A hard roll" if self.blind else f"A {self.outcome} at TN {self.tn}"
            state.game.earn(state, character, xp, f"{why} with {trait.name}" if trait else why, out)

    def details(self, state: PirateState) -> dict[str, Any]:
        return {"outcome": self.outcome}

    def result(self) -> str:
        if self.total is None:
            return f"{self.outcome} at TN {self.tn}"
        return f"{self.outcome}, {self.total} against TN {self.tn}{f' + {self.threat} Threat' if self.threat else ''}"


class Bonus(awards.Payout):
    """Share XP evenly among the crew. The shares stay exact."""

    verb = "bonus"
    label = "Share a bonus"
    example = 'bonus 10 "Took the freighter"'

    amount: Amount
    """How much XP to divide."""


class BonusShared(awards.Awarded, frozen=True, kw_only=True):
    verb: ClassVar[str] = "bonus"

    @property
    def is_shared(self) -> bool:
        return True

    def tell(self, words: Wording) -> str:
        bonus = f"A bonus of {words.points(self.amount, self.account)}"
        return f"{bonus} for {words.all_of(self.characters)}{self.each()}: {self.reason}"
