"""A sheet's own totals, checked against its rows. They are never imported."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby, pairwise
from typing import NamedTuple

from hardwon.core.names import fold
from hardwon.core.points import Points, show_points
from hardwon.formats.spreadsheets.amounts import Amounts
from hardwon.formats.spreadsheets.cells import Row
from hardwon.formats.spreadsheets.hints import AMOUNTS
from hardwon.formats.spreadsheets.labels import TotalLabel
from hardwon.formats.spreadsheets.layout import Column
from hardwon.formats.spreadsheets.moves import Log, Move

_ROUNDING = 0.0051  # a sheet shows a third as 0.33


class TotalRow(NamedTuple):
    row: Row
    label: TotalLabel
    moves_above: int


class Sums:
    """What some moves come to, for one character or all (None), in one column or all (None)."""

    def __init__(self, moves: Iterable[Move] = ()) -> None:
        self._sums: dict[tuple[str | None, int | None, bool], Points] = defaultdict(int)
        self.add(moves)

    def add(self, moves: Iterable[Move]) -> None:
        for move in moves:
            for who in (fold(move.character), None):
                for column in (move.column.index, None):
                    self._sums[who, column, move.amount > 0] += move.amount

    def of(self, who: str | None, column: int | None = None) -> dict[str, Points]:
        key = fold(who) if who else None
        gained, spent = (self._sums.get((key, column, sign), 0) for sign in (True, False))
        return {"amount": gained + spent, "awarded": gained, "spent": -spent}


def check_rows(log: Log, totals: list[TotalRow], amounts: Amounts) -> Iterator[tuple[int, str]]:
    """A total may be of the rows since the last one, of all above it, of those below it, or of the whole sheet."""
    ends = sorted({0, len(log.moves), *(total.moves_above for total in totals)})
    blocks = [Sums(), *(Sums(log.moves[start:end]) for start, end in pairwise(ends)), Sums()]
    places = {end: place for place, end in enumerate(ends)}
    whole, above, counted = Sums(log.moves), Sums(), 0
    for row, label, end in totals:
        above.add(log.moves[counted:end])
        counted = end
        spans = [above, blocks[places[end]], whole, blocks[places[end] + 1]]
        if not end:
            spans = spans[2:]
        for column in log.layout.having(*AMOUNTS):
            if (stated := amounts.peek(row.at(column.index))) is not None:
                fair = [figure for sums in spans for figure in _figures(sums, label, column)]
                signless = "spent" in (column.role, label.of)
                if not any(_agree(stated, each) or (signless and _agree(-stated, each)) for each in fair):
                    remark = f"is given as a total, but its rows come to {show_points(fair[0])}"
                    yield row.number, log.about(row, column, remark)


def _figures(sums: Sums, label: TotalLabel, column: Column) -> list[Points]:
    own = sums.of(label.rest, column.index)
    figure = -own["amount"] if column.role == "spent" else own[label.of]
    if label.is_balance or label.of != "amount":  # such a figure may stand under any column
        return [sums.of(label.rest or column.whose)[label.of], figure]
    return [figure]


def check_column(log: Log, column: Column, amounts: Amounts) -> str | None:
    """A column of totals may run on or be of each row alone, for a character or for all. One way must always fit."""
    misses: dict[tuple[bool, bool, str], list[tuple[Row, Points]]] = defaultdict(list)
    so_far, may_be_own = Sums(), bool(column.whose) or not any(each.whose for each in log.layout.having(*AMOUNTS))
    for row, moves in ((row, list(moves)) for row, moves in groupby(log.moves, key=lambda move: move.row)):
        so_far.add(moves)
        if (stated := amounts.peek(row.at(column.index))) is None:
            continue
        for runs_on, sums in ((True, so_far), (False, Sums(moves))):
            for is_own in (True, False) if may_be_own else (False,):
                for kind, figure in sums.of(column.whose or moves[0].character if is_own else None).items():
                    misses[runs_on, is_own, kind] += [] if _agree(stated, figure) else [(row, figure)]
    # One slip spoils a running total from there on, so the way that holds out longest is the one meant.
    if misses and all(misses.values()):
        start = log.moves[0].row.number
        row, figure = max((missed[0] for missed in misses.values()), key=lambda miss: abs(miss[0].number - start))
        return log.about(row, column, f"is given as a total, but the rows come to {show_points(figure)} there")
    return None


def _agree(stated: Points, figure: Points) -> bool:
    return stated == figure or -_ROUNDING < stated - figure < _ROUNDING
