"""Settling a sheet against the ledger, row by row: gains are charged, and what doesn't add up is reported."""

from collections.abc import Iterator
from typing import Any

from msgspec import Struct

from hardwon.core.journal import Finding, Journal
from hardwon.core.points import Points, show_points
from hardwon.core.posting import post
from hardwon.core.traits import Trait
from hardwon.games.gurps_learning import cp
from hardwon.games.gurps_learning.features import FEATURES, Disadvantage
from hardwon.games.gurps_learning.gcs import holding
from hardwon.games.gurps_learning.gcs.matching import Matching
from hardwon.games.gurps_learning.gcs.naming import Naming
from hardwon.games.gurps_learning.gcs.rows import Row
from hardwon.games.gurps_learning.student import Mismatch, Paid, RowLink, Student, restricted_pool
from hardwon.games.gurps_learning.traits import Attribute, granted_only
from hardwon.games.gurps_learning.wording import counted, signed


class StatementLine(Struct, gc=False):
    """One change on a statement. `before` is the ledger's points and `after` the sheet's, or None if it lacks them."""

    trait: str
    before: Points | None
    after: Points | None
    results: list[str] = []
    restricted: Points = 0
    general: Points = 0

    @property
    def paid(self) -> Points:
        return self.restricted + self.general

    def shown(self) -> dict[str, Any]:
        figures = {"trait": self.trait, "before": self.before, "after": self.after, "result": "; ".join(self.results)}
        return {**figures, "restricted": self.restricted or None, "general": self.general or None}


def take_as_it_stands(matching: Matching, out: Journal) -> None:
    """A first import. Nothing is charged."""
    state, student, pairs = matching.state, matching.student, Naming(matching, out).pairs
    for row, trait in pairs:
        holding.take_row(state, student, row, trait, row.points)
        if row.points > 0:
            student.refundable[trait.id] = Paid(opening=row.points)
        out.note(student, trait.id, f"Came from GCS with {counted(row.points)}")
    student.row_links = _row_links(pairs)
    holding.finish(state, student, pairs)


def _row_links(pairs: holding.Pairs) -> dict[str, RowLink]:
    return {trait.id: RowLink(row.id, row.name, row.points) for row, trait in pairs}


