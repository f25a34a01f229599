"""The roles in the two families of table: with a column of names, and with the names as headings."""

import re
from collections import Counter
from itertools import pairwise

from hardwon.core.names import fold
from hardwon.formats.spreadsheets import dates, words
from hardwon.formats.spreadsheets.hints import AMOUNTS
from hardwon.formats.spreadsheets.table import Column, Table

_SESSION = re.compile(r"(?:session|sess|s|game|week|episode|ep|sitzung)?\.? ?#?\d{1,4}\b.*", re.IGNORECASE)
_LONGEST_SLIP = 12  # letters, as in "lots" or "ten (late)"


def columns_of_names(table: Table) -> list[Column]:
    """The one headed "Character", "Name" or "Player", all of Player 1, Player 2, or one that shows by other signs."""
    points_are_shared = any(column.says.names_the_points and not column.says.rest for column in table.columns)
    # "Character" may also head a row of names, over a column of sessions.
    columns = [each for each in table.having(None) if points_are_shared or not each.mostly(_SESSION.fullmatch)]
    columns = [each for each in columns if not each.has_numbers or (each.has_words and not each.says.rest)]
    if headed := [each for each in columns if each.says.role in ("character", "player")]:
        best = min(headed, key=lambda c: (len(c.says.rest) > 2, c.says.role == "player", c.slot in words.NAMES))
        return [c for run in table.runs() if best in run for c in run if c in headed and c.slot == best.slot]
    has_sessions = any(column.has_numbers and _is_session(column.heading) for column in table.columns[1:3])
    corner = [each for each in table.columns[:1] if each.says.role in (None, "amount", "session") and has_sessions]
    lists = [each for each in columns if points_are_shared and each.slot in words.ATTENDEES and not each.is_ticked]
    known = [each for each in columns if not each.says.role and table.known.names.intersection(map(fold, each.cells))]
    return [column for column in columns if column in corner + lists + known][:1]


def _is_session(text: str) -> bool:
    return bool(_SESSION.fullmatch(text) or dates.read_date(text))


def names_in_a_column(table: Table) -> None:
    for column in table.having(None):
        role, rest, _, names_other_points = column.says
        if not (role == "character" or names_other_points or (rest and (column.has_numbers or role in AMOUNTS))):
            column.role = role
    for column in told if len(told := [each for each in table.amounts if each.is_settled]) > 1 else ():
        column.label = column.heading if column.says.rest else ""
    _find_parts_of_a_sum(table)
    if any(column.is_plain and column.has_numbers and column.role != "spent" for column in table.amounts):
        return  # "Starting XP" beside "XP earned" is not more of them
    for column in table.having(None):
        if column.says.role in AMOUNTS and column.says.names_the_points:
            column.role, column.label = column.says.role, column.heading  # "Combat XP", but not "Silver spent"
        elif column.has_numbers and _is_session(column.heading):
            column.role, column.label = "amount", "Session " * column.heading.isdigit() + column.heading
    if all(column.role == "spent" for column in table.amounts):
        _make_do(table)


def _find_parts_of_a_sum(table: Table) -> None:
    """Whatever their headings, columns that add up to "XP" or to "Total" are the points, which count once."""
    peek, free = table.numbers.peek, [each for each in table.columns if each.has_numbers and not each.is_settled]
    parts = [each for each in free if each.role is None or (each.role in ("amount", "awarded") and not each.is_plain)]
    wholes = [each for each in free if each.role in ("amount", "awarded", "total") and each not in parts]
    for whole in (each for each in wholes if len(parts) > 1 and not each.account):
        rows = [row for row in table.rows[:20] if peek(row.at(whole.index))]
        fits = [peek(row.at(whole.index)) == sum(peek(row.at(part.index)) or 0 for part in parts) for row in rows]
        if 2 * sum(fits) > len(rows):
            for part in parts:  # "XP" may also hold charges and odd awards, so it is the one that is read
                part.role, part.is_settled = "amount" if whole.role == "total" else "ignore", True
                part.label = "Session " * part.heading.isdigit() + part.heading
            return


