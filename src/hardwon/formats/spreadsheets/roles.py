"""What each column is for. Hints come first, then the headings, then what the cells hold."""

import re
from typing import cast, get_args

from hardwon.core.names import fold, pick, unknown
from hardwon.formats.spreadsheets import dates, layouts, words
from hardwon.formats.spreadsheets.cells import letters
from hardwon.formats.spreadsheets.hints import AMOUNTS, ColumnRole
from hardwon.formats.spreadsheets.table import EXPORTED, EXPORTED_ACCOUNT, Column, Table

_OVER_WORDS_TOO = re.compile("purchase|bought|reward|award$|spending|/| or |^experience$")
_RECORD = re.compile(r"(name|character|character.name),(race|species|ancestry|class|level|player)")


def give_roles(table: Table) -> Table:
    for name, told in table.hints.column.items():
        for column in columns_called(table, name):
            column.role, column.whose, column.account = read_role(table, told, heading := column.heading)
            column.is_settled, column.label = True, heading * words.is_opening(table.known.currency, heading)
    for column in table.having(None):
        _match_account(table, column)
    for column in (column for run in table.runs()[1:] if _sums_up(run, table) for column in run):
        column.role, column.is_settled = "ignore", True
    for column in table.having("character") or layouts.columns_of_names(table):
        column.role = "character"
    (layouts.names_in_a_column if table.first("character") else layouts.names_as_headings)(table)
    _look_at_the_cells(table)
    # A table of points spent says so once: in its title, or in its corner.
    says_spent = any(table.says_only(said, words.SPENDING) for said in (table.title, table.header.at(0)))
    if says_spent and all(each.role == "amount" and not table.numbers.has_minus(each.cells) for each in table.amounts):
        for column in table.amounts:
            column.role = "amount" if column.is_settled else "spent"
    return table


def columns_called(table: Table, name: str) -> list[Column]:
    headed = [column for column in table.columns if fold(column.heading) == fold(name)]
    return headed or [column for column in table.columns if letters(column.index) == name.upper()]


def read_role(table: Table, told: str, heading: str) -> tuple[ColumnRole, str | None, str | None]:
    """The role, the character and the account in a hint such as spent:Mara or account:Gold."""
    role, _, name = (part.strip() for part in told.partition(":"))
    if (role := pick(role, get_args(ColumnRole), "a column's role")) != "account":
        return cast(ColumnRole, role), name or None, None
    if not (account := table.known.accounts.get(words.currency_in(name or heading))):
        raise unknown("account", name or heading, table.known.accounts.values(), "Add it to the house rules first.")
    return "spent" if words.direction(heading) < 0 else "amount", None, account


def _match_account(table: Table, column: Column) -> None:
    """A column named like an account holds its amounts or its totals. "Mara gold" may stand beside "Mara XP"."""
    said, accounts = words.currency_in(column.heading), table.known.accounts
    if table.is_export and column.index >= EXPORTED.index("Reason"):
        name = column.heading.partition(EXPORTED_ACCOUNT)[2]
        column.account = accounts.get(words.currency_in(name), name) or None
        column.role, column.is_settled = "amount" if name else "reason" if said == "reason" else "ignore", True
    elif accounts and fold(column.heading) not in table.known.names:
        for whose in ("", *(each.says.rest for each in table.columns[:100] if each.says.names_the_points)):
            if account := accounts.get(said.removeprefix(f"{words.currency_in(whose)} ")):
                column.role = "spent" if words.direction(column.heading) < 0 else "amount"
                column.role = "total" if words.ROLES["total"] & words.of(column.heading) else column.role
                column.account, column.whose = account, whose or None
                return


def _sums_up(run: list[Column], table: Table) -> bool:
    """Whether a table beside the log has its names, each with figures that sum up. Other amounts are asked about."""
    (names, *figures), main = run, table.runs()[0]
    named, roles = set(map(fold, names.cells)), {each.says.role for each in figures if each.has_numbers}
    are_headings = roles - {"spent"} and any(fold(column.heading) in named for column in main)
    are_cells = roles & {"total", "ignore"} and any(fold(cell) in named for column in main for cell in column.cells)
    are_figures = not any(each.has_words for each in figures) and not any(each.is_settled for each in run)
    return names.has_words and are_figures and bool(are_headings or are_cells)


