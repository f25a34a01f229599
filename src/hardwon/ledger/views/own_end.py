"""A player's own part in a session's end: what their phone asks for, and what it tells them afterwards."""

from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from hardwon.core.actions.answers import Answer, due_dice, end_action, given_dice
from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.core.names import fold
from hardwon.core.session import Session
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import Option
from hardwon.ledger.views import options, recap
from hardwon.ledger.views.forms.steps import Remedy, remedies
from hardwon.ledger.views.recap import CharacterRecap
from hardwon.ledger.views.session_list import Named


class OwnDie(NamedTuple):
    purpose: str
    dice: str  # as "2d6"
    lowest: int
    highest: int
    total: int | None  # once it is given


@dataclass(frozen=True)
class OwnPart:
    character: Named
    session: int
    questions: dict[str, str]
    yeses: tuple[str, ...] | None  # None until it has answered
    due: list[OwnDie]
    rolled: list[OwnDie]

    @property
    def is_done(self) -> bool:
        return not self.due and (self.yeses is not None or not self.questions)


@dataclass(frozen=True)
class OwnResult:
    session: int
    end: int  # the entry, which has the whole recap
    brought: CharacterRecap
    notes: list[tuple[str, str]]  # what else the end did to its sheet: each a trait's name, and what happened
    within_reach: list[Option]  # next steps before new traits, and then the dearest, which are likeliest to be news
    remedies: list[Remedy]  # which would bring more within reach


def own_parts(history: History, person: Person, own: Iterable[Character], asked: Container[int]) -> list[OwnPart]:
    """For each character in a session that is `asked`, by its start. Its own GM answers on the form that ends it."""
    state = history.state
    return [
        part_of(history, character, session)
        for character in own
        if (session := state.session_of(character)) and session.start in asked and Answer.is_useful(state)
        if not (person.gm and person.is_called(session.gm))
    ]


def part_of(history: History, character: Character, session: Session) -> OwnPart:
    state, totals = history.state, given_dice(history, character)
    dice = [
        OwnDie(die.purpose, str(die), die.number, die.number * die.sides, totals.get(fold(die.purpose)))
        for die in due_dice(state, character, totals)
        if die.needed
    ]
    return OwnPart(
        character=Named(character.id, character.name),
        session=session.number,
        questions=end_action(state).questions(state),
        yeses=character.answers,
        due=[die for die in dice if die.total is None],
        rolled=[die for die in dice if die.total is not None],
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
