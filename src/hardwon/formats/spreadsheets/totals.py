"""A table's own totals. They are never imported, but checked against its postings."""

import re
from bisect import bisect
from itertools import pairwise, product

from hardwon.core.names import fold
from hardwon.core.points import Points, show_points
from hardwon.formats.spreadsheets import words
from hardwon.formats.spreadsheets.cells import Row, quoted
from hardwon.formats.spreadsheets.hints import AMOUNTS, Answer, answer, as_character
from hardwon.formats.spreadsheets.table import Column, Posting, Table

_END = 10**9
_ROUNDING = 0.0051  # a sheet shows a third as 0.33
_SO_FAR = ({"so", "far"}, {"to", "date"}, {"to", "spend"}, {"all", "sessions"})
_STATISTIC = words.STATISTICS | words.FILLERS | words.STANDINGS | {"at", "sessions"}  # "Next level at"
_STANDING = words.STANDINGS | {"net", "summary", "standings"}
_TELLING = words.SUMS.union(_STANDING, words.SPENDING, words.OPENINGS, *_SO_FAR)  # most rows have none of these words
_CARRIED = ("carried forward", "brought forward", "carried over")
_TOTAL = f"({'|'.join(words.TOTALS)})"
_OF_A_PART = re.compile(rf"^subtotal|^{_TOTAL}\W+(for|after|\d)|\b{_TOTAL}\W*$")  # unlike "Total party kill"


class Sums:
    """Running sums of a list of postings, which may still grow: for each character, and for all as an empty name."""

    def __init__(self, postings: list[Posting]) -> None:
        self._postings, self._count = postings, 0
        self._running: dict[tuple[str, Column | str | None], list[tuple[int, Points, Points]]] = {}

    def _run(self, who: str, where: Column | str | None) -> list[tuple[int, Points, Points]]:
        """Each row's number, and what has been gained and spent up to it."""
        for each in self._postings[self._count :]:
            for key in product((fold(each.character), ""), (each.column, each.account)):
                _, gained, spent = (run := self._running.setdefault(key, [(0, 0, 0)]))[-1]
                run.append((each.row.number, gained + max(each.amount, 0), spent - min(each.amount, 0)))
        self._count = len(self._postings)
        return self._running.get((fold(who), where), [(0, 0, 0)])

    def has(self, who: str) -> bool:
        return len(self._run(who, None)) > 1

    def misfit(self, stated: Points | None, column: Column, spans: list[tuple[int, int]], who: str) -> str:
        """Nothing if a total is the balance, the gains or the spending after one row and up to another."""
        runs, figures = (self._run(who, column), self._run(who or column.whose or "", column.account)), []
        for span, run in product(spans, runs) if stated else ():
            before, after = (run[bisect(run, (number + 1,)) - 1] for number in span)
            gained, spent = after[1] - before[1], after[2] - before[2]
            figures += [max(gained - spent, spent - gained), gained, spent]
        size = abs(float(stated or 0))
        nearest = min(filter(None, figures), key=lambda figure: abs(size - figure), default=0)
        return f"is given as a total, but the rows come to {show_points(nearest)}" * (abs(size - nearest) > _ROUNDING)


