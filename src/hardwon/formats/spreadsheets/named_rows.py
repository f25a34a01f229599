"""The roles in a sheet with a column of names."""

import re

from hardwon.core.names import fold
from hardwon.formats.spreadsheets.amounts import Amounts
from hardwon.formats.spreadsheets.dates import read_date
from hardwon.formats.spreadsheets.hints import AMOUNTS, Known
from hardwon.formats.spreadsheets.labels import direction
from hardwon.formats.spreadsheets.layout import Column, Layout
from hardwon.formats.spreadsheets.words import ATTENDEES

_SESSION = re.compile(r"(?:session|sess|s|game|week|episode|ep|sitzung)?\.? ?#?\d{1,4}\b.*", re.IGNORECASE)


def find_names(layout: Layout, known: Known) -> Column | None:
    """The column headed "Character", or else "Name" or "Player", or else one that shows by other signs."""
    points_are_shared = any(column.says.counts_points and not column.says.rest for column in layout.columns)
    # "Character" may also head a row of names, over a column of sessions.
    columns = [each for each in layout.having(None) if points_are_shared or not each.mostly(_SESSION.fullmatch)]
    columns = [each for each in columns if not each.has_numbers or (each.has_words and not each.says.rest)]
    if headed := [column for column in columns if column.says.role in ("character", "player")]:
        return min(headed, key=lambda each: (bool(each.says.rest), each.says.role == "player", each.says.is_bare_name))
    sessions_run_across = any(column.has_numbers and _is_session(column.heading) for column in layout.columns[1:3])
    for column in columns:
        if (
            (column.says.role is None and known.names.intersection(map(fold, column.cells)))
            or (points_are_shared and fold(column.heading) in ATTENDEES and not column.is_ticked)
            or (sessions_run_across and column is layout.columns[0] and column.says.role in (None, "amount", "session"))
        ):
            return column
    return None


def give_roles(layout: Layout, known: Known) -> None:
    for column in layout.having(None):
        role, rest, *_ = column.says
        if role == "character":
            column.role = "ignore"
        elif not (rest and (column.has_numbers or role in AMOUNTS)):
            column.role = role
    _find_parts_of_a_sum(layout, Amounts(known.currency))
    if any(column.is_plain and column.has_numbers for column in layout.having("amount", "awarded")):
        return  # "Starting XP" beside "XP earned" is not more of them
    for column in layout.having(None):
        if column.says.role in AMOUNTS and column.says.counts_points:  # "Combat XP", but not "Silver spent"
            column.role, column.label = column.says.role, column.heading
        elif column.has_numbers and _is_session(column.heading):
            column.role, column.label = "amount", "Session " * column.heading.isdigit() + column.heading
    if not layout.having("amount", "awarded"):
        _make_do(layout)


def _is_session(text: str) -> bool:
    return bool(_SESSION.fullmatch(text) or read_date(text))


def _find_parts_of_a_sum(layout: Layout, amounts: Amounts) -> None:
    """Whatever their headings, columns that add up to "XP" or to "Total" are the points, which count once."""
    numeric = [column for column in layout.having(None, "amount", "awarded", "total") if column.has_numbers]
    parts = [each for each in numeric if each.role is None or (each.role != "total" and not each.is_plain)]
    for whole in (each for each in numeric if len(parts) > 1 and each not in parts and not each.is_told):
        rows = [row for row in layout.rows[:20] if amounts.peek(row.at(whole.index))]
        fits = sum(
            amounts.peek(row.at(whole.index)) == sum(amounts.peek(row.at(part.index)) or 0 for part in parts)
            for row in rows
        )
        if 2 * fits > len(rows):
            # "XP" may also hold charges and odd awards, so it is the one that is read.
            for part in (part for part in parts if not part.is_told):
                part.role = "amount" if whole.role == "total" else "ignore"
                part.label = "Session " * part.heading.isdigit() + part.heading
            return


def _make_do(layout: Layout) -> None:
    """With no heading for points earned: one row of totals for each character, or a lone column of numbers."""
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
