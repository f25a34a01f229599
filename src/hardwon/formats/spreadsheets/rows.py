"""From one table's rows to postings. Each row is used, checked as a total, listed as left out or asked about."""

from collections.abc import Iterator

from hardwon.core import limits
from hardwon.core.names import fold
from hardwon.core.points import Points
from hardwon.formats.spreadsheets import dates, labels, totals, words
from hardwon.formats.spreadsheets.cells import Row, quoted
from hardwon.formats.spreadsheets.hints import AMOUNTS, Answer, Doubt, among, answer, skipping
from hardwon.formats.spreadsheets.table import NO_REASON, NOWHERE, Column, Posting, Table

_DATES_COMPARED = 2_000


class RowReader:
    """Fills in a table's postings, or the questions that stand in their way."""

    def __init__(self, table: Table) -> None:
        self._table, self._hints, self._numbers = table, table.hints, table.numbers
        self._columns, self._kinds = table.having(*AMOUNTS), table.having("type", "currency")
        self._reasons = {each: table.beside(each, "session") + table.beside(each, "reason") for each in self._columns}
        self._dates = {each: table.beside(each, "date")[:1] for each in self._columns}
        self._status = [c for c in table.columns if fold(c.heading) in ("status", "approved") and not c.is_settled]
        self._numbers.learn([cell for c in table.having(*AMOUNTS, "total") for cell in c.cells], table.grid.separator)
        self._signs = {c: {n > 0 for n in map(self._numbers.peek, c.cells) if n} for c in self._columns}
        self._has_charges = table.having("type", "spent") or any(False in self._signs[each] for each in table.amounts)
        # In a text file, a separator too many shifts the rest: "1,5" would be read as 1, and tabs may be padding.
        width, self._has_tabs = len(table.header.cells) * bool(table.grid.separator), table.grid.separator == "\t"
        start = 1 if self._has_tabs and any(len(row.cells) != width for row in table.rows) else width
        self._unheaded = [c for c in table.columns if width and c.index >= start and not (c.heading or c.is_settled)]
        self._totals, self._owners, self._kind = totals.TotalRows(table), labels.Owners(table), labels.Kinds(table)

    def read(self, room: int) -> int:
        """Returns how many postings there are. It stops once they are more than `room`."""
        table = self._table
        for place, row in enumerate(table.rows):
            if len(table.postings) <= room and not self._totals.takes(row):
                self._owners.visit(row)
                for column in (column for column in self._unheaded if row.at(column.index)):
                    self._ask(row, column, "has no heading, so cells may have slipped", column.ignoring())
                postings = [posting for column in self._columns for posting in self._postings(row, column)]
                table.postings += postings
                if not table.questions and all(posting.account == NOWHERE for posting in postings):
                    self._account_for(row, table.rows[place + 1 : place + 2])
        if not table.questions:
            self._totals.check()
            self._put_in_order()
        return len(table.postings)

    def _ask(self, row: Row, column: Column, remark: str, *answers: Answer) -> None:
        last, is_padded = self._table.rows[-1], self._has_tabs and "" in (*row.cells, *self._table.header.cells)
        tabs = [answer("Several tabs in a row count as one", separator="tabs")] * is_padded
        rest = answer("Leave out the table that begins here", skip=f"{row.number}-{last.number}")
        others = [rest] * (row is not last and not any(map(self._numbers.is_number, row.cells)))
        self._table.ask(column.about(row, remark), *tabs, *answers, skipping(row.number), *others)

    def _account_for(self, row: Row, below: list[Row]) -> None:
        """A row that gave nothing is listed, unless it has a number among its words or is a title such as "Gold"."""
        table, said = self._table, self._totals.said(row)
        has_amount = any(row.at(column.index).lower() not in words.NOTHING for column in self._columns)
        table.left_out[row.number] = "nothing to import" if has_amount else "no amount"
        if has_amount or table.keeps(row):
            return
        for column in table.having("reason", "type", "character", None):
            if (column.has_words or not column.heading) and self._numbers.peek(row.at(column.index)):
                self._ask(row, column, "is a number in a row without an amount, so cells may have slipped")
        cells = (each.at(column.index) for each in below for column in table.having("amount", "awarded"))
        if len(said) == 1 and any((self._numbers.peek(cell) or 0) > 0 for cell in cells):
            span, awards = f"{row.number}-{table.rows[-1].number}", answer("They are awards", skip=str(row.number))
            text = f"Row {row.number} says {quoted(said[0])} over amounts"
            if table.says_only(said[0], words.ROLES["spent"] | {"prices"}) and not table.first("type"):
                table.ask(f"{text} without a minus.", answer("They were spent", charges=span), awards, skipping(span))
            elif table.says_only(said[0], words.OTHER_TABLES.union(table.known.accounts)):
                table.ask(f"{text}, which could be another table.", skipping(span), awards)

    def _postings(self, row: Row, column: Column) -> Iterator[Posting]:
        table, at_fault, (cell, unit) = self._table, column, self._kind.split(row.at(column.index), column)
        try:
            if (points := self._numbers.read(cell)) is None or not (points or self._totals.said(row)):
                return
            points, account, is_spent = self._signed(points, column), column.account, False
            for at_fault in self._status:
                if row.at(at_fault.index).lower() in words.VOID and not table.keeps(row):
                    raise Doubt("may not count", answer("It counts", keep=str(row.number)))
            for at_fault in (column, *self._kinds):
                if word := unit if at_fault is column else row.at(at_fault.index):
                    direction, place = self._kind.meaning(word, at_fault.role == "type", False in self._signs[column])
                    is_spent, account = is_spent or direction < 0, place if unit == word else account or place
            if points > 0 and (is_spent or self._is_labelled_spent(row, column)):
                points = -points
            at_fault = table.first("character") or column
            characters = self._owners.of(row, column)
        except Doubt as doubt:
            self._ask(row, at_fault, *doubt.args, *[column.ignoring()] * (not column.has_numbers))
            return
        date = "".join(row.at(each.index)[: limits.NAME] for each in self._dates[column])
        text = self._text(row, column, f" ({date})" if date else "")
        yield from (Posting(character, points, account, text, date, row, column) for character in characters)

    def _signed(self, points: Points, column: Column) -> Points:
        if column.role == "spent" and points < 0 and not self._hints.spent_minus and len(self._signs[column]) > 1:
            answers = (answer(f"It is a {each}", spent_minus=each) for each in ("charge", "refund"))
            raise Doubt("could be a charge or a refund", *answers)
        return -points if column.role == "spent" and (points > 0 or self._hints.spent_minus == "refund") else points

    def _is_labelled_spent(self, row: Row, amount: Column) -> bool:
        """Where nothing else could say so, the reason "Spent" makes a charge. "Spent the night in jail" may not."""
        if self._has_charges or amount.role != "amount" or self._table.keeps(row):
            return among(self._hints.charges, row.number)
        for column in self._reasons[amount] if words.of(" ".join(self._totals.said(row))) & words.SPENDING else ():
            if self._table.says_only(cell := row.at(column.index), words.SPENDING):
                return True
            if cell.partition(" ")[0].lower() in words.SPENDING:
                spent = answer("It was spent", charges=str(row.number))
                self._table.warn(column.about(row, "was taken as an award, since it has no minus"), spent)
        return False

    def _text(self, row: Row, amount: Column, ending: str) -> str:
        parts = [amount.label]
        for column in self._reasons[amount]:
            if len(cell := row.at(column.index)) > limits.TEXT:
                self._ask(row, column, f"is over the limit of {limits.TEXT:,} characters")
            parts.append(f"Session {cell}" if column.role == "session" and cell.isdigit() else cell)
        return (": ".join(dict.fromkeys(filter(None, parts))) or NO_REASON)[: limits.TEXT - len(ending)] + ending

    def _put_in_order(self) -> None:
        table, told = self._table, self._hints.order
        sample = table.postings[:: len(table.postings) // _DATES_COMPARED + 1]
        ways = {told: True} if told else dates.orders([(fold(p.character), p.date, p.text) for p in sample])
        table.order = next(iter(ways), table.order)
        answers = [answer(f"The {each} row is first", order=f"{each}-first") for each in ("oldest", "newest")]
        if len(ways) > 1:
            table.ask("The order of the rows depends on whether the dates have the day or the month first.", *answers)
        elif not all(ways.values()):
            table.warn(f"The dates run both ways, so the rows were taken as {table.order.replace('-', ' ')}.", *answers)
        if table.order == "newest-first":
            table.postings.sort(key=lambda each: -each.row.number)  # within a row, points are still earned before spent
