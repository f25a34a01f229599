"""A player's own part in a session's end: what their phone asks for, and what it tells them afterwards."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from hardwon.core.actions.answers import Answer, due_dice, end_action, given_dice
from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.core.names import fold
from hardwon.core.refusal import refusal
from hardwon.ledger.access import Access, Person
from hardwon.ledger.clock import from_now
from hardwon.ledger.results import Option, Result
from hardwon.ledger.views import options, recap
from hardwon.ledger.views.forms.steps import Remedy, remedies
from hardwon.ledger.views.recap import CharacterRecap

FRESH = timedelta(hours=12)


class DueDie(Result):
    character: str
    purpose: str
    dice: str
    """As "2d6"."""
    lowest: int
    highest: int

    def total(self, typed: str) -> int:
        """What someone typed as this die's total, or a refusal."""
        if typed.isascii() and typed.isdigit() and len(typed) < 10 and self.lowest <= int(typed) <= self.highest:
            return int(typed)
        raise refusal("invalid", f"{self.dice} shows {self.lowest} to {self.highest}.")


class OwnPart(Result):
    """What one character can give to its session's end beforehand, with `answer`."""

    id: str
    character: str
    session: int
    questions: dict[str, str]
    """By key."""
    answers: list[str] | None
    """The keys that it has answered with yes. Null until it has answered."""
    dice: dict[str, int]
    """The totals that stand, by purpose."""
    due: list[DueDie]
    """The dice that are missing. A total may make another one due."""

    @property
    def is_done(self) -> bool:
        return not self.due and (self.answers is not None or not self.questions)


@dataclass(frozen=True)
class OwnResult:
    session: int
    end: int  # the entry, which has the whole recap
    is_fresh: bool  # later it is folded away, so that the sheet comes first
    brought: CharacterRecap
    notes: list[tuple[str, str]]  # what else the end did to its sheet: each a trait's name, and what happened
    within_reach: list[Option]  # next steps before new traits, and then the dearest, which are likeliest to be news
    remedies: list[Remedy]  # which would bring more within reach


def own_parts(history: History, person: Person, own: Iterable[Character], asked: Container[int]) -> list[OwnPart]:
    """For each character in a session that is `asked`, by its start. Its own GM answers on the form that ends it."""
    state = history.state
    return [
        part_of(history, character)
        for character in own
        if (session := state.session_of(character)) and session.start in asked and Answer.is_useful(state)
        if not (person.gm and person.is_called(session.gm))
    ]


def part_of(history: History, character: Character) -> OwnPart:
    """Of a character that is seated."""
    state, totals = history.state, given_dice(history, character)
    dice = [die for die in due_dice(state, character, totals) if die.needed]
    return OwnPart(
        id=character.id,
        character=character.name,
        session=character.last_session,
        questions=end_action(state).questions(state),
        answers=None if character.answers is None else list(character.answers),
        dice={die.purpose: totals[fold(die.purpose)] for die in dice if fold(die.purpose) in totals},
        due=[DueDie(**die.asked_of(character.name)) for die in dice if fold(die.purpose) not in totals],
    )


def own_result(access: Access, character_id: str) -> OwnResult | None:
    """What its latest session brought a character. None while it is in session, and before its first."""
    with access.reading() as history:
        state = history.state
        character = state.characters[character_id]
        if state.in_session(character) or not character.last_session or character.status == "retired":
            return None
        session = state.session_numbered(character.last_session)
        if session.end is None:
            return None
        offered = sorted(
            options.options(state, character),
            key=lambda option: (fold(option.trait) not in character.levels, -option.price),
        )
        nearly = (option for option in offered if all(reason.remedy for reason in option.reasons))
        return OwnResult(
            session=session.number,
            end=session.end,
            is_fresh=history.timeline.entry(session.end).at > from_now(-FRESH),
            brought=next(each for each in recap.recap(history, session.end).characters if each.id == character.id),
            notes=list(_notes(history, character, session.end)),
            within_reach=[option for option in offered if not option.reasons],
            remedies=remedies(access, (reason for option in nearly for reason in option.reasons), character.id),
        )


def _notes(history: History, character: Character, end: int) -> Iterator[tuple[str, str]]:
    for line in history.journal_between(end, end).lines:
        is_note = line.entry == end and line.character == character.id and not (line.amount or line.mark)
        if is_note and (trait := history.state.trait(character, line.subject or "")):
            yield trait.name, line.text