class TotalRows:
    """Goes down a table with its reader, and takes the rows that are totals or other figures than points."""

    def __init__(self, table: Table) -> None:
        self._table, self._column, self._figures = table, table.first("character"), table.having(*AMOUNTS)
        self._labels = [c for c in table.columns if c.role not in (*AMOUNTS, "total") and (c.role or c.has_words)]
        self._names = table.known.names | {fold(cell) for cell in (self._column.cells if self._column else ())}
        self._is_signed = any(table.numbers.has_minus(column.cells) for column in self._figures)
        self._is_labelled = 2 * sum(bool(self.said(row)) for row in table.rows[:200]) > len(table.rows[:200])
        self._sums, self._totals = Sums(table.postings), list[tuple[Row, str, int]]()
        self._ends = [0]  # the last row of each block that a total follows
        self._listed: set[str] = set()  # a lone "Totals" may head a list, with a row for each character so far

    def said(self, row: Row) -> list[str]:
        return [cell for column in self._labels if (cell := row.at(column.index))]

    def takes(self, row: Row) -> bool:
        table, said, named = self._table, self.said(row), row.at(self._column.index) if self._column else ""
        if table.keeps(row):
            return False
        labels = [] if words.of(" ".join(said)).isdisjoint(_TELLING) else said
        whose = next((found for cell in labels if (found := self._whose_total(cell, named, row)) is not None), None)
        if whose is None and said == [named] and fold(named) in self._listed:
            whose = named
        self._listed = self._listed - {fold(named)} if whose is not None else set()
        if whose is None:
            if any(cell.lower().endswith(_CARRIED) for cell in labels) and self._sums.has(named):
                self._ask(row, "an award or a total that is carried forward")
            return not named and self._takes_unnamed(row, said)
        if not (whose or any(row.at(column.index) for column in self._figures)):
            self._listed = {name for name in self._names if self._sums.has(name)}
        may_be_a_name = named and not whose and not words.NEVER_NAMES & words.of(named)  # as is Sum, but not Total
        if may_be_a_name and self._is_like_an_award(row) and not self._adds_up(row):
            self._ask(row, f"a total or an award to {named}", as_character(named))
        return self._take(row, whose)

    def _whose_total(self, cell: str, named: str, row: Row) -> str | None:
        """If a cell calls its row a total: the character that it is of, or "" for all."""
        table, said = self._table, words.of(cell) - words.units(self._table.known.currency)
        if not said.isdisjoint(words.OPENINGS) or fold(cell) in table.known.names:
            return None
        if said in _SO_FAR or table.says_only(cell, _STANDING):  # "Current XP"
            return named if named != cell else ""
        if said.isdisjoint(words.SUMS):
            # Where charges have a minus, a row of "Spent" without one only sums them up.
            sums_charges = self._is_signed and table.says_only(cell, words.SPENDING) and len(self.said(row)) == 1
            return "" if sums_charges and not table.numbers.has_minus(row.cells) else None
        if fold(rest := words.rest(cell, table.known.currency)) in self._names:
            return rest
        if named not in ("", cell):
            return None if rest else named
        return "" if not rest or _OF_A_PART.search(fold(cell)) else None

    def _takes_unnamed(self, row: Row, said: list[str]) -> bool:
        """A row such as "Level" is no award. A bare one is a total if it adds up, and may be if it is large."""
        table, keep = self._table, answer("It is an award", keep=str(row.number))
        is_statistic = len(said) == 1 and table.says_only(said[0], _STATISTIC) and words.STATISTICS & words.of(said[0])
        if is_statistic and words.currency_in(said[0]) not in table.known.accounts:
            table.warn(f"Row {row.number} was left out: {quoted(said[0])} is neither an award nor a charge.", keep)
            table.left_out[row.number] = "not points"
            return True
        if not all(table.says_only(cell, words.EARNING) for cell in said) or not self._stated(row):
            return False
        if self._adds_up(row) and (self._is_labelled or row is table.rows[-1]):
            table.warn(f"Row {row.number} was left out, as the sum of the rows above it.", keep)
            return self._take(row, "")
        if self._is_labelled and not self._is_like_an_award(row):
            self._ask(row, "an award or a total")
        return False

    def _ask(self, row: Row, doubt: str, other: Answer | None = None) -> None:
        answers = other or answer("It is an award", keep=str(row.number)), answer("It is a total", skip=str(row.number))
        self._table.ask(f"Row {row.number} could be {doubt}.", *answers)

    def _stated(self, row: Row) -> dict[Column, Points]:
        return {each: stated for each in self._figures if (stated := self._table.numbers.peek(row.at(each.index)))}

    def _is_like_an_award(self, row: Row) -> bool:
        stated, postings = self._stated(row).values(), self._table.postings
        return bool(stated) and (not postings or any(max(stated) <= each.amount for each in postings))

    def _adds_up(self, row: Row) -> bool:
        """Whether several rows are above it, and it is the sum of them all or of those since the last total."""
        above, stated = self._table.postings, self._stated(row).items()
        spans = [(0, row.number), (self._ends[-1], row.number)] if above and above[0].row != above[-1].row else []
        return any(not any(self._sums.misfit(size, column, [span], "") for column, size in stated) for span in spans)

    def _take(self, row: Row, whose: str) -> bool:
        if (postings := self._table.postings) and postings[-1].row.number > self._ends[-1]:
            self._ends.append(postings[-1].row.number)
        self._totals.append((row, whose, len(self._ends) - 1))
        self._table.left_out[row.number] = "totals, checked against the rows"
        return True

    def check(self) -> None:
        """A total may be of all the rows above it, of the whole table, or of the block just above or below it."""
        blocks = list(pairwise([*self._ends, _END]))
        for row, whose, below in self._totals:
            spans = [(0, row.number), (0, _END), *blocks[max(below - 1, 0) : below + 1]]
            for column, stated in self._stated(row).items():
                if remark := self._sums.misfit(stated, column, spans, whose):
                    self._table.warn(column.about(row, remark), answer("It is no total", keep=str(row.number)))


def misfit_in(table: Table, column: Column) -> str | None:
    """A column of totals may run down or up, to each row or the one before it, or be of the row alone."""
    sums, names = Sums(sorted(table.postings, key=lambda each: each.row.number)), table.first("character")
    for number, posting in {each.row.number: each for each in table.postings}.items():
        spans = [(0, number), (0, number - 1), (number - 1, number), (number - 1, _END), (number, _END)]
        stated, who = table.numbers.peek(posting.row.at(column.index)), posting.character if names else ""
        if (remark := sums.misfit(stated, column, spans, who)) and sums.misfit(stated, column, spans, ""):
            return column.about(posting.row, remark)
    return None


def is_summary(table: Table, log: Sums) -> bool:
    """Whether another table's amounts are headed as totals, or are what the log's rows come to for each character."""
    if table.has_a_row_each() and any(each.says.role == "total" for each in table.columns):
        return True
    names = [row.at(column.index) for column in table.having("character")[:1] for row in table.rows]
    owners = [name * log.has(name) for name in names] or [""] * len(table.rows)
    cells = product(zip(table.rows, owners, strict=True), table.having(*AMOUNTS))
    return not any(log.misfit(table.numbers.peek(row.at(c.index)), c, [(0, _END)], who) for (row, who), c in cells)
