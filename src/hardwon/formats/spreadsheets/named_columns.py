"""The roles in a sheet without a column of names. Any heading that isn't ours, over numbers, is a character's."""

from collections import Counter
from itertools import pairwise

from hardwon.core.names import fold
from hardwon.formats.spreadsheets import words
from hardwon.formats.spreadsheets.headings import read_heading
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Known, Role
from hardwon.formats.spreadsheets.layout import Column, Layout

_LONGEST_SLIP = 12  # letters, as in "lots" or "ten (late)"


def give_roles(layout: Layout, hints: Hints, known: Known) -> None:
    register = [column for column in layout.having(None) if column.says.role is None and column.is_ticked]
    if len(register) > 1 and not hints.character and any(column.says.counts_points for column in layout.columns):
        for column in register:
            column.role, column.whose = "present", column.heading
    is_register, past_a_character = bool(layout.first("present")), False
    for column in layout.columns:
        role, rest, *_ = column.says
        # A column of nothing but bad cells is still a character's, and they must be reported.
        is_slip = past_a_character and column.cells and max(map(len, column.cells)) <= _LONGEST_SLIP
        if column.role:
            column.whose = column.whose or (rest if rest and column.role in AMOUNTS else None)
        elif fold(column.heading) in known.names:
            column.role, column.whose = "present" if is_register else "amount", column.heading
        elif owned := _name_and_role(column, known):
            column.whose, column.role = owned
        elif role in (*AMOUNTS, "character") and column is layout.columns[0] and not (rest or column.has_numbers):
            column.role = "reason"  # the corner of a table, which speaks of the other columns
        elif role in (*AMOUNTS, "total"):
            column.role, column.whose = role, rest or None
        elif not _may_be_a_name(column):
            column.role = "ignore" if role == "character" else role
        elif column.heading and (column.has_numbers or is_slip) and not is_register:
            column.role, column.whose = "amount", column.heading
        past_a_character = past_a_character or bool(column.whose)
    owners = {column.whose for column in layout.having(*AMOUNTS)}
    for column in layout.having(*AMOUNTS):
        if column.says.role == "ignore" and column.says.rest in owners and not column.is_told:
            column.role, column.whose = "ignore", None  # "Mara gold", beside "Mara XP"
    _take_names_from_above(layout)
    _share_out_totals(layout)


def _name_and_role(column: Column, known: Known) -> tuple[str, Role] | None:
    """The parts of "Marcus Gold earned", where a word of the name would pass for the role."""
    name = words.owner(column.heading, known.currency)
    is_name = fold(name) in known.names or (column.says.rest and column.says.role not in (*AMOUNTS, "total"))
    role = read_heading(column.heading.replace(name, ""), known.currency).role
    return (name, role) if is_name and column.has_numbers and role and role in AMOUNTS else None


def _share_out_totals(layout: Layout) -> None:
    """A "Balance" after each character's column is that character's."""
    headings = Counter(fold(column.heading) for column in layout.having("total"))
    for before, column in pairwise(layout.columns):
        if column.role == "total" and headings[fold(column.heading)] > 1:
            column.whose = column.whose or before.whose


def _may_be_a_name(column: Column) -> bool:
    """A character may be called Art, Hero or Max Level."""
    role, rest, *_ = column.says
    return role is None or (
        column.has_numbers and bool(rest or (role in ("type", "character") and not column.has_words))
    )


def _take_names_from_above(layout: Layout) -> None:
    """In two rows of headings, each name stands over the first of its own columns."""
    nameless = [column for column in layout.having(*AMOUNTS, "total") if not column.whose]
    above = layout.over_header.cells
    names = [next(filter(None, reversed(above[: column.index + 1])), None) for column in nameless]
    headings_repeat = len({fold(column.heading) for column in nameless}) < len(nameless)
    if headings_repeat and len(set(names) - {None}) > 1:
        for column, name in zip(nameless, names, strict=True):
            column.whose = name
