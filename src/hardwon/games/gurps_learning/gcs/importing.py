"""Asking to import a sheet: whose it is, and whether it may be another character's."""

from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from hardwon.core.action import Action, not_theirs
from hardwon.core.actions.roster import added_for_another
from hardwon.core.character import character_id
from hardwon.core.fact import Fact
from hardwon.core.fields import Name, SignedPoints
from hardwon.core.history import History
from hardwon.core.names import fold, listing
from hardwon.core.refusal import Problems, Reason, Refused, refusal
from hardwon.games.gurps_learning.gcs.imported import is_blank
from hardwon.games.gurps_learning.gcs.matching import Matching
from hardwon.games.gurps_learning.gcs.rows import MOST_DEFAULTS, MOST_ROWS, SheetRow
from hardwon.games.gurps_learning.student import GurpsState, Student

SkillNames = Annotated[tuple[Name, ...], Field(min_length=1, max_length=MOST_DEFAULTS)]
Match = Annotated[Name | None, BeforeValidator(lambda given: None if given == "" else given)]


class ImportSheet(Action):
    """Bring in the rows of a GCS sheet: a new character as a veteran, and a known one to settle its purchases."""

    verb = "import-sheet"
    label = "Upload a GCS sheet"
    reviewed = True
    example = "import aldo.gcs"
    who = "player"
    may_wait = True
    names_player = True

    character: Name | None = None
    """Whose sheet it is, if not the one named on it."""
    name: Name | None = None
    """The name on the sheet."""
    player: Name | None = None
    """Who plays a new character."""
    total_points: SignedPoints | None = None
    """The sheet's total, spent and unspent."""
    rows: Annotated[list[SheetRow], Field(min_length=1, max_length=MOST_ROWS)]
    """Every attribute, skill, spell, advantage and disadvantage on it."""
    untrained_weapons: Annotated[dict[Name, SkillNames], Field(max_length=MOST_ROWS)] = {}
    """The weapons that no row is trained in, each with the names of its skills, best first."""
    matches: Annotated[dict[Name, Match], Field(max_length=100)] = {}
    """Rows' names, each with the trait that the ledger has under another name, or with nothing if the row is new."""
    renamed: bool = False
    """It is this character's own sheet under a new name, and not a copy made for another."""

    def owner(self, state: GurpsState) -> Student | None:
        """The character whose sheet it is, or None for a new one."""
        if self.character:
            return state.named(self.character)
        if not self.name:
            raise refusal("invalid", "The sheet has no name on it. Give it one in GCS, or name the character.")
        if len(named := self._characters_of_that_name(state)) > 1:
            names = listing((each.name for each in named), "or")
            raise refusal("invalid", f"A sheet called {self.name} could belong to {names}. Name the character.")
        return next(iter(named), None)

    def _characters_of_that_name(self, state: GurpsState) -> list[Student]:
        if self.name and (named := state.named(self.name)):
            return [named]
        return [each for each in state.characters.values() if self.name and each.sheet_name == fold(self.name)]

    def decide(self, state: GurpsState) -> Fact:
        student, rows = self.owner(state), tuple(row.stored() for row in self.rows)
        if student is None:
            who = {"character": character_id(state.upcoming), "name": self.character or self.name, "joins": True}
        else:
            who = {"character": student.id, "name": student.name, "player": None}
            self._refuse_another_characters(Matching(state, student, rows, self.matches))
        return self.record(state, **who, sheet_name=self.name, rows=rows, first=student is None or is_blank(student))

    def _refuse_another_characters(self, matching: Matching) -> None:
        student = matching.student
        if is_blank(student) or (self.name and fold(self.name) in (fold(student.name), student.sheet_name)):
            return
        if others := self._characters_of_that_name(matching.state):
            cause = f"It has the name of {others[0].name}'s sheet"
        elif matching.is_another_characters():
            cause = f"It {f'is called {self.name}' if self.name else 'has no name'}, and most of its rows differ"
        else:
            self._ask_about_a_new_name(matching.state, student)
            return
        advice = f"Import it under its own name or, if it is {student.name}'s, call it {student.name} in GCS."
        raise refusal("invalid", f"This looks like another character's sheet, not {student.name}'s. {cause}. {advice}")

    def _ask_about_a_new_name(self, state: GurpsState, student: Student) -> None:
        """A copy of a sheet keeps its rows' ids, so nothing in the file tells it from the original renamed."""
        if self.renamed or not (self.name and student.sheet_name) or state.rules.edition < 2:
            return
        name = fold(self.name)
        if not any(name in old or old in name for old in (student.sheet_name, fold(student.name))):
            doubt = f"This sheet is called {self.name}, and may be a copy of {student.name}'s for another character"
            ways = f"If so, import it under its own name. If it is {student.name}'s own, tick Renamed."
            raise Refused(Reason("invalid", f"{doubt}. {ways}", "renamed"))

    def denied(self, history: History, player: str) -> Problems:
        if student := self.owner(history.state):
            yield from not_theirs(history.state, student.id, player)
        else:
            yield from added_for_another(self.player, player)

    def judged(self, state: GurpsState) -> bool:
        return (student := self.owner(state)) is None or is_blank(student)

    @classmethod
    def recall(cls, fact: Any, state: GurpsState) -> dict[str, Any]:
        if fact.joins and state.named(fact.name):
            raise refusal("duplicate", f"There is already a character called {fact.name}.")
        character = fact.name if fact.joins else fact.character
        return {**super().recall(fact, state), "character": character, "name": fact.sheet_name, "renamed": True}