class Reconciliation:
    """A later import. Making one changes the character, and leaves the statement in `lines`."""

    def __init__(self, matching: Matching, out: Journal) -> None:
        self.state, self.student, self.out = matching.state, matching.student, out
        self.student.mismatches = {}
        naming = Naming(matching, out)
        self.remarks = naming.remarks
        lines = [self._settle(trait, row) for row, trait in naming.pairs]
        lines += [self._settle(trait, None) for trait in matching.unpaired.values()]
        lines += [self._ask(trait, matching.rows[place]) for place, trait in matching.respelt.items()]
        self.lines = [line for line in lines if line.results]
        asked = {trait.id: self.student.row_links[trait.id] for trait in matching.respelt.values()}
        gone = {trait: RowLink(None, link.name, 0) for trait, link in self.student.row_links.items()}
        self.student.row_links = gone | asked | _row_links(naming.pairs)
        holding.finish(self.state, self.student, naming.pairs)

    def _ask(self, trait: Trait, row: Row) -> StatementLine:
        self.student.mismatches[trait.id] = Mismatch(trait.name, row.name, None, respelt=True)
        question = f"not settled until you say whether {row.name} is the same"
        return StatementLine(trait.name, self.student.points(trait.id), row.points, [question])

    def _settle(self, trait: Trait, row: Row | None) -> StatementLine:
        student, link = self.student, self.student.row_links.get(trait.id)
        in_ledger, on_sheet, last_time = student.points(trait.id), row.points if row else 0, link.points if link else 0
        owned = trait.id in student.levels
        line = StatementLine(trait.name, in_ledger if owned else None, on_sheet if row else None)
        if trait.id in self.remarks:
            line.results.append(self.remarks[trait.id])

        magery = row and trait.kind in FEATURES and any(granted_only(self.state, it.name) for it in (row, trait))
        for_sale = not magery if row else trait.kind == Disadvantage.name and last_time < 0
        points = in_ledger
        if on_sheet > in_ledger and for_sale:
            points += self._charge(trait, on_sheet - in_ledger, line)
            if row and link and on_sheet == last_time:
                line.results.append("the GM had taken these points away")
        elif on_sheet < in_ledger:
            points -= self._refund(trait, min(in_ledger, last_time) - on_sheet, line)
        elif on_sheet == in_ledger != last_time:
            line.results.append("already in the ledger")

        # Magery is not taken over even at 0 points.
        agrees = points == on_sheet and not (magery and not owned)
        if row is None:
            self._without_row(trait, points)
        elif agrees or owned or points:
            holding.take_row(self.state, student, row, trait, points)
        if not agrees:
            student.mismatches[trait.id] = Mismatch(trait.name, row.name if row else trait.name, line.after)
            line.results.append("doesn't match")
        return line

    def _without_row(self, trait: Trait, points: Points) -> None:
        """A trait whose row has left the sheet is dropped once it has no points left. An attribute stays."""
        if not points and trait.id in self.student.row_links and trait.kind != Attribute.name:
            holding.drop_row(self.state, self.student, trait)
        elif points != self.student.points(trait.id):
            holding.take_row(self.state, self.student, Row(kind=trait.kind, name=trait.name), trait, points)

    def _charge(self, trait: Trait, price: Points, line: StatementLine) -> Points:
        student = self.student
        line.restricted = cp.restricted_share(student, trait, price)
        line.general = price - line.restricted
        bought = "bought off" if (line.before or 0) < 0 and trait.kind != Attribute.name else "bought"
        line.results.append(bought)
        why = f"{bought.capitalize()} {trait.name} in GCS: {_span(line)}"
        self.state.game.pay(self.state, student, trait, price, why, self.out)
        paid = student.refundable.get(trait.id, Paid())
        student.refundable[trait.id] = Paid(
            paid.general + line.general, paid.restricted + line.restricted, paid.opening
        )
        return price

    def _refund(self, trait: Trait, wanted: Points, line: StatementLine) -> Points:
        """The last CP paid comes back first. Points that an overspent first sheet never had are not paid out."""
        student, paid = self.student, self.student.refundable.get(trait.id, Paid())
        general = min(paid.general, max(0, wanted))
        restricted = min(paid.restricted, max(0, wanted) - general)
        opening = min(paid.opening, max(0, wanted) - general - restricted)
        if not (taken_back := general + restricted + opening):
            return 0
        student.refundable[trait.id] = Paid(
            paid.general - general, paid.restricted - restricted, paid.opening - opening
        )
        never_had = min(opening, student.overspent)
        student.overspent -= never_had
        line.restricted, line.general = -restricted, never_had - opening - general
        line.results.append("taken back, toward the first sheet's overspend" if never_had else "refunded")
        why = f"Took back {counted(taken_back)} of {trait.name} in GCS"
        if restricted:
            post(student, restricted, why, self.out, restricted_pool(trait.id), trait.id, "spent")
        if general:
            post(student, general, why, self.out, subject=trait.id, total="spent")
        if opening:
            post(student, opening - never_had, why, self.out, subject=trait.id)
        return taken_back


def _span(line: StatementLine) -> str:
    return f"{show_points(line.before or 0)} to {show_points(line.after or 0)} points"


def mismatches(student: Student) -> Iterator[Finding]:
    """Where the latest sheet and the ledger differ: what to change in GCS, and how the GM can agree instead."""
    if student.overspent and student.overspent_at:
        spent = f"{student.name}'s first sheet spent {counted(student.overspent)} more than its total"
        allowed = f"if the GM allows them, add an entry of {signed(student.overspent)} to its Points Record"
        advice = f"Take them back in GCS before the next session starts or, {allowed}."
        yield Finding("mismatch", student.overspent_at, student.id, f"{spent}, so the balance began at 0. {advice}")
    for trait, (name, row, on_sheet, respelt) in student.mismatches.items():
        here, whose = counted(student.points(trait)), f"{student.name}'s {name}"
        whose += "" if name.startswith(row) else f' ("{row}" in GCS)'
        if respelt:
            question = f'Is "{row}" on the sheet the same as {student.name}\'s {name} ({here})?'
            message = f"{question} Nothing is charged until the sheet is imported again with the answer."
        elif on_sheet is None:
            advice = "Add it in GCS or match it to a row, or the GM can remove it."
            message = f"{whose} ({here}) is missing from the sheet. {advice}"
        elif trait not in student.levels:
            why = "only the GM gives it" if on_sheet >= 0 else "a new disadvantage earns no CP"
            alone = f"{whose} ({counted(on_sheet)}) is on the sheet alone, and {why}"
            message = f"{alone}. Delete it in GCS, or the GM can grant it."
        else:
            differs = f"{whose} has {counted(on_sheet)} on the sheet and {here} in the ledger"
            message = f"{differs}. Set it to {here} in GCS, or the GM can grant it at {counted(on_sheet)}."
        yield Finding("mismatch", student.imported_at, student.id, message, name)
