"""What the import of a spreadsheet answers with."""

from typing import Any

from hardwon.core.accounts import accounts_of
from hardwon.core.points import Points
from hardwon.core.refusal import Code, Reason, Refused
from hardwon.core.state import AnyState
from hardwon.formats.spreadsheets.cells import letters
from hardwon.formats.spreadsheets.hints import MOST_SHOWN, ColumnRole, Order, Question, among, spans_of
from hardwon.formats.spreadsheets.table import Column, Table
from hardwon.ledger.batch import Batch
from hardwon.ledger.results import FindingView, Number, Result, plain
from hardwon.ledger.transfer.imported_rows import RowEffect
from hardwon.ledger.views import log
from hardwon.ledger.views.changes import in_words


class ColumnReport(Result):
    column: str  # its letter
    heading: str
    role: ColumnRole
    character: str | None  # whose amounts it holds, in a sheet without a column of names
    account: str | None
    examples: list[str]

    def reading(self) -> str:
        return ": ".join(filter(None, (self.role.replace("ignore", "left out"), self.account, self.character)))


class SheetReport(Result):
    worksheet: str | None
    header: int  # the number of the row with the headings, or 0
    order: Order
    columns: list[ColumnReport]
    left_out: dict[str, str]  # why rows were not imported, and which

    def shape(self) -> str:
        return f"{f'headings in row {self.header}' if self.header else 'no headings'}, {self.order.replace('-', ' ')}"


class CharacterReport(Result):
    name: str
    added: bool
    awarded: Number  # by this import, as is `charged`
    charged: Number
    balance: Number  # after it
    before: dict[str, Any]  # the balance, points earned, level or Rank, and accounts. Empty for a new character
    after: dict[str, Any]

    def changes(self) -> dict[str, str]:
        both = {key: [after if self.added else self.before.get(key, 0), after] for key, after in self.after.items()}
        return {label: " → ".join(dict.fromkeys(map(in_words, figures))) for label, figures in both.items()}


class SpreadsheetReport(Result):
    recorded: bool  # False in a preview
    sheets: list[SheetReport]
    new_entries: int
    already_imported: int
    characters: list[CharacterReport]
    warnings: list[str]
    choices: list[Question]  # the warnings again, each with the answers that would read the file another way
    findings: list[FindingView]

    def summary(self) -> str:
        entries = f"{self.new_entries:,} {'entry' if self.new_entries == 1 else 'entries'}"
        done = f"Recorded {entries}." if self.recorded else f"Would record {entries}."
        known = f" Already imported: {self.already_imported:,}." if self.already_imported else ""
        return (done if self.new_entries else "Nothing new to record.") + known


class Unreadable(Refused):
    """A refusal that holds the reader's `questions`, and how far it got with the `sheets`."""

    def __init__(self, tables: list[Table], code: Code = "invalid") -> None:
        self.questions, self.sheets = _gathered(tables, "questions"), [_sheet(table) for table in tables]
        super().__init__(*(Reason(code, " ".join([each.text, *map(str, each.answers)])) for each in self.questions))


def report_of(batch: Batch, tables: list[Table], rows: list[RowEffect], recorded: bool) -> SpreadsheetReport:
    moved: dict[str, list[Points]] = {row.character: [] for row in rows if row.character}
    for row in (row for row in rows if not row.entry and row.account is None):
        moved[row.character].append(row.amount)
    return SpreadsheetReport(
        recorded=recorded,
        sheets=[_sheet(table) for table in tables],
        new_entries=len(batch),
        already_imported=sum(bool(row.entry) for row in rows),
        characters=[_character(batch, *each) for each in moved.items()],
        warnings=[warning.text for warning in _gathered(tables, "warnings")],
        choices=_gathered(tables, "warnings"),
        findings=log.findings(batch.state, batch.findings(moved), batch.access.person),
    )


def _character(batch: Batch, character: str, moved: list[Points]) -> CharacterReport:
    own, gained = batch.state.characters[character], sum(amount for amount in moved if amount > 0)
    figures = plain({"awarded": gained, "charged": gained - sum(moved), "balance": own.balance})
    before, after = _figures(batch.before, character), _figures(batch.state, character)
    return CharacterReport(name=own.name, added=not before, before=before, after=after, **figures)


def _figures(state: AnyState, character: str) -> Any:
    if not (own := state.characters.get(character)):
        return {}
    derived = state.game.derived(state, own)
    standing = {state.game.label(key): derived[key] for key in ("level", "rank") if key in derived}
    return plain({"Balance": own.balance, "Earned": own.earned} | standing | accounts_of(state, own))


def _gathered(tables: list[Table], sort: str) -> list[Question]:
    """The tables' questions or warnings, each once. Among several worksheets, each names its own."""
    several = len({table.grid.title for table in tables}) > 1
    named = {f"Worksheet {t.grid.title}: " * several + q.text: q.answers for t in tables for q in getattr(t, sort)}
    more = [Question(f"And {len(named) - MOST_SHOWN:,} more.")] * (len(named) > MOST_SHOWN)
    return [Question(*each) for each in [*named.items()][:MOST_SHOWN]] + more


def _column(c: Column) -> ColumnReport:
    role = "account" if c.account and c.role != "total" else c.role or "ignore"
    read_as: dict[str, Any] = {"role": role, "character": c.whose, "account": c.account}
    return ColumnReport(column=letters(c.index), heading=c.heading, examples=[t[:40] for t in c.cells[:3]], **read_as)


def _sheet(table: Table) -> SheetReport:
    rows = table.left_out | {row.number: "skipped" for row in table.grid.rows if among(table.hints.skip, row.number)}
    left_out = {why: spans_of(row for row in rows if rows[row] == why) for why in dict.fromkeys(rows.values())}
    header, title, columns = table.header.number, table.grid.title, [*map(_column, table.columns)]
    return SheetReport(worksheet=title, header=header, order=table.order, columns=columns, left_out=left_out)
