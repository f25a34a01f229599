"""What the import of a spreadsheet answers with."""

from hardwon.formats.spreadsheets.cells import letters
from hardwon.formats.spreadsheets.hints import Order, Role
from hardwon.formats.spreadsheets.moves import Log
from hardwon.ledger.results import FindingView, Number, Result


class ColumnReport(Result):
    column: str
    """Its letter."""
    heading: str
    role: Role
    character: str | None
    """Whose amounts it holds, in a sheet without a column of names."""
    examples: list[str]


class SheetReport(Result):
    worksheet: str | None
    header: int
    """The number of the row with the headings, or 0."""
    order: Order
    columns: list[ColumnReport]

    def shape(self) -> str:
        headings = f"headings in row {self.header}" if self.header else "no headings"
        return f"{headings}, {self.order.replace('-', ' ')}"


class CharacterReport(Result):
    name: str
    added: bool
    awarded: Number
    """By this import, as is `charged`."""
    charged: Number
    balance: Number
    """After it."""


class SpreadsheetReport(Result):
    recorded: bool
    """False in a preview."""
    sheets: list[SheetReport]
    new_entries: int
    already_imported: int
    characters: list[CharacterReport]
    warnings: list[str]
    findings: list[FindingView]

    def summary(self) -> str:
        entries = f"{self.new_entries:,} {'entry' if self.new_entries == 1 else 'entries'}"
        done = f"Recorded {entries}." if self.recorded else f"Would record {entries}."
        known = f" Already imported: {self.already_imported:,}." if self.already_imported else ""
        return (done if self.new_entries else "Nothing new to record.") + known


def sheet_report(log: Log) -> SheetReport:
    columns = [
        ColumnReport(
            column=letters(column.index),
            heading=column.heading,
            role=column.role or "ignore",
            character=column.whose,
            examples=[cell[:40] for cell in column.cells[:3]],
        )
        for column in log.layout.columns
    ]
    return SheetReport(worksheet=log.layout.title, header=log.layout.header.number, order=log.order, columns=columns)
