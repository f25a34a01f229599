"""What the words in a row say of its amounts: whose they are, in which currency, and whether earned or spent."""

import re
from collections import Counter
from functools import cache
from itertools import pairwise

from hardwon.core import limits
from hardwon.core.names import fold, listing
from hardwon.formats.spreadsheets import roles, words
from hardwon.formats.spreadsheets.cells import Formula, Row
from hardwon.formats.spreadsheets.hints import AMOUNTS, Answer, Doubt, answer
from hardwon.formats.spreadsheets.table import NOWHERE, Column, Table

_EVERYONE = re.compile(r"(the )?(whole |entire )?(party|group)|all( pcs| players| characters| (but|except) .*)?")
_ABSENT, _DITTO = words.CROSSES | words.NOTHING, {'"', "''", "〃", "ditto"}
_JOINTS = re.compile(r" ?[,;&+/] ?(?:and )?| (?:and|und|et) ", re.IGNORECASE)
_ERROR = re.compile(r"#(N/A|[^ ]+[!?])|Err:\d+")
_WITH_A_WORD = re.compile(r"(.{0,20}\d) ?([^\W\d]{2}\D{0,30})")
_MARKS = re.compile(r"[][{}<>()#:|¦~†]|\.md\b")


class Owners:
    """Goes down a table, row by row."""

    def __init__(self, table: Table) -> None:
        self._table, self._ticked, names = table, table.having("present"), table.having("character")
        self._columns = {column: table.beside(column, "character") for column in table.having(*AMOUNTS)}
        self._stand_ins = {fold(name): characters for name, characters in table.hints.name.items()}
        cells = {fold(words.unmarked(cell)) for column in names for cell in column.cells}
        parts = Counter(part.partition(" (")[0] for cell in cells for part in _JOINTS.split(cell))
        # A name is known for one when it stands alone somewhere, or in more than one list or with more than one remark.
        self._names = table.known.names | cells | {part for part, count in parts.items() if count > 1}
        heading = fold(names[0].heading) if names else ""
        self._holds_lists, self._may_hold_lists = heading in words.ATTENDEES, heading.endswith("s")
        self._column = names[0] if len(names) == 1 else None  # only a lone column of names can be filled down
        self._fills_down = table.hints.fill_down or self._names_each_run_once(table.rows)
        self._above, self._meant_by = "", cache(self._characters_in)

    def visit(self, row: Row) -> None:
        self._above = self._named(row) or self._above

    def of(self, row: Row, amount: Column) -> list[str]:
        """The characters who get an amount of the row last visited."""
        if amount.whose:
            return self._meant_by(amount.whose)
        if self._ticked:
            return self._present(row)
        cells = [cell for c in self._columns[amount] if (cell := row.at(c.index)).lower() not in words.NOTHING]
        if cells and not (self._column and cells[0] in _DITTO):
            return list({fold(name): name for cell in cells for name in self._meant_by(cell)}.values())
        if not (self._above and self._fills_down):
            above = answer(f"Such a row is for the character above, here {self._above}", fill_down=True)
            raise Doubt("names no character", *[above] * bool(self._above))
        if not self._table.hints.fill_down:
            self._table.warn("A row without a name was given to the character above it.")
        return self._meant_by(self._above)

    def _characters_in(self, cell: str) -> list[str]:
        name = cell if self._table.is_export or fold(cell) in self._stand_ins else words.unmarked(cell)
        if (key := fold(name)) in self._stand_ins:
            return self._stand_ins[key]
        if key in self._table.known.names or self._table.is_export:
            return [name]
        if isinstance(cell, Formula) or _ERROR.fullmatch(name):
            raise Doubt("is a formula or its error, and not a name")
        if _EVERYONE.fullmatch(key) or re.match(r"every(one|body)\b|(alle|tous)$", key):
            raise Doubt("is for a group", Answer("These are in it", {}, f"name:{name}"))
        if (bare := name.strip("*_@.:?!'`=#[]{}")) != name and fold(bare) in self._names:
            return self._meant_by(bare)
        parts = [part for part in _JOINTS.split(name) if part]
        known = [fold(part) in self._names for part in parts]
        if len(parts) > 1 and (all(known) or self._holds_lists):
            return [each for part in parts for each in self._meant_by(part)]
        if len(name) > limits.NAME:
            raise Doubt(f"is over the limit of {limits.NAME} characters for a name")
        is_a_list = parts[1:] and (any(known) or self._may_hold_lists or parts[2:] or "," not in name)
        marked = [each for each in map(str.strip, _MARKS.split(cell)) if key != fold(each) in self._names]
        if not (meant := marked[:1] or (parts if is_a_list else [])):
            return [name]
        answers = answer(f"It is {listing(meant)}", name={cell: meant}), answer("It is a name", name={cell: [name]})
        raise Doubt(f"could be {meant[0]}" if marked else "could be one character or several", *answers)

    def _present(self, row: Row) -> list[str]:
        there = [column for column in self._ticked if row.at(column.index).lower() not in _ABSENT]
        if odd := next((each for each in there if row.at(each.index).lower() not in {*words.TICKS, "1"}), None):
            raise Doubt(f"may or may not be for {odd.heading}. Put an x in {odd.name}, or leave it empty")
        if not there:
            raise Doubt("is for nobody. Tick those who were there")
        return [each for column in there for each in self._meant_by(column.whose or column.heading)]

    def _named(self, row: Row) -> str:
        cell = row.at(self._column.index) if self._column else ""
        return "" if cell in _DITTO or cell.lower() in words.NOTHING else cell

    def _names_each_run_once(self, rows: list[Row]) -> bool:
        """Whether leaving the name out is this table's habit, and not a slip."""
        amounts = [column.index for column in self._columns]
        names = [fold(name) for row in rows if (name := self._named(row)) or any(map(row.at, amounts))]
        blanks = names.count("")
        return blanks >= max(2, len(names) / 4) and not any(one and one == other for one, other in pairwise(names))


