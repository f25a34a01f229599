"""An old campaign in from its spreadsheet, as ordinary entries."""

import difflib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from hardwon.core import limits
from hardwon.core.actions import identity, roster
from hardwon.core.fields import check_size, read
from hardwon.core.history import History
from hardwon.core.names import fold, listing
from hardwon.core.refusal import refusal
from hardwon.formats.spreadsheets import reading, words
from hardwon.formats.spreadsheets.hints import Hints, answer, spans_of
from hardwon.formats.spreadsheets.table import NOWHERE, Known, Posting, Table
from hardwon.ledger.access import Access
from hardwon.ledger.batch import Batch, batch
from hardwon.ledger.transfer import log_table
from hardwon.ledger.transfer.imported_rows import KEY, ImportedRows, RowEffect
from hardwon.ledger.transfer.spreadsheet_reports import SpreadsheetReport, Unreadable, report_of

_Naming = roster.Newcomer | identity.Renamed
_MOST_COMPARED = 300  # names, each with every other


def import_spreadsheet(
    access: Access, data: bytes, name: str, hints: Mapping[str, Any] | None = None, preview: bool = False
) -> SpreadsheetReport:
    """Record the rows that no earlier import did: all of them, or none. `hints` are the fields of `Hints`."""
    check_size(hints)
    access.only_gm("import a spreadsheet")
    told = read(Hints, hints or {})
    with access.reading() as history:
        rules = history.state.rules
        accounts = {words.currency_in(account): account for account in (*told.add_account, *rules.accounts)}
        known = Known(fold(rules.currency), frozenset(_bearers(history)), accounts)
    tables = reading.read(data, name, told, known)
    if any(table.questions for table in tables):
        raise Unreadable(tables)
    with batch(access, preview) as entries:
        return report_of(entries, tables, _Import(entries, tables).record(), recorded=not preview)


def _bearers(history: History) -> dict[str, list[str]]:
    """Each name, and the characters that have had it. Its present bearer comes first."""
    characters = history.state.characters
    bearers = defaultdict(list, {fold(each.name): [each.id] for each in characters.values()})
    facts = (fact for entry in history.timeline.entries for fact in (*entry.earlier, entry.fact))
    for fact in (fact for fact in facts if isinstance(fact, _Naming) and fact.character in characters):
        bearers[fold(words.unmarked(fact.name))].append(fact.character)
    return bearers


