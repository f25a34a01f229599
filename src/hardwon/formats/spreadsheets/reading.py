"""From a file to the logs that it holds."""

from dataclasses import replace

from hardwon.core.names import fold, listing, unknown
from hardwon.core.refusal import refusal
from hardwon.formats import files
from hardwon.formats.spreadsheets import namesakes, side_tables, words
from hardwon.formats.spreadsheets.cells import Grid, letters, quoted
from hardwon.formats.spreadsheets.headings import read_heading
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, Known
from hardwon.formats.spreadsheets.layout import Column, Layout, find_layout
from hardwon.formats.spreadsheets.moves import MOST_MOVES, Log
from hardwon.formats.spreadsheets.roles import columns_called, give_roles
from hardwon.formats.spreadsheets.rows import RowReader
from hardwon.formats.spreadsheets.text_file import from_text
from hardwon.formats.spreadsheets.workbook import from_workbook, is_workbook


def read(data: bytes, name: str, hints: Hints, known: Known) -> list[Log]:
    """A log for each sheet that is to be imported. One with `problems` still says how its columns were read."""
    files.within_limit(data, name)
    known = replace(known, names=known.names.union(map(fold, hints.name)))
    grids = (
        from_workbook(data, name) if is_workbook(data) else [from_text(files.decode(data, name), name, hints.separator)]
    )
    kept = (
        replace(grid, rows=[row for row in grid.rows if not hints.skips(row.number)]) for grid in _wanted(grids, hints)
    )
    layouts = [find_layout(grid, hints.header, known.currency) for grid in kept if grid.rows]
    if not layouts:
        raise refusal("invalid", f"{name} is empty.")
    for layout in layouts:
        give_roles(layout, hints, known)
    chosen = layouts if hints.sheet else _logs_among(layouts)
    _check_column_hints(chosen, hints)
    logs = [Log(layout, f"Worksheet {layout.title}: " if len(grids) > 1 else "") for layout in chosen]
    for log in logs:
        _name_the_owner(log.layout, hints, known, among_several=len(logs) > 1)
        _check_layout(log, hints, known)
        if not log.problems:
            _warn_of_unread_numbers(log)
            RowReader(log, hints, known).read(room=MOST_MOVES - sum(len(each.moves) for each in logs))
    titles = [quoted(str(layout.title)) for layout in chosen]
    if len(chosen) > 1 and not hints.sheet and not _go_together(chosen, known):
        advice = "Set “Sheet” to one or more of them"
        logs[0].problems.insert(0, f"The worksheets {listing(titles)} could each be the log. {advice}.")
    unread = [quoted(str(grid.title)) for grid in grids if grid.rows and quoted(str(grid.title)) not in titles]
    if unread and not hints.sheet:
        logs[0].warnings.append(f"Left out: the worksheet {listing(unread)}. “Sheet” chooses what is read.")
    return logs


def _wanted(grids: list[Grid], hints: Hints) -> list[Grid]:
    by_title = {fold(grid.title): grid for grid in grids if grid.title}
    for title in hints.sheet:
        if fold(title) not in by_title:
            raise unknown("worksheet", title, (str(grid.title) for grid in by_title.values()))
    return [by_title[key] for key in dict.fromkeys(map(fold, hints.sheet))] or [g for g in grids if not g.hidden]


def _logs_among(layouts: list[Layout]) -> list[Layout]:
    """A log has amounts. Unlike a summary, it also says when or what for."""
    counted = [layout for layout in layouts if any(column.has_numbers for column in layout.having(*AMOUNTS))]
    labelled = [layout for layout in counted if layout.having("date", "session", "reason")]
    return [layout for layout in labelled if not _is_price_list(layout)] or labelled or counted or layouts[:1]


def _is_price_list(layout: Layout) -> bool:
    only_costs = all(column.role == "spent" and not column.whose for column in layout.having(*AMOUNTS))
    return only_costs and not layout.having("character", "date", "session")


def _check_column_hints(layouts: list[Layout], hints: Hints) -> None:
    columns = [column for layout in layouts for column in layout.columns]
    for name in hints.column:
        if not any(columns_called(layout, name) for layout in layouts):
            raise unknown("column", name, (column.heading or letters(column.index) for column in columns))