def _make_do(table: Table) -> None:
    """With no heading for points earned: one row of totals for each character, or a lone column of numbers."""
    unknown = [column for column in table.having(None) if column.has_numbers and column.heading]
    totals = [column for column in table.having("total") if not (column.is_settled or column.account)]
    if totals and table.has_a_row_each():
        for column in (column for column in totals if words.direction(column.heading)):
            column.role = "awarded" if words.direction(column.heading) > 0 else "spent"
        plain = [each for each in table.having("total") if each in totals and "total" in words.of(each.heading)]
        plain = plain or [each for each in totals if each.says.names_the_points and not table.amounts]
        if plain and all(column.role == "spent" for column in table.amounts):
            max(plain, key=lambda each: each.says.names_the_points).role = "awarded"
    elif len(unknown) == 1:
        unknown[0].role = "amount"
        table.warn(f"The points were taken from {unknown[0].name}, since no other heading names them.")


def names_as_headings(table: Table) -> None:
    """Any heading that isn't ours, over numbers, is a character's."""
    register = [column for column in table.having(None) if column.says.role is None and column.is_ticked]
    if len(register) > 1 and not table.hints.character and any(each.says.names_the_points for each in table.columns):
        for column in register:
            column.role, column.whose = "present", column.heading
    for column in table.amounts:
        column.whose = column.whose or column.says.rest or None
    for column in table.having(None):
        _read_as_a_name(table, column)
    owners = {column.whose for column in table.amounts if column.says.role != "ignore"}
    for column in table.amounts:
        if column.says.role == "ignore" and column.says.rest in owners and not column.is_settled:
            column.role, column.whose = "ignore", None  # "Mara gold", beside "Mara XP"
    _share_out_repeated_headings(table)


def _read_as_a_name(table: Table, column: Column) -> None:
    (role, rest, *_), known, is_register = column.says, table.known, bool(table.first("present"))
    # In "Marcus Gold earned", a word of the name would pass for the role.
    name = words.rest(column.heading, known.currency, words.AROUND_A_NAME)
    own_role = words.read_heading(column.heading.replace(name, ""), known.currency).role
    is_name = fold(name) in known.names or (rest and role not in (*AMOUNTS, "total"))
    # A column of nothing but bad cells is still a character's, and they must be reported.
    is_slip = column.cells and max(map(len, column.cells)) <= _LONGEST_SLIP
    is_slip = is_slip and any(each.whose for each in table.columns if each.index < column.index)
    if fold(column.heading) in known.names:
        column.role, column.whose = "present" if is_register else "amount", column.heading
    elif is_name and column.has_numbers and own_role in AMOUNTS:
        column.role, column.whose = own_role, name
    elif role in (*AMOUNTS, "character") and column is table.columns[0] and not (rest or column.has_numbers):
        column.role = "reason"  # the corner of a table, which speaks of the other columns
    elif role in (*AMOUNTS, "total"):
        column.role, column.whose = role, rest or None
    elif role and not (column.has_numbers and (rest or (role in ("type", "character") and not column.has_words))):
        column.role = "ignore" if role == "character" else role  # over numbers, Art, Hero and Max Level are names
    elif column.heading and (column.has_numbers or is_slip) and not is_register and fold(name) not in words.TALLIES:
        column.role, column.whose = "amount", column.heading


def _share_out_repeated_headings(table: Table) -> None:
    """Each "Earned" belongs to the name in the row above it, and each "Balance" to the character before it."""
    repeats = Counter(fold(column.heading) for column in table.columns)
    nameless = [column for column in table.having(*AMOUNTS, "total") if not column.whose]
    above = next((row.cells for row in table.above if row.number == table.header.number - 1), ())
    names = {column: next(filter(None, reversed(above[: column.index + 1])), None) for column in nameless}
    if any(repeats[fold(column.heading)] > 1 for column in nameless) and len({*names.values()} - {None}) > 1:
        for column, name in names.items():
            column.whose = name
    for before, column in pairwise(table.columns):
        if column.role == "total" and repeats[fold(column.heading)] > 1:
            column.whose = column.whose or before.whose
