"""What happens while a session runs: rolls, and the meters that last one session."""

from typing import Annotated, Any, ClassVar, Literal

from hardwon.core.action import SESSION, CharacterAction, Choices, TraitAction
from hardwon.core.character import Character
from hardwon.core.fact import CharacterFact, Fact, no_such_trait
from hardwon.core.fields import Loosely, Name, Whole
from hardwon.core.journal import Journal
from hardwon.core.names import pick
from hardwon.core.refusal import Problems, lapses, refusal
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait, TraitRef
from hardwon.core.wording import Wording

Outcome = Annotated[Literal["success", "failure"], Loosely]


class Roll(TraitAction):
    """Record a roll made at the table."""

    verb = "roll"
    label = "Record a roll"
    group = SESSION
    example = "roll Mara Piloting failure"
    positional = ("character", "trait", "outcome")
    who = "player"

    outcome: Outcome
    """How it went."""
    practice: bool = False
    """Nothing was at stake: it is logged and has no effect."""
    blind: bool = False
    """Keep the outcome from the players, and its effects too until the session ends."""

    @classmethod
    def choices(cls, state: AnyState) -> Choices:
        return {"kind": {name: name.capitalize() for name, kind in state.rulebook.kinds.items() if kind.rolled}}

    @classmethod
    def is_useful(cls, state: AnyState) -> bool:
        return state.game.rolls_teach(state.rules)

    @classmethod
    def quick_rolls(cls, state: AnyState) -> list[tuple[str, dict[str, Any]]]:
        """Rolls that need nothing but the character: each what it earns, and its fields."""
        return []

    def rolled_trait(self, state: AnyState) -> TraitRef:
        trait = self.find_trait(state)
        if not state.kind(trait).rolled:
            raise refusal("invalid", f"{trait.name} is not rolled: it is of the kind {trait.kind}.")
        return state.ref(state.kind(trait).shared(trait))

    def decide(self, state: AnyState) -> Fact:
        return self.record(state, trait=self.rolled_trait(state))


def is_hidden(state: AnyState, character: Character, out: Journal) -> bool:
    """Note a blind entry in the character's session, and say whether this is the players' replay, which skips it."""
    session = state.session_of(character)
    assert session
    state.update_session(session, blind=(*session.blind, out.entry))
    return out.entry in out.hidden


class Rolled(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "roll"
    needs_session: ClassVar[bool] = True
    teaching_outcomes: ClassVar[tuple[str, ...] | None] = ()  # those that `teach` is asked about. None for all
    trait: TraitRef | None = None  # None only in a game that lets a roll go unnamed
    outcome: str
    practice: bool = False
    blind: bool = False

    def check(self, state: AnyState) -> Problems:
        character, ref = state.characters[self.character], self.trait
        absence = state.absence(character) if character.table is None else ()
        # A log is mostly rolls of listed traits, so this looks there first, and is no generator.
        if (type(ref) is str and ref in state.rulebook.listed) or ref is None or state.trait(character, ref):
            return absence
        return (*absence, no_such_trait(ref))

    def apply(self, state: AnyState, out: Journal) -> None:
        character = state.characters[self.character]
        if type(self.trait) is Trait:
            self.bring_in(state, self.trait, out)
        if not self.practice:
            character.resting = False
            if self.blind and is_hidden(state, character, out):
                return
            if self.teaching_outcomes is None or self.outcome in self.teaching_outcomes:
                self.teach(state, character, self.trait and state.trait(character, self.trait), out)

    def bring_in(self, state: AnyState, trait: Trait, out: Journal) -> None:
        """The roll names a trait that no list has."""
        state.meet(trait)

    def teach(self, state: AnyState, character: Any, trait: Any, out: Journal) -> None:
        """What a roll with something at stake gives in this game."""

    def is_blind(self) -> bool:
        return self.blind

    def result(self) -> str:
        return self.outcome

    def tell(self, words: Wording) -> str:
        trait = "" if self.trait is None else f" {words.trait(self.trait)}"
        if self.blind and not words.for_gm:
            return f"{words.who(self.character)} rolls{trait} blind"
        return f"{words.who(self.character)} rolls{trait}: {self.result()}{' (practice)' if self.practice else ''}"


class Adjust(CharacterAction):
    """Move a meter that lasts one session. It never goes below 0."""

    verb = "adjust"
    label = "Adjust a meter"
    group = SESSION
    example = "adjust Mara momentum -1"
    positional = ("character", "meter", "by")
    who = "player"

    meter: Name
    """Which meter."""
    by: Whole
    """How far: above 0 to gain, below 0 to spend."""

    @classmethod
    def is_useful(cls, state: AnyState) -> bool:
        return bool(state.game.meters(state.rules))

    @classmethod
    def choices(cls, state: AnyState) -> Choices:
        return {"meter": {meter: state.game.label(meter) for meter in state.game.meters(state.rules)}}

    def decide(self, state: AnyState) -> Fact:
        return self.record(state, meter=pick(self.meter, state.game.meters(state.rules), "a meter of this game"))


class Adjusted(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "adjust"
    needs_session: ClassVar[bool] = True
    meter: str
    by: int

    def check(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        yield from state.absence(character)
        if state.is_present(character.id) and self.meter not in character.meters:
            yield lapses("wrong-time", f"{character.name} has no {self.meter} in this session.")

    def apply(self, state: AnyState, out: Journal) -> None:
        meters = state.characters[self.character].meters
        if meters[self.meter] + self.by < 0:
            state.note(out.entry, meters[self.meter])
        meters[self.meter] = max(0, meters[self.meter] + self.by)

    def tell(self, words: Wording) -> str:
        meter = words.state.game.label(self.meter)
        if words.note == 0:
            return f"{words.who(self.character)} has no {meter} to spend"
        return (
            f"{words.who(self.character)} {'gains' if self.by >= 0 else 'spends'} {words.note or abs(self.by)} {meter}"
        )
