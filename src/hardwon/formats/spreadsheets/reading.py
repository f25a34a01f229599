"""From a file to the tables in it that are the log. Any other is a summary, is listed as left out or is asked about."""

from itertools import groupby

from hardwon.core.names import fold, listing, unknown
from hardwon.core.refusal import refusal
from hardwon.formats import files
from hardwon.formats.spreadsheets import audit, roles, rows, splitting, totals, words, workbook
from hardwon.formats.spreadsheets.cells import encoding_warnings, from_text, letters, quoted
from hardwon.formats.spreadsheets.hints import AMOUNTS, Hints, among, answer, skipping
from hardwon.formats.spreadsheets.table import Known, Table

MOST_POSTINGS = 500_000


def read(data: bytes, name: str, hints: Hints, known: Known) -> list[Table]:
    """The tables to import. One with `questions` still says how its columns were read."""
    files.within_limit(data, name)
    encoding = "" if data.startswith(workbook.SIGNATURES) else hints.encoding or files.encoding_of(data)
    grids = [from_text(data, name, encoding, hints.separator)] if encoding else workbook.from_workbook(data, name)
    by_title = {fold(grid.title): grid for grid in grids if grid.title}
    for title in (title for title in hints.sheet if fold(title) not in by_title):
        raise unknown("worksheet", title, (str(grid.title) for grid in by_title.values()))
    grids = [by_title[key] for key in dict.fromkeys(map(fold, hints.sheet))] or grids
    splitter = splitting.Splitter(hints, known._replace(names=known.names.union(map(fold, hints.name))))
    if not (tables := [roles.give_roles(table) for grid in grids for table in splitter.tables(grid)]):
        raise refusal("invalid", f"{name} is empty.")
    width = max(len(row.cells) for grid in grids for row in grid.rows) if hints.column else 0  # with the skipped rows
    for column in hints.column.keys() - map(letters, range(width)):
        if not any(roles.columns_called(table, column) for table in tables):
            raise unknown("column", column, (c.heading or letters(c.index) for table in tables for c in table.columns))
    logs, room = _logs_among(tables), MOST_POSTINGS
    logs[0].warnings[:0] = encoding_warnings(data, encoding) if encoding else []
    for log in logs if not logs[0].questions else ():
        audit.before_the_rows(log)
        if not log.questions and (room := room - rows.RowReader(log).read(room)) < 0:
            raise refusal("invalid", f"{name} is over the limit of {MOST_POSTINGS:,} amounts in a file.")
        if not log.questions:
            audit.after_the_rows(log)
    if not any(log.questions for log in logs):
        _account_for([table for table in tables if table not in logs], logs)
    return logs


def _logs_among(tables: list[Table]) -> list[Table]:
    hints, sheets = tables[0].hints, {}
    for own in ([*own] for _, own in groupby(tables, lambda table: table.grid.title)):
        likely = _likeliest(own)
        kept = [table for table in own if table is likely[0] or among(hints.keep, table.header.number)]
        sheets[likely[0]] = likely if _go_together(likely) else kept
    wanted = [*sheets] if hints.sheet else _likeliest([*sheets])
    logs, titles = [log for first in wanted for log in sheets[first]], [str(first.grid.title) for first in wanted]
    if len(wanted) > 1 and not hints.sheet and not _go_together(wanted):
        answers = [*(answer(f"Read {title}", sheet=[title]) for title in titles), answer("Read them all", sheet=titles)]
        logs[0].ask(f"The worksheets {listing(map(quoted, titles))} could each be the log.", *answers)
    for log in logs:
        roles.name_the_owner(log, among_several=len(logs) > 1)
        log.left_out |= {row.number: "above the headings" for row in log.above}
    return logs


def _likeliest(tables: list[Table]) -> list[Table]:
    """A log has amounts. Unlike a price list, it says who or when. Unlike a summary, it says when or what for."""

    def signs(table: Table) -> list[bool]:
        counted = [column for column in table.having(*AMOUNTS) if column.has_numbers]
        says_who = any(c.whose or c.role != "spent" for c in counted) or table.having("character", "date", "session")
        says_why, summed = table.having("date", "session", "reason"), [c.says.role == "total" for c in table.amounts]
        return [not table.grid.hidden, bool(counted), bool(says_who), bool(says_why), not any(summed)]

    best = max(map(signs, tables))
    return [table for table in tables if signs(table) == best][: None if best[1] else 1]


def _go_together(tables: list[Table]) -> bool:
    """Whether they are one of points earned and one of points spent, or one for each character."""
    known, sorts = tables[0].known, [{column.role == "spent" for column in table.amounts} for table in tables]
    if sorts in ([{False}, {True}], [{True}, {False}]):
        spent = tables[sorts.index({True})]  # the "Cost" on a tab called "Loot" is money
        ours = words.units(known.currency) | words.SPENDING | words.KINDS_OF_CHARGE | {"advances"}
        return bool(ours & words.of(" ".join([spent.title, *spent.header.cells])))
    # A tab such as "Treasury" shows by its other headings.
    are_alike = set.intersection(*({fold(column.heading) for column in table.amounts} for table in tables))
    owners = {table: roles.owner_in_title(table, True) for table in tables if not table.having("character", "present")}
    are_ours = (fold(owners[t]) in known.names or any(c.says.names_the_points for c in t.amounts) for t in owners)
    return len(owners) == len(tables) > 1 and all(owners.values()) and bool(are_alike or all(are_ours))


def _account_for(others: list[Table], logs: list[Table]) -> None:
    """Another table's amounts are a question, unless they are the log's totals or, on another worksheet, nobody's."""
    sums, read = totals.Sums([each for log in logs for each in log.postings]), {log.grid.title: log for log in logs}
    for table in others:
        is_in_doubt = not (table.grid.hidden or totals.is_summary(table, sums))
        if log := read.get(table.grid.title):
            taken = [row.number for row in (*table.above, table.header, *table.rows)]
            log.left_out |= dict.fromkeys(taken, "another table")
            span, too = f"{taken[0]}-{taken[-1]}", answer("Read it too", keep=str(table.header.number))
            if is_in_doubt:
                log.ask(f"Rows {span} are another table, whose amounts could be points.", too, skipping(span))
        elif is_in_doubt and (table.first("character") or any(c.whose and sums.has(c.whose) for c in table.columns)):
            answers = answer("Read it too", sheet=[*read, table.grid.title]), answer("Leave it out", sheet=[*read])
            logs[0].ask(f"The amounts in the worksheet {quoted(str(table.grid.title))} could be points too.", *answers)
    if unread := dict.fromkeys(str(table.grid.title) for table in others if table.grid.title not in read):
        more = (answer(f"Read {title} too", sheet=[*read, title]) for title in unread)
        logs[0].warn(f"Left out: the worksheet {listing(map(quoted, unread))}.", *more)