class _Import:
    def __init__(self, entries: Batch, tables: list[Table]) -> None:
        self._batch, self._tables, self._earlier = entries, tables, ImportedRows(entries.history, entries.keys(KEY))
        self._ids, self._first, self._first_rows = self._known_characters(), tables[0], dict[str, object]()
        self._rows = {table: {self._effect(table, each): each for each in table.postings} for table in tables}

    def record(self) -> list[RowEffect]:
        """Add an entry for each row that has none."""
        entries, changes = self._batch, [change for rows in self._rows.values() for change in rows]
        for table, rows in self._rows.items():
            self._earlier.match(table, rows)
            for row in (row for row in rows if table.is_export and not row.entry):
                row.entry = log_table.own_entry(entries.history, entries.access.person, rows[row].row)
            first = {rows[row].row.number for row in rows if row.totals == (0, 0) and not row.entry}
            if first and not log_table.states_totals(table):
                table.warn(f"Row {spans_of(first)}: starting points go to the balance, and don't count as earned.")
        if (gone := spans_of(self._earlier.left_behind(changes))) and not self._first.is_export:
            advice = "If their rows were changed or deleted, strike them"
            self._first.warn(f"Earlier imports made entries that match no row of this file: {gone}. {advice}.")
        accounts, key = entries.state.rules.accounts, f"{KEY}#{len(entries.history) + 1}"
        used = dict.fromkeys([each.account for each in self._first.columns] + [row.account for row in changes])
        if added := [account for account in used if account and account not in accounts]:
            entries.add("set-rules", {"rules": {"accounts": [*accounts, *added]}})
            self._first.warn(f"The house rules gain the account{'s' * (len(added) > 1)} {listing(added)}.")
        self._add_characters()
        entries.add_all(self._actions(), key)
        return changes

    def _known_characters(self) -> dict[str, str]:
        """Each name's character. Where a name has passed to another, its rows stay with the one that got them."""
        bearers, postings = _bearers(self._batch.history), [each for table in self._tables for each in table.postings]
        names = {fold(each.character) for each in postings}
        if len(self._batch.state.characters) + len(names - bearers.keys()) > limits.CHARACTERS:
            advice = f"A campaign holds at most {limits.CHARACTERS:,}. Check which column is read as the names"
            raise refusal("invalid", f"The spreadsheet names {len(names):,} characters. {advice}.")
        ids = {name: bearers[name][0] for name in names & bearers.keys()}
        for name in (name for name in ids if len(set(bearers[name])) > 1):
            texts = {each.text for each in postings if fold(each.character) == name}
            got = Counter(entry.character for entry in self._earlier.unmatched.values() if entry.text in texts)
            ids[name] = max(bearers[name], key=got.__getitem__)
        return ids

    def _effect(self, table: Table, posting: Posting) -> RowEffect:
        name, amount, column, totals = fold(posting.character), posting.amount, posting.column, None
        if posting.account is None and (totals := log_table.stated_totals(table, posting.row)) is None and amount:
            is_first = self._first_rows.setdefault(name, posting.row) is posting.row
            types = (posting.row.at(each.index) for each in table.columns if each.says.role == "type")
            is_never_spent = amount < 0 and not self._batch.state.rulebook.sells_traits and "spent" not in column.slot
            if is_never_spent or (amount < 0 and column.role == "awarded" and table.first("spent")):
                totals = amount, 0  # taken back
            elif amount > 0 and column.role == "spent":
                totals = 0, -amount  # a refund
            elif amount > 0 and is_first and words.is_opening(table.known.currency, posting.text, *types):
                totals = 0, 0  # starting points
        is_usual = not totals or totals == (max(amount, 0), max(-amount, 0))
        return RowEffect(self._ids.get(name, name), posting.account, amount, posting.text, None if is_usual else totals)

    def _add_characters(self) -> None:
        """Add those that the campaign lacks. A slip in a name would split one character's points between two."""
        new: dict[str, dict[str, Any]] = {}
        for table, rows in self._rows.items():
            players, sharers = table.first("player"), Counter((each.row.number, each.column) for each in table.postings)
            for row, each in rows.items():
                if (name := fold(each.character)) not in self._ids and not row.entry:
                    fields = new.setdefault(name, {"character": each.character, "opening": {"balance": 0}})
                    if players and sharers[each.row.number, each.column] == 1 and each.row.at(players.index):
                        fields["player"] = each.row.at(players.index)
        others = {_plain(each.name): each.name for each in self._batch.state.characters.values()}
        for name, fields in new.items():
            self._ids[name], key, own = str(self._batch.add("add", fields).about()), _plain(name), fields["character"]
            if len(others) < _MOST_COMPARED and not self._first.is_export:
                short = [other for other in others if f"{other} ".startswith(f"{key} ") or key.startswith(f"{other} ")]
                for other in map(others.get, (short or difflib.get_close_matches(key, others, cutoff=0.85))[:1]):
                    one = answer("They are one", name={own: [other]})
                    self._first.warn(f"{own} is new, and much like {other}.", one)
                others[key] = own

    def _actions(self) -> Iterator[tuple[str, dict[str, Any], str]]:
        for table, row, posting in ((table, *each) for table, rows in self._rows.items() for each in rows.items()):
            row.character = who = self._ids.get(fold(name := posting.character), "")
            if row.entry or row.account == NOWHERE or not (row.amount or row.totals):
                continue
            if self._batch.state.characters[who].status == "retired":
                remark = posting.column.about(posting.row, f"is for {name}, who has retired")
                table.ask(remark, answer(f"Leave out the rows of {name}", name={name: []}))
                raise Unreadable(self._tables, "wrong-time")
            if row.totals:
                totals = {"balance": row.amount, "earned": row.totals[0], "spent": row.totals[1]}
                yield "correct-points", {"character": who, **totals}, row.text
            else:
                verb, whose = ("award", {"characters": [who]}) if row.amount > 0 else ("charge", {"character": who})
                yield verb, {"amount": abs(row.amount), "account": row.account, **whose}, row.text


def _plain(name: str) -> str:
    return "".join(each for each in unicodedata.normalize("NFKD", fold(name)) if each.isalnum() or each == " ")
