"""An imported sheet: a veteran the first time, and after that what was bought in GCS, settled."""

from collections.abc import Iterable
from typing import Any, ClassVar

from hardwon.core.actions.roster import Newcomer
from hardwon.core.journal import Journal
from hardwon.core.names import fold, listing
from hardwon.core.points import Points, exact, show_points
from hardwon.core.posting import post
from hardwon.core.refusal import Problems, lapses, unmet
from hardwon.core.wording import Wording
from hardwon.games.gurps_learning.gcs.matching import Matching
from hardwon.games.gurps_learning.gcs.rows import Row
from hardwon.games.gurps_learning.gcs.settling import Reconciliation, StatementLine, take_as_it_stands
from hardwon.games.gurps_learning.student import GurpsState, Student
from hardwon.games.gurps_learning.wording import counted, points_record_advice

MOST_NAMED = 6  # traits in one notice


def is_blank(student: Student) -> bool:
    """A character that was added as a name, to wait for its sheet."""
    return not (student.imported_at or student.invested)


class SheetImported(Newcomer, frozen=True, kw_only=True):
    """The entry keeps the rows and no charges, so that a correction works those out again."""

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
        self._remember_sheet(student, out)
        # CP that was earned while the character waited for its sheet is taken to be in the sheet's total.
        opening = exact(max(0, self.unspent - (student.gcs_total - student.point_total)))
        student.overspent, student.overspent_at = max(0, -self.unspent), out.entry
        post(student, opening, "Unspent on the first GCS sheet", out)
        unspent = f"{show_points(student.balance)} {state.rules.currency}"
        out.notice(f"{student.name} comes from GCS with {counted(student.point_total)} spent and {unspent} to spend")

    def _settle(self, matching: Matching, out: Journal) -> list[StatementLine]:
        student, currency = matching.student, matching.state.rules.currency
        lines = Reconciliation(matching, out).lines
        if self.sheet_name and fold(self.sheet_name) not in (student.sheet_name, fold(student.name)):
            out.notice(f"{student.name}'s sheet is called {self.sheet_name} in GCS")
        self._remember_sheet(student, out)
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

    def _remember_sheet(self, student: Student, out: Journal) -> None:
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


def _paid(lines: Iterable[StatementLine], sign: int) -> Points:
    return exact(sum(max(0, line.paid * sign) for line in lines))


def _some(names: list[str]) -> str:
    shown = names if len(names) <= MOST_NAMED else [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} more"]
    return listing(shown)
