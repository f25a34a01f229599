"""Other tables beside the log, past an empty column. Their rows have nothing to do with the log's."""

from collections.abc import Iterator

from hardwon.core.names import fold
from hardwon.formats.spreadsheets.cells import letters
from hardwon.formats.spreadsheets.hints import AMOUNTS
from hardwon.formats.spreadsheets.layout import Column, Layout
from hardwon.formats.spreadsheets.moves import Log


def summaries(layout: Layout) -> Iterator[list[Column]]:
    """Tables of the log's names, each with figures that sum up. Other amounts could be more of the log."""
    main, *others = _tables(layout)
    for table in others:
        names, *figures = table
        if not names.has_words or any(each.has_words for each in figures) or any(each.is_told for each in table):
            continue
        named = set(map(fold, names.cells))
        roles = {each.says.role for each in figures if each.has_numbers}
        are_headings = any(fold(column.heading) in named for column in main)
        are_cells = any(fold(cell) in named for column in main for cell in column.cells)
        if (are_headings and roles - {"spent"}) or (are_cells and roles & {"total", "ignore"}):
            yield table


def check(log: Log) -> None:
    """Amounts with labels of their own may be a list of prices, or of other characters' purchases."""
    main, *others = _tables(log.layout)
    if not any(column.role in AMOUNTS for column in main):
        return
    for label, *columns in others:
        if label.role in AMOUNTS or label.whose or not label.cells:
            continue
        for column in columns:
            is_like_the_first = column.whose and label.heading == main[0].heading  # a table for each character
            if column.role in AMOUNTS and column.cells and not (column.is_told or is_like_the_first):
                letter, role = letters(column.index), column.role
                advice = f"Set column {letter} to ignore, or to {role} if its rows are those of the log"
                log.refuse(f"The amounts in {column.name} seem to be part of another table. {advice}.")


def _tables(layout: Layout) -> list[list[Column]]:
    tables: list[list[Column]] = [[]]
    for column in layout.columns:
        if tables[-1] and column.index > tables[-1][-1].index + 1:
            tables.append([])
        tables[-1].append(column)
    return tables
