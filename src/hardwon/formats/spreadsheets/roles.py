"""What each column is for. A column that gets no role is left out."""

import re
from typing import cast, get_args

from hardwon.core.names import fold, pick
from hardwon.formats.spreadsheets.cells import letters
from hardwon.formats.spreadsheets.dates import read_date
from hardwon.formats.spreadsheets.headings import direction
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Known, Role
from hardwon.formats.spreadsheets.layout import Column, Layout

_SESSION = re.compile(r"(?:session|sess|s|game|week|episode|ep|sitzung)?\.? ?#?\d{1,4}\b.*", re.IGNORECASE)
_OVER_WORDS_TOO = re.compile("purchase|bought|reward|award$|spending|/")
_LONGEST_SLIP = 12  # letters, as in "lots" or "ten (late)"


def give_roles(layout: Layout, hints: Hints, known: Known) -> None:
    for name, told in hints.column.items():
        role, _, whose = told.partition(":")
        for column in columns_called(layout, name):
            column.role = cast(Role, pick(role, get_args(Role), "a column's role"))
            column.whose, column.is_told = whose.strip() or None, True
    if layout.first("character") or _find_names(layout, known):
        _beside_names(layout)
    else:
        _without_names(layout, known)
    _look_at_the_cells(layout)


def columns_called(layout: Layout, name: str) -> list[Column]:
    headed = [column for column in layout.columns if fold(column.heading) == fold(name)]
    return headed or [column for column in layout.columns if letters(column.index) == name.upper()]


def is_plain(column: Column) -> bool:
    """Whether it claims to hold all of the points, as "XP" does and "Bonus XP" doesn't."""
    return not column.label and "bonus" not in fold(column.heading)


def _find_names(layout: Layout, known: Known) -> bool:
    """Take "Character", or else "Name", "Player", or a column that holds the campaign's names."""
    ranked = []
    for column in layout.having(None):
        says = column.says
        if column.has_numbers and (says.rest or not column.has_words):
            continue
        if says.role in ("character", "player"):
            ranked.append((bool(says.rest), says.role == "player", says.is_bare_name, column.index, column))
        elif says.role is None and known.names.intersection(map(fold, column.cells)):
            ranked.append((True, True, True, column.index, column))
    if ranked:
        min(ranked)[-1].role = "character"
    return bool(ranked)


def _beside_names(layout: Layout) -> None:
    for column in layout.having(None):
        role, rest, *_ = column.says
        if role == "character":
            column.role = "ignore"
        elif not (rest and (column.has_numbers or role in AMOUNTS)):
            column.role = role
    if any(is_plain(column) and column.has_numbers for column in layout.having("amount", "awarded")):
        return  # "Starting XP" beside "XP earned" is not more of them
    for column in layout.having(None):
        if column.says.role in AMOUNTS and column.says.counts_points:  # "Combat XP", but not "Silver spent"
            column.role, column.label = column.says.role, column.heading
        elif column.has_numbers and (_SESSION.fullmatch(column.heading) or read_date(column.heading)):
            column.role, column.label = "amount", "Session " * column.heading.isdigit() + column.heading
    if not layout.having("amount", "awarded"):
        _make_do(layout)


def _make_do(layout: Layout) -> None:
    """With no heading for points earned: a lone column of numbers, or one row of totals for each character."""
    unknown = [column for column in layout.having(None) if column.has_numbers and column.heading]
    totals = [column for column in layout.having("total") if not column.is_told]
    names = [fold(row.at(column.index)) for column in layout.having("character")[:1] for row in layout.rows]
    if totals and len(set(names)) == len(names):
        for column in totals:
            if sign := direction(column.heading):
                column.role = "awarded" if sign > 0 else "spent"
        if not layout.first("awarded") and (total := layout.first("total")) and "total" in fold(total.heading):
            total.role = "awarded"
    elif len(unknown) == 1:
        unknown[0].role = "amount"


def _without_names(layout: Layout, known: Known) -> None:
    """Any heading that isn't ours, over numbers, is a character's."""
    past_a_character = False
    for column in layout.columns:
        role, rest, *_ = column.says
        # A character may be called Art or Hero.
        is_foreign = role is None or (
            column.has_numbers and (rest or (role in ("type", "character") and not column.has_words))
        )
        is_slip = past_a_character and column.cells and max(map(len, column.cells)) <= _LONGEST_SLIP
        if column.is_told:
            column.whose = column.whose or (rest if rest and column.role in AMOUNTS else None)
        elif fold(column.heading) in known.names:
            column.role, column.whose = "amount", column.heading
        elif role in (*AMOUNTS, "total"):
            column.role, column.whose = role, rest or None
        elif not is_foreign:
            column.role = role
        elif column.heading and (column.has_numbers or is_slip):
            column.role, column.whose = "amount", column.heading
        past_a_character = past_a_character or bool(column.whose)
    # Two rows of headings: each name stands over its own "Earned" and "Spent".
    nameless = [column for column in layout.having(*AMOUNTS, "total") if not column.whose]
    if sum(bool(layout.over_header.at(column.index)) for column in nameless) > 1:
        name = None
        for column in nameless:
            column.whose = name = layout.over_header.at(column.index) or name


def _look_at_the_cells(layout: Layout) -> None:
    counted = [column for column in layout.having(*AMOUNTS) if column.has_numbers]
    earners = {column.whose for column in counted if column.role == "awarded" and is_plain(column)}
    for column in layout.columns:
        is_wordy = column.has_words and not column.has_numbers
        if column.is_told:
            continue
        if column.role is None and is_wordy:
            sample = column.cells[:20]
            if sum(bool(read_date(cell)) for cell in sample) * 2 > len(sample) and not layout.first("date"):
                column.role = "date"
            elif column.index < len(layout.header.cells) and not layout.first("reason"):
                column.role = "reason"
        elif column.role == "type" and (layout.first("spent") or not any(direction(cell) < 0 for cell in column.cells)):
            column.role = "ignore" if layout.first("reason") else "reason"
        elif column.role in AMOUNTS and is_wordy and counted and _OVER_WORDS_TOO.search(fold(column.heading)):
            says_which = all(map(direction, column.cells)) and not any(each.role == "spent" for each in counted)
            column.role, column.whose = "type" if says_which else "reason", None  # "Purchase" beside "Cost"
        elif column.role == "amount" and is_plain(column) and column.whose in earners:
            column.role = "total"  # beside "Earned", a plain "XP" is what it comes to
