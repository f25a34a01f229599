"""A character as a card on the party screen, and as the head of its own window."""

from dataclasses import dataclass

from hardwon.core.character import Character
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import FindingView, Sheet
from hardwon.ledger.views import log, log_search, sheets
from hardwon.ledger.views.screens import request_notes
from hardwon.ledger.views.screens.quick_actions import QuickActions, quick_actions
from hardwon.ledger.views.screens.request_notes import RequestNote


@dataclass(frozen=True)
class Card:
    sheet: Sheet
    has_points: bool  # false in a game where characters grow by their marks alone
    is_mine: bool  # this person acts for it, and it has not retired
    session: int | None  # the open one that it sits at
    quick: QuickActions | None

    @property
    def id(self) -> str:
        return self.sheet.id

    @property
    def name(self) -> str:
        return self.sheet.name


@dataclass(frozen=True)
class CharacterWindow:
    card: Card
    is_played: bool  # this person may act for it, even once it has retired
    sheet_file: str | None  # the suffix of a character builder's file
    kinds: list[str]
    trains: bool
    requests: list[RequestNote]
    findings: list[FindingView]


def card(state: AnyState, character: Character, person: Person) -> Card:
    sheet, session = sheets.sheet(state, character, person), state.session_of(character)
    return Card(
        sheet=sheet,
        has_points=bool(state.game.has_points(state.rules) or sheet.balance or sheet.earned),
        is_mine=person.plays(state, character) and character.status != "retired",
        session=session.number if session else None,
        quick=quick_actions(state, character, person),
    )


def window(access: Access, name: str) -> CharacterWindow:
    with access.reading() as history:
        state, person = history.state, access.person
        character = state.find(name)
        findings = (finding for finding in history.findings() if finding.character == character.id)
        return CharacterWindow(
            card=card(state, character, person),
            is_played=person.plays(state, character),
            sheet_file=state.game.sheet_file.suffix if state.game.sheet_file else None,
            kinds=list(state.rulebook.kinds),
            trains=state.game.training is not None,
            requests=request_notes.about(history, person, character.id),
            findings=log.findings(state, findings, person),
        )


def log_page(access: Access, name: str, start: int | None) -> log_search.LogPage:
    """The character's part of the log, from entry `start` backward."""
    with access.reading() as history:
        return log_search.page(history, access.person, log_search.Filters(character=name), start)
