"""What each column is for. A column that gets no role is left out."""

import re
from typing import cast, get_args

from hardwon.core.names import fold, pick
from hardwon.formats.spreadsheets import named_columns, named_rows, side_tables
from hardwon.formats.spreadsheets.amounts import Amounts
from hardwon.formats.spreadsheets.cells import letters
from hardwon.formats.spreadsheets.dates import read_date
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Known, Role
from hardwon.formats.spreadsheets.labels import direction, is_spending
from hardwon.formats.spreadsheets.layout import Column, Layout

_OVER_WORDS_TOO = re.compile("purchase|bought|reward|award$|spending|/| or ")


def give_roles(layout: Layout, hints: Hints, known: Known) -> None:
    """Hints come first, then the headings, then what the cells hold."""
    for name, told in hints.column.items():
        role, _, whose = told.partition(":")
        for column in columns_called(layout, name):
            column.role = cast(Role, pick(role, get_args(Role), "a column's role"))
            column.whose, column.is_told = whose.strip() or None, True
    for column in (column for table in side_tables.summaries(layout) for column in table):
        column.role, column.is_told = "ignore", True
    if names := layout.first("character") or named_rows.find_names(layout, known):
        names.role = "character"
        named_rows.give_roles(layout, known)
    else:
        named_columns.give_roles(layout, hints, known)
    _look_at_the_cells(layout)
    # A table of points spent says so once: in its worksheet's title, or in its corner.
    says_spent = any(is_spending(said, known.currency) for said in (layout.title or "", layout.header.at(0)))
    columns, amounts = layout.having("amount"), Amounts(known.currency)
    if (
        says_spent
        and not layout.having("spent", "awarded")
        and not any(amounts.has_minus(each.cells) for each in columns)
    ):
        for column in columns:
            column.role = "amount" if column.is_told else "spent"


def columns_called(layout: Layout, name: str) -> list[Column]:
    headed = [column for column in layout.columns if fold(column.heading) == fold(name)]
    return headed or [column for column in layout.columns if letters(column.index) == name.upper()]


def _look_at_the_cells(layout: Layout) -> None:
    counted = [column for column in layout.having(*AMOUNTS) if column.has_numbers]
    earners = {column.whose for column in counted if column.role == "awarded" and column.is_plain}
    for column in layout.columns:
        is_wordy = column.has_words and not column.has_numbers
        if column.is_told:
            continue
        if column.role is None and is_wordy:
            if column.mostly(read_date) and not layout.first("date"):
                column.role = "date"
            elif column.index < len(layout.header.cells) and not layout.first("reason"):
                column.role = "reason"
        elif column.role == "type" and (layout.first("spent") or not any(direction(cell) < 0 for cell in column.cells)):
            column.role = "ignore" if layout.first("reason") else "reason"
        elif column.role in AMOUNTS and is_wordy and counted and _OVER_WORDS_TOO.search(fold(column.heading)):
            says_which = all(map(direction, column.cells)) and not any(each.role == "spent" for each in counted)
            column.role, column.whose = "type" if says_which else "reason", None  # "Purchase" beside "Cost"
        elif column.role == "amount" and column.is_plain and column.whose in earners:
            column.role = "total"  # beside "Earned", a plain "XP" is what it comes to