def _look_at_the_cells(table: Table) -> None:
    counted = [column for column in table.amounts if column.has_numbers]
    earners = {column.whose for column in counted if column.role == "awarded" and column.is_plain}
    for column in (column for column in table.columns if not column.is_settled):
        role, is_wordy = column.role, column.has_words and not column.has_numbers
        if column.account:
            if all(each.account != column.account for each in table.having(*AMOUNTS)) and table.has_a_row_each():
                column.role = "amount"  # a table of standings has only the account's total
        elif is_wordy and role not in ("character", "player") and _holds_currencies(table, column):
            column.role = "currency"
        elif role is None and is_wordy and column.says.role != "character":
            if column.mostly(dates.read_date) and not table.first("date"):
                column.role = "date"
            elif column.index < len(table.header.cells) and not table.first("reason"):
                column.role = "reason"
        elif role == "type" and (table.first("spent") or all(words.direction(cell) >= 0 for cell in column.cells)):
            column.role = "ignore" if table.first("reason") else "reason"
        elif role in AMOUNTS and is_wordy and counted and _OVER_WORDS_TOO.search(fold(column.heading)):
            says_which = all(map(words.direction, column.cells)) and not any(each.role == "spent" for each in counted)
            column.role, column.whose = "type" if says_which else "reason", None  # "Purchase" beside "Cost"
        elif role == "amount" and column.is_plain and column.whose in earners:
            column.role = "total"  # beside "Earned", a plain "XP" is what it comes to


def _holds_currencies(table: Table, column: Column) -> bool:
    """Whether it says what the amounts are in. A column of reasons must name both the points and something else."""
    known, said, is_type = table.known, {words.currency_in(cell) for cell in column.cells[:50]}, column.role == "type"
    told = [words.currency_in(word) for word, role in table.hints.word.items() if role.startswith("account")]
    points, money = said & {*words.units(known.currency), known.currency}, said & {*words.MONEY, *known.accounts, *told}
    if any(each.says.names_the_points for each in table.amounts):  # under "XP", Treasure is what they were given for
        return bool((points and money) or (is_type and (points or said & known.accounts.keys())))
    if points or money:
        return bool(points and money) or is_type or 2 * len(points | money) >= len(said)
    # Words that no list knows may be currencies if one has far larger amounts, or if a few types are all unknown.
    strange, peek = {kind for kind in said if words.of(kind).isdisjoint(words.OF_ANY_POINTS)}, table.numbers.peek
    cells = ((peek(row.at(c.index)), row.at(column.index)) for row in table.rows[:200] for c in table.amounts)
    largest = {words.currency_in(word): n for n, word in sorted((abs(float(n)), w) for n, w in cells if n and w)}
    is_apart = any(largest.get(kind, 0) > 30 * min(largest.values(), default=0) for kind in strange)
    is_spare = not column.role and table.first("reason") and len(said) < 5
    return bool(is_type or is_spare) if is_apart else is_type and strange == said and 1 < len(said) < 4


def owner_in_title(table: Table, among_several: bool) -> str:
    """The name in a table's title, or in a record above it such as "Name, Race, Class"."""
    known, above = table.known, table.above[-2:]
    if len(above) == 2 and _RECORD.match(fold(",".join(above[0].cells[:2]))):
        return above[1].at(0)
    if fold(owner := table.title) not in known.names:
        owner = words.rest(owner, known.currency, words.AROUND_A_NAME)
    is_name = words.read_heading(owner, known.currency).role is None and not owner[-1:].isdigit()
    return owner if fold(owner) in known.names or (among_several and is_name) else ""


def name_the_owner(table: Table, among_several: bool) -> None:
    """A table that names nobody is one character's."""
    columns = [] if table.having("character", "present") else table.having(*AMOUNTS)
    owner = table.hints.character or owner_in_title(table, among_several)
    if owner and any(not column.whose for column in table.amounts or columns):
        for column in columns:
            is_a_guess = column.whose and not column.is_settled  # "Loot" beside "XP" is not a second character
            column.role, column.whose = (None, None) if is_a_guess else (column.role, column.whose or owner)
