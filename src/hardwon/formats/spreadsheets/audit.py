"""Accounting for every column. One that isn't used, and could hold the points or the characters, is a question."""

import re

from hardwon.core.names import fold, listing
from hardwon.formats.spreadsheets import totals, words
from hardwon.formats.spreadsheets.cells import quoted
from hardwon.formats.spreadsheets.hints import AMOUNTS, Answer, answer, as_character
from hardwon.formats.spreadsheets.table import Column, Table, read_as

_MOST_ANSWERS = 8


def before_the_rows(table: Table) -> None:
    """Ask what must be known before a row can be read: where the amounts are, and whose."""
    if table.having(*AMOUNTS):
        (_check_other_names if table.having("character", "present") else _check_owners)(table)
        _check_rivals(table)
        return
    free = [each for each in table.columns if each.has_numbers and not (each.is_settled or each.account)]
    answers = [read_as(f"They are in {column.name}", {column: "amount"}) for column in free[:_MOST_ANSWERS]]
    answers += [read_as("Add them all up", dict.fromkeys(free, "amount"))] * (len(free) > 1)
    answers += [answer(f"The headings are in row {row.number}", header=row.number) for row in table.rows[:1]]
    answers += [answer("Spaces part the cells", separator="tabs")] * (len(table.columns) == 1)
    headings = listing(quoted(column.heading) for column in table.columns[:12] if column.heading)
    found = f"No column of amounts was found among {headings}" if table.header.cells else "No row of headings was found"
    table.ask(f"{found}. Where are the points?", *answers)


def _could_hold_names(table: Table) -> list[Column]:
    unused = (each for each in table.having(None, "reason", "player") if each.has_words and not each.is_settled)
    return [each for each in unused if each.says.role in (None, "character", "player")][:_MOST_ANSWERS]


def _check_other_names(table: Table) -> None:
    """A second column of the characters' names may be more of those who get a row's points."""
    names = table.having("character")
    named = table.known.names.union(fold(cell) for each in names for cell in each.cells)
    for column in (each for each in _could_hold_names(table) if names and each in table.runs()[0]):
        are_known = words.of(column.heading) & words.COMPANIONS or named.intersection(map(fold, column.cells))
        is_a_slot = column.slot == names[0].slot if column.heading else names[0].slot.endswith("s")
        differ = any(fold(row.at(column.index)) not in ("", fold(row.at(names[0].index))) for row in table.rows)
        if differ and (is_a_slot or (are_known and column.role != "player")):
            yes, no = dict.fromkeys([*names, column], "character"), {column: column.role or "ignore"}
            table.ask(f"Do those in {column.name} get the row's points too?", read_as("Yes", yes), read_as("No", no))


def _check_owners(table: Table) -> None:
    """With no column of names, each column of amounts must be somebody's."""
    amounts, wordy = table.having(*AMOUNTS), _could_hold_names(table)
    answers = [read_as(f"The names are in {column.name}", {column: "character"}) for column in wordy]
    if column := next((each for each in amounts if not each.whose), None):
        answers += [Answer("The table is one character's", {}, "character")] * (not (column.account and table.amounts))
        if any(each.whose for each in amounts):
            may_be_a_name = column.heading and not (column.says.names_the_points or column.is_settled)
            answers += [column.ignoring(), *[as_character(column.heading)] * bool(may_be_a_name)]
        table.ask(f"Whose points are in {column.name}?", *answers)
        return
    for column in (c for c in amounts if c.whose == c.heading and fold(c.heading) not in table.known.names):
        if not column.is_settled and (_is_unlike_a_name(table, column) if amounts[1:] else wordy):
            table.ask(f"Is {column.name} a character's?", as_character(column.heading), column.ignoring(), *answers)


def _is_unlike_a_name(table: Table, column: Column) -> bool:
    """Whether it is spelt like "Monsters killed", or its figures are of another size than all the others."""
    others, peek = [each for each in table.amounts[:9] if each is not column], table.numbers.peek
    own, sizes = ([abs(float(n)) for c in some for n in map(peek, c.cells[:50]) if n] for some in ([column], others))
    is_apart = others[1:] and own[1:] and sizes and (10 * max(own) < min(sizes) or min(own) > 10 * max(sizes))
    return bool(is_apart or re.fullmatch(r"[A-Z].* [a-z]+", column.heading))