def _name_the_owner(layout: Layout, hints: Hints, known: Known, among_several: bool) -> None:
    """A sheet that names nobody is one character's. A worksheet's title may say whose."""
    title = read_heading(layout.title or "", known.currency)
    owner = title.rest if title.role in (None, "amount") and not title.rest[-1:].isdigit() else None
    if fold(layout.title or "") in known.names:
        owner = layout.title
    elif not among_several and fold(owner or "") not in known.names:
        owner = None
    columns = [] if layout.having("character", "present") else layout.having(*AMOUNTS)
    if any(not column.whose for column in columns) and (owner := hints.character or owner):
        for column in columns:
            if column.whose and not column.is_told:  # "Loot" beside "XP" is not a second character
                column.role, column.whose = None, None
            else:
                column.whose = column.whose or owner


def _go_together(layouts: list[Layout], known: Known) -> bool:
    """Whether the worksheets are a tab for each character, or one of points earned and one of points spent."""
    amounts = [layout.having(*AMOUNTS) for layout in layouts]
    if sorted(sorted({column.role == "spent" for column in columns}) for columns in amounts) == [[False], [True]]:
        return all(_speaks_of_points(layout, known) for layout in layouts if layout.first("spent"))
    # A tab such as "Treasury" shows by its other headings.
    are_alike = bool(set.intersection(*({fold(column.heading) for column in columns} for columns in amounts)))
    return all(
        column.whose
        and column.whose in str(layout.title)
        and (are_alike or fold(column.whose) in known.names or column.says.counts_points)
        for layout, columns in zip(layouts, amounts, strict=True)
        for column in columns
    )


def _speaks_of_points(layout: Layout, known: Known) -> bool:
    """The "Cost" on a tab called "Loot" is money."""
    said = words.of(" ".join([str(layout.title), *layout.header.cells]))
    return bool(
        (words.units(known.currency) | words.SPENDING | words.KINDS_OF_CHARGE | {"advances"}).intersection(said)
    )


def _check_layout(log: Log, hints: Hints, known: Known) -> None:
    layout, example = log.layout, "column A to character and column B to amount"
    if not layout.header.number and not hints.column:
        advice = f"Add one, such as Character, XP, Reason, or set “Header” to 0 and name the columns: set {example}"
        log.refuse(f"No row of headings was found. {advice}.")
    elif not layout.having(*AMOUNTS):
        headings = listing(quoted(column.heading) for column in layout.columns[:12])
        advice = f"Name the columns, as in setting {example}, or set “Header” to the row of headings"
        log.refuse(f"No column of amounts was found among {headings}. {advice}.")
    else:
        _check_owners(log, known)
        _check_twins(log)
        side_tables.check(log)


def _check_owners(log: Log, known: Known) -> None:
    layout, amounts = log.layout, log.layout.having(*AMOUNTS)
    if layout.having("character", "present") or (layout.blocks and not any(column.whose for column in amounts)):
        return
    strange = [each for each in layout.columns if each.has_words and each.says.role is None and each not in amounts]
    strange = [column for column in strange if not column.is_told]
    names = f"set the column of names, such as {letters(strange[0].index) if strange else 'A'}, to character"
    for column in amounts:
        letter = letters(column.index)
        if not column.whose:
            advice = f"Set “Character” to their name, or {names}"
            if any(each.whose for each in amounts):
                advice += f", or set column {letter} to ignore. {namesakes.advice(column.heading)}"
            elif log.prefix:
                advice += f". {namesakes.advice(str(layout.title))}"
            log.refuse(f"Nothing says whose points are in {column.name}. {advice}.")
        elif len(amounts) == 1 and strange and column.whose == column.heading and fold(column.whose) not in known.names:
            advice = f'If so, set column {letter} to "amount:{column.whose}". If not, {names}'
            if not column.is_told:
                log.refuse(f"Is {column.name} a character's? {advice}.")


def _check_twins(log: Log) -> None:
    plain: dict[tuple[str | None, str], Column] = {}
    for column in log.layout.having(*AMOUNTS):
        if column.is_plain and column.cells and not column.is_told:
            twin = plain.setdefault((column.role, fold(column.whose or "")), column)
            if twin is not column:
                advice = f"Set column {letters(column.index)} to ignore, or to {column.role} to count both"
                log.refuse(f"Both {twin.name} and {column.name} could hold the points. {advice}.")


def _warn_of_unread_numbers(log: Log) -> None:
    for column in log.layout.having(None):
        if column.has_numbers:
            log.warn(f"The numbers in {column.name} were left out. To count them, set the column to amount.")
