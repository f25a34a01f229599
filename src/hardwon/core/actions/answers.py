"""A player's own part in a session's end: their yeses and their dice, given beforehand."""

from collections.abc import Iterator
from random import Random
from typing import Any, ClassVar

from hardwon.core.action import SESSION, CharacterAction, Choices, Draft, actions_of
from hardwon.core.actions.rolls import is_hidden
from hardwon.core.actions.session_end import EndSession, reopening
from hardwon.core.character import Character
from hardwon.core.die import Die
from hardwon.core.fact import CharacterFact
from hardwon.core.fields import Name, Whole
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.names import fold, listing, pick_all
from hardwon.core.refusal import Problems, Reason, Refused, refusal, refuse_any
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording


def end_action(state: AnyState) -> type[EndSession]:
    action = actions_of(state.game)[EndSession.verb]
    assert issubclass(action, EndSession)
    return action


def given_dice(history: History, character: Character) -> dict[str, int]:
    """The totals that already stand for a seated character: its player's, and those of an end that was struck."""
    session = history.state.session_of(character)
    assert session
    return {**character.dice, **reopening(history, session).dice.get(character.id, {})}


def due_dice(state: AnyState, character: Character, totals: dict[str, int]) -> Iterator[Die]:
    """What the end would take for a seated character. It is lazy: a total added meanwhile can make a die `needed`."""
    ended: Any = state.game.facts[EndSession.verb]
    dice = ended(table=character.table, dice={character.id: totals}).dice_due(state)
    return (die for die in dice if die.character == character.id)


def _knows_a_blind_roll(history: History, character: Character) -> bool:
    """Whether this history, unlike the players', has the effects of a blind roll of this character's."""
    hidden = history.for_players().hidden - history.hidden
    return any(history.timeline.entry(number).fact.inner().about() == character.id for number in hidden)


class Answer(CharacterAction):
    """Give a character's own answers and dice for the session's end. Nothing changes until the GM ends it."""

    verb = "answer"
    label = "Answer for the session's end"
    group = SESSION
    example = "answer Mara --roll"
    positional = ("character",)
    who = "player"
    decided_as_seen = True

    answers: list[Name] | None = None
    """The questions that it answers with yes. They replace those given before."""
    dice: dict[Name, Whole] | None = None
    """Totals rolled at the table, by purpose. A die stands once it is given."""
    roll: bool = False
    """Have Hardwon roll the dice that are due and missing."""

    @classmethod
    def is_useful(cls, state: AnyState) -> bool:
        return any(prompt.style in ("grid", "dice") for prompt in end_action(state).prompts(state))

    @classmethod
    def choices(cls, state: AnyState) -> Choices:
        questions = end_action(state).questions(state)
        return {"answers": questions} if questions else {}

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        state = history.state
        character = state.characters[self.character]
        refuse_any(state.absence(character))
        if self.answers is None and not self.dice and not self.roll:
            raise refusal("invalid", "Give the answers or the dice, or have Hardwon roll.")
        questions = end_action(state).questions(state)
        answers = None if self.answers is None else pick_all(self.answers, questions, "a question")
        dice, unrolled = self._dice(history, character, rng)
        # Which dice the GM gives would tell the players how a blind roll went.
        blind = bool(self.dice or self.roll) and _knows_a_blind_roll(history, character)
        details = {"dice": {character.name: dice} if dice else {}}
        needed = {"dice_needed": {character.name: unrolled} if unrolled else {}}
        return Draft(Answered(character=character.id, answers=answers, dice=dice, blind=blind), None, details | needed)

    def _dice(self, history: History, character: Character, rng: Random | None) -> tuple[dict[str, int], list[str]]:
        """The new totals, and in a preview the purposes that would be rolled."""
        totals = given_dice(history, character)
        given = {fold(purpose): (purpose, total) for purpose, total in (self.dice or {}).items()}
        new, unrolled, due, reasons = {}, [], [], []
        for die in due_dice(history.state, character, totals):
            key, whose = fold(die.purpose), f"{character.name}'s {die.purpose}"
            _, total = given.pop(key, ("", None))
            due.append(die.purpose)
            if key in totals:
                if total is not None:
                    reasons.append(Reason("duplicate", f"{whose} has been rolled already: {totals[key]}."))
            elif total is not None and not die.allows(total):
                reasons.append(Reason("invalid", f"{whose} is rolled with {die}, which can't show {total}."))
            elif total is not None:
                new[die.purpose] = totals[key] = total
            elif self.roll and die.needed and rng:
                new[die.purpose] = totals[key] = die.roll(rng)
            elif self.roll and die.needed:
                unrolled.append(die.purpose)
        offer = f" Due: {listing(due)}." if due else ""
        reasons += [
            Reason("invalid", f"No {name} roll is due for {character.name}.{offer}") for name, _ in given.values()
        ]
        if reasons:
            raise Refused(*reasons)
        return new, unrolled


class Answered(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "answer"
    needs_session: ClassVar[bool] = True
    amendable: ClassVar[bool] = False
    can_be_late: ClassVar[bool] = False
    answers: tuple[str, ...] | None = None
    dice: dict[str, int] = {}
    blind: bool = False

    def check(self, state: AnyState) -> Problems:
        yield from state.absence(state.characters[self.character])

    def apply(self, state: AnyState, out: Journal) -> None:
        character = state.characters[self.character]
        if self.answers is not None:
            character.answers = self.answers
        if not (self.blind and is_hidden(state, character, out)):
            character.dice = {**{fold(purpose): total for purpose, total in self.dice.items()}, **character.dice}

    def is_blind(self) -> bool:
        return self.blind

    def tell(self, words: Wording) -> str:
        questions = end_action(words.state).questions(words.state)
        yeses = [words.quoted(key, questions) for key in self.answers or ()]
        parts = [] if self.answers is None else [f"yes to {listing(yeses or ['nothing'])}"]
        if self.dice and (words.for_gm or not self.blind):
            parts.append(f"rolled {listing(f'{total} for {purpose}' for purpose, total in self.dice.items())}")
        return f"{words.who(self.character)} answers for the session's end{': ' if parts else ''}{'; '.join(parts)}"