def _check_rivals(table: Table) -> None:
    """Amounts that claim to be the same as others, or that have labels of their own past an empty column."""
    amounts, first = table.having(*AMOUNTS), table.columns[0]
    sides = [run for run in table.runs() if run[0].cells and run[0].index > amounts[0].index]
    labels = {column: run[0] for run in sides if run[0] not in amounts and not run[0].whose for column in run}
    plain: dict[tuple[str | None, ...], Column] = {}
    for column in (column for column in amounts if column.cells and not column.is_settled):
        counted = {column: f"account:{column.account}" if column.account else str(column.role)}
        key, label = (column.role, column.account, fold(column.whose or "")), labels.get(column)
        if label and not (column.whose and label.heading == first.heading):  # or it is a table for each character
            if label.says.role == "character":
                counted |= dict.fromkeys([*table.having("character"), label], "character")
            too = read_as("Import them too", counted)
            table.ask(f"The amounts in {column.name} seem to be part of another table.", column.ignoring(), too)
        elif column.is_plain and (rival := plain.setdefault(key, column)) is not column:
            text = f"Both {rival.name} and {column.name} could hold the points."
            table.ask(text, column.ignoring(), rival.ignoring(), read_as("Count both", counted))


def after_the_rows(table: Table) -> None:
    """Account for the columns that gave no posting: each is a total that adds up, a question or a warning."""
    are_named = any(each.says.names_the_points and each.says.role != "total" for each in table.amounts)
    is_any_amount = table.first("amount") and not are_named
    other_units = words.units(table.known.currency) - words.of(" ".join(each.heading for each in table.amounts))
    are_sessions = {bool(each.label) for each in table.amounts if each.role != "spent"} == {True} and not are_named
    for column in (each for each in table.columns if each.role not in (*AMOUNTS, "character", "present")):
        is_other, is_of_them = column.says.role or column.slot in words.TALLIES, not other_units & words.of(column.slot)
        claims = column.has_numbers and (column.says.names_the_points or (are_sessions and not is_other))
        misfit = totals.misfit_in(table, column) if column.role == "total" or (claims and not column.role) else ""
        if misfit is None or (column.is_settled and not misfit):
            column.role = column.role or "total"
        elif not column.is_settled and _could_be_a_name(table, column):
            no = read_as("It is not", {column: column.role or "ignore"})
            table.ask(f"The heading of {column.name} could be a name.", as_character(column.heading), no)
        elif misfit and claims and not (column.is_settled or (column.role and are_named and is_of_them)):
            table.ask(f"The numbers in {column.name} could be the points too.", *_uses(table, column))
        elif misfit:
            table.warn(misfit)
        elif column.has_numbers and (not column.role or words.currency_in(column.heading) in words.MONEY):
            table.warn(f"The numbers in {column.name} were left out.", *_uses(table, column))
        elif column.says.role == "type" and column.role in ("ignore", "reason") and is_any_amount:
            currencies = read_as("They are different currencies", {column: "currency"})
            table.warn(f"The amounts of every type in {column.name} were counted as points.", currencies)


def _uses(table: Table, column: Column) -> list[Answer]:
    name, role = words.currency_in(column.heading).title(), "spent" if words.direction(column.heading) < 0 else "amount"
    used = {each: str(each.role) for each in table.amounts if each.label}
    other = read_as("Use them instead", dict.fromkeys(table.amounts, "ignore") | {column: role})
    if name and not column.says.names_the_points:
        other = read_as(f"Keep them in an account called {name}", {column: f"account:{name}"}, add_account=[name])
    return [other, read_as("Add them to the points", used | {column: role}), column.ignoring()]


def _could_be_a_name(table: Table, column: Column) -> bool:
    """Whether a heading such as Gold or Sum stands among the characters', over figures like theirs."""
    is_among_names = not table.first("character") and any(c.whose and c.whose in c.heading for c in table.columns)
    labels_the_rows = column.role in (None, "session") or (column is table.columns[0] and column.role != "ignore")
    is_ours = words.NEVER_NAMES & words.of(column.heading) or table.header.cells.count(column.heading) > 1
    if not is_among_names or labels_the_rows or is_ours or column.says.rest or not words.of(column.heading):
        return False
    largest = max((posting.amount for posting in table.postings), default=0)
    is_alike = column.mostly(lambda cell: (points := table.numbers.peek(cell)) is not None and points <= largest)
    return column.is_ticked if table.first("present") else is_alike