class Kinds:
    """Reads the word beside an amount, in a column such as Type or in the cell itself."""

    def __init__(self, table: Table) -> None:
        self._table, known, self.meaning = table, table.known, cache(self._meaning)
        self._told = {fold(word): roles.read_role(table, told, word) for word, told in table.hints.word.items()}
        said = {word for column in table.having("currency") for cell in column.cells for word in words.of(cell)}
        units = (said & words.units(known.currency)) - words.POINTS
        # A table may have its own word for the points, such as Karma, but only one.
        self._points = (words.of(known.currency) - words.POINTS) | (units if len(units) == 1 else set())

    def split(self, cell: str, column: Column) -> tuple[str, str]:
        """The number and the currency in "50 gp", or in "90 cp" among other amounts. Any other cell is left whole."""
        if not (found := _WITH_A_WORD.fullmatch(cell)):
            return cell, ""
        word, known = words.currency_in(found[2]), self._table.known
        is_odd = word in words.POINTS_OR_COINS - words.of(f"{column.heading} {known.currency}")
        is_other = not all(word in each.lower() for each in column.cells[:50]) if is_odd else word in words.MONEY
        return (found[1], found[2]) if is_other or word in known.accounts else (cell, "")

    def _meaning(self, word: str, is_type: bool, is_signed: bool) -> tuple[int, str | None]:
        """Whether the word says earned (1), spent (-1) or neither (0), and its account. None is the points."""
        table, bare, direction = self._table, words.currency_in(word), words.direction(word)
        if told := self._told.get(fold(word)):
            return -1 if told[0] == "spent" else 1, NOWHERE if told[0] == "ignore" else told[2]
        if account := table.known.accounts.get(bare):
            return direction, account
        if is_type and not (direction or is_signed):
            meanings = (answer(f"It means {role}", word={word: role}) for role in ("awarded", "spent"))
            raise Doubt("says neither earned nor spent", *meanings)
        if is_type or words.of(bare) & self._points or words.of(bare) <= words.OF_ANY_POINTS:
            return direction, None
        name = bare.title()[:100]
        own = answer(f"Into an account called {name}", word={word: f"account:{name}"}, add_account=[name])
        points = answer("They are the campaign's points", word={word: "spent" if direction < 0 else "amount"})
        table.ask(f"Where do amounts marked {word} go?", own, points, answer("Leave them out", word={word: "ignore"}))
        return 1, NOWHERE
