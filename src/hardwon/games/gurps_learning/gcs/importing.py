"""Importing a sheet: as a veteran the first time, and after that to settle what was bought in GCS."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, ClassVar

from pydantic import BeforeValidator, Field

from hardwon.core.action import Action, not_theirs
from hardwon.core.actions.roster import Newcomer, added_for_another
from hardwon.core.character import character_id
from hardwon.core.fact import Fact
from hardwon.core.fields import Name, SignedPoints
from hardwon.core.journal import Journal
from hardwon.core.names import fold, listing
from hardwon.core.points import Points, exact, show_points
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, Reason, Refused, lapses, refusal, unmet
from hardwon.core.wording import Wording
from hardwon.games.gurps_learning.gcs.matching import Matching
from hardwon.games.gurps_learning.gcs.rows import MOST_DEFAULTS, MOST_ROWS, Row, SheetRow
from hardwon.games.gurps_learning.gcs.settling import Line, Settlement, take_as_it_stands
from hardwon.games.gurps_learning.student import GurpsState, Student, counted, points_record_advice

if TYPE_CHECKING:
    from hardwon.core.history import History

MOST_NAMED = 6  # traits in one notice

SkillNames = Annotated[tuple[Name, ...], Field(min_length=1, max_length=MOST_DEFAULTS)]
Match = Annotated[Name | None, BeforeValidator(lambda given: None if given == "" else given)]


def is_blank(student: Student) -> bool:
    """A character that was added as a name, to wait for its sheet."""
    return not (student.imported_at or student.invested)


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
        if len(namesakes := self._namesakes(state)) > 1:
            names = listing((each.name for each in namesakes), "or")
            raise refusal("invalid", f"A sheet called {self.name} could belong to {names}. Name the character.")
        return next(iter(namesakes), None)

    def _namesakes(self, state: GurpsState) -> list[Student]:
        if self.name and (named := state.named(self.name)):
            return [named]
        return [each for each in state.characters.values() if self.name and each.sheet_name == fold(self.name)]

    def decide(self, state: GurpsState) -> Fact:
        student, rows = self.owner(state), tuple(row.stored() for row in self.rows)
        if student is None:
            who = {"character": character_id(state.upcoming), "name": self.character or self.name, "joins": True}
        else:
            who = {"character": student.id, "name": student.name, "player": None}
            self._refuse_a_stranger(Matching(state, student, rows, self.matches))
        return self.record(state, **who, sheet_name=self.name, rows=rows, first=student is None or is_blank(student))

    def _refuse_a_stranger(self, matching: Matching) -> None:
        student = matching.student
        if is_blank(student) or (self.name and fold(self.name) in (fold(student.name), student.sheet_name)):
            return
        if others := self._namesakes(matching.state):
            cause = f"It has the name of {others[0].name}'s sheet"
        elif matching.is_a_stranger():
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

    def denied(self, history: "History", player: str) -> Problems:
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


class SheetImported(Newcomer, frozen=True, kw_only=True):
    """It keeps the rows and no charges, so that a correction works those out again."""

    verb: ClassVar[str] = "import-sheet"
    amendable: ClassVar[bool] = False
    can_be_late: ClassVar[bool] = False
    joins: bool = False
    first: bool = False
    player: str | None = None
    sheet_name: str | None = None
    total_points: Points | None = None
    rows: tuple[Row, ...]
    untrained_weapons: dict[str, tuple[str, ...]] = {}
    matches: dict[str, str | None] = {}

    @property
    def unspent(self) -> Points:
        return 0 if self.total_points is None else exact(self.total_points - sum(row.points for row in self.rows))

    def matching(self, state: GurpsState) -> Matching:
        student = Student(id=self.character, name=self.name) if self.joins else state.characters[self.character]
        return Matching(state, student, self.rows, self.matches)

    def check(self, state: GurpsState) -> Problems:
        if self.joins:
            yield from self.roster_problems(state)
        elif (student := state.characters[self.character]).status == "retired":
            yield from student.retirement()
        elif self.first and student.imported_at:
            yield lapses("duplicate", f"{student.name} already has a first sheet.")
        elif not self.first and is_blank(student):
            yield lapses("requirement", f"{student.name} has no first sheet to compare this one with.")
        elif not (self.first or state.may_spend(student) or student.status == "creation") and self._charges(state):
            yield unmet("wrong-time", "The sheet buys something, and spending is closed until the GM opens it.")
        if self.matches:
            yield from self.matching(state).problems

    def _charges(self, state: GurpsState) -> bool:
        return bool(self.details(state)["charged"])

    def apply(self, state: GurpsState, out: Journal) -> None:
        if self.first:
            self._open(self.matching(state), out)
        else:
            self._settle(self.matching(state), out)

    def _open(self, matching: Matching, out: Journal) -> None:
        state, student = matching.state, matching.student
        if self.joins:
            student.player = self.player
            state.add(student)
        student.status, student.veteran = "active", True
        take_as_it_stands(matching, out)
        self._sign(student, out)
        # CP that was earned while the character waited for its sheet is taken to be in the sheet's total.
        opening = exact(max(0, self.unspent - (student.gcs_total - student.point_total)))
        student.overspent, student.overspent_at = max(0, -self.unspent), out.entry
        post(student, opening, "Unspent on the first GCS sheet", out)
        unspent = f"{show_points(student.balance)} {state.rules.currency}"
        out.notice(f"{student.name} comes from GCS with {counted(student.point_total)} spent and {unspent} to spend")

    def _settle(self, matching: Matching, out: Journal) -> list[Line]:
        student, currency = matching.student, matching.state.rules.currency
        lines = Settlement(matching, out).lines
        if self.sheet_name and fold(self.sheet_name) not in (student.sheet_name, fold(student.name)):
            out.notice(f"{student.name}'s sheet is called {self.sheet_name} in GCS")
        self._sign(student, out)
        if self.unspent >= 0:
            student.overspent_at = 0
        for verb, sign in (("spends", 1), ("takes back", -1)):
            if moved := [line for line in lines if line.paid * sign > 0]:
                amount = f"{show_points(_paid(moved, sign))} {currency}"
                out.notice(f"{student.name} {verb} {amount} in GCS: {_some([line.trait for line in moved])}")
        if student.balance < 0 and _paid(lines, 1):
            out.notice(f"{student.name} has overspent, and can take points back in GCS until the next session starts")
        if entry := student.points_record:
            out.notice(f"{points_record_advice(entry)} of {student.name}'s sheet")
        return lines

    def _sign(self, student: Student, out: Journal) -> None:
        """Keep what the next import and the rolls need to know of this sheet."""
        student.imported_at, student.sheet_total = out.entry, self.total_points
        if self.untrained_weapons or any(row.weapons for row in self.rows):
            student.untrained_weapons = {fold(weapon): skills for weapon, skills in self.untrained_weapons.items()}
        student.sheet_name = fold(self.sheet_name) if self.sheet_name else student.sheet_name

    def details(self, state: GurpsState) -> dict[str, Any]:
        if self.first:
            by_kind = {kind: [row.points for row in self.rows if row.kind == kind] for kind in state.rulebook.kinds}
            statement = [{"kind": kind, "rows": len(it), "points": sum(it)} for kind, it in by_kind.items() if it]
            return {
                "point_total": sum(row.points for row in self.rows),
                "unspent": self.unspent,
                "statement": statement,
            }
        matching = self.matching(state.copy([self.character]))
        suggested = [*matching.suggestions()]
        lines = self._settle(matching, Journal())
        return {
            "charged": _paid(lines, 1),
            "refunded": _paid(lines, -1),
            "gcs_total": matching.student.gcs_total,
            "points_record": matching.student.points_record,
            "statement": [line.shown() for line in lines],
            "suggested_matches": suggested,
        }

    def tell(self, words: Wording) -> str:
        if self.joins:
            return f"{self.name} joins from a GCS sheet" + (f", played by {self.player}" if self.player else "")
        return f"{words.who(self.character)}'s {'first ' if self.first else ''}GCS sheet is imported"


def _paid(lines: Iterable[Line], sign: int) -> Points:
    return exact(sum(max(0, line.paid * sign) for line in lines))


def _some(names: list[str]) -> str:
    shown = names if len(names) <= MOST_NAMED else [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"]
    return listing(shown)
