"""An old campaign in from its spreadsheet, as ordinary awards and charges."""

import difflib
import hashlib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import Connection

from hardwon.core import limits
from hardwon.core.action import actions_of, find_action
from hardwon.core.actions.identity import Renamed
from hardwon.core.actions.roster import Newcomer
from hardwon.core.fact import Fact, step
from hardwon.core.fields import check_size, read
from hardwon.core.history import History, open_findings
from hardwon.core.journal import Journal
from hardwon.core.names import fold, listing
from hardwon.core.points import Points, as_number
from hardwon.core.refusal import Reason, Refused, refusal
from hardwon.formats.spreadsheets import dates, reading
from hardwon.formats.spreadsheets.hints import Hints, Known
from hardwon.formats.spreadsheets.moves import Log, Move, shortened
from hardwon.ledger.access import Access
from hardwon.ledger.loaded import new_row, replay
from hardwon.ledger.transfer.log_table import is_own_row
from hardwon.ledger.transfer.spreadsheet_reports import CharacterReport, SpreadsheetReport, sheet_report
from hardwon.ledger.views import log as log_views
from hardwon.store import rows
from hardwon.store.rows import EntryRow

# Stored for ever: a change to how keys are made would import every old file again.
_KEY = "spreadsheet:"
_NO_REASON = "From the spreadsheet"
_MOST_COMPARED = 300  # names, each with every other


class Unreadable(Refused):
    """A refusal that can still show how the columns were read."""

    def __init__(self, logs: list[Log]) -> None:
        problems = shortened([problem for log in logs for problem in log.problems])
        super().__init__(*(Reason("invalid", problem) for problem in problems))
        self.sheets = [sheet_report(log) for log in logs]


def import_spreadsheet(
    access: Access, data: bytes, name: str, hints: Mapping[str, Any] | None = None, preview: bool = False
) -> SpreadsheetReport:
    """Record the rows that no earlier import did: all of them, or none. `hints` are the fields of `Hints`."""
    check_size(hints)
    access.only_gm("import a spreadsheet")
    with access.reading() as history:
        known = Known(fold(history.state.rules.currency), frozenset(_bearers(history)))
    logs = reading.read(data, name, read(Hints, hints or {}), known)
    if any(log.problems for log in logs):
        raise Unreadable(logs)
    if preview:
        with access.consulting() as (history, connection):
            return _Import(access, history, connection, logs).report(recorded=False)
    with access.writing() as (history, connection):
        planned = _Import(access, history, connection, logs)
        rows.append(connection, access.campaign, planned.rows)
        replay((row.to_replay() for row in planned.rows), history)
        return planned.report(recorded=True)


def _bearers(history: History) -> dict[str, list[str]]:
    """Each name, and the characters that have had it. Its present bearer comes first."""
    characters = history.state.characters
    bearers = defaultdict(list, {fold(each.name): [each.id] for each in characters.values()})
    for entry in history.timeline.entries:
        if isinstance(entry.fact, Newcomer | Renamed):
            for fact in (*entry.earlier, entry.fact):
                if isinstance(fact, Newcomer | Renamed) and fact.character in characters:
                    bearers[fold(fact.name)].append(fact.character)
    return bearers


def _keys(character: str, moves: list[Move]) -> Iterator[str]:
    """A row is known by what it says, and by how many like it came before. Its place and spelling may change."""
    seen: Counter[str] = Counter()
    for move in moves:
        said = f"{character}\n{move.amount}\n{dates.identity(move.date)}\n{fold(move.reason)}"
        seen[said] += 1
        yield f"{_KEY}{hashlib.sha256(said.encode()).hexdigest()[:24]}:{seen[said]}"


class _Import:
    """The entries that some logs would add, played on a copy of the campaign."""

    def __init__(self, access: Access, history: History, connection: Connection, logs: list[Log]) -> None:
        self._access, self._history, self._logs = access, history, logs
        self._before, self._state, self._journal = set(history.state.characters), history.state.copy(), Journal()
        self._first = len(history) + 1
        stored = rows.whole_log(connection, access.campaign)
        self._earlier = {row.key: row.number for row in stored if row.key and row.key.startswith(_KEY)}
        self._already, self._exported = 0, set[int]()
        self._gained: dict[tuple[str, bool], Points] = defaultdict(int)
        self.rows: list[EntryRow] = []
        moves = [(log, move) for log in logs for move in log.moves]
        self._ids = self._characters(moves)
        own: dict[str, list[Move]] = defaultdict(list)
        for _, move in moves:
            own[self._ids[fold(move.character)]].append(move)
        keys = {character: _keys(character, its_moves) for character, its_moves in own.items()}
        for log, move in moves:
            character = self._ids[fold(move.character)]
            key = next(keys[character])
            if self._earlier.pop(key, None) or self._is_exported(log, move):
                self._already += 1
            elif move.amount:
                self._move(log, move, character, key)

    def _is_exported(self, log: Log, move: Move) -> bool:
        if is_own := is_own_row(self._history, self._access.person, log.layout.header, move.row):
            self._exported.add(int(move.row.at(0)))
        return is_own

    def _characters(self, moves: list[tuple[Log, Move]]) -> dict[str, str]:
        """Each name's character. Those that the campaign lacks are added."""
        named: dict[str, list[Move]] = defaultdict(list)
        for _, move in moves:
            named[fold(move.character)].append(move)
        bearers = _bearers(self._history)
        if len(self._before) + len(named.keys() - bearers.keys()) > limits.CHARACTERS:
            advice = f"A campaign holds at most {limits.CHARACTERS:,}. Check which column is read as the names"
            raise refusal("invalid", f"The spreadsheet names {len(named):,} characters. {advice}.")
        return {
            name: self._likeliest(bearers[name], own) if name in bearers else self._add(own)
            for name, own in named.items()
        }

    def _likeliest(self, bearers: list[str], moves: list[Move]) -> str:
        """Where a name has passed from one character to another, its rows stay with the one that got them."""
        if len(set(bearers)) == 1:
            return bearers[0]
        return max(bearers, key=lambda character: sum(key in self._earlier for key in _keys(character, moves)))

    def _add(self, moves: list[Move]) -> str:
        state = self._state
        state.upcoming = self._first + len(self.rows)
        player = next((move.player for move in reversed(moves) if move.player), None)
        fields = {"character": moves[0].character, "player": player, "opening": {"balance": 0}}
        fact = read(find_action(state.game, "add"), fields, state).checked(state, self._access.ledger.rng)
        self._record(fact)
        return str(fact.about())

    def _move(self, log: Log, move: Move, character: str, key: str) -> None:
        state = self._state
        if state.characters[character].status == "retired":
            advice = f'Strike the retirement first, or leave the rows out by setting “Name” to "{move.character}="'
            raise refusal(
                "wrong-time", log.about(move.row, move.column, f"is for {move.character}, who has retired. {advice}")
            )
        date = f" ({move.date})" if move.date else ""
        reason = (move.reason or _NO_REASON)[: limits.TEXT - len(date)] + date
        # Not `checked`: the cells have been, and an old debt must not refuse a charge.
        action = actions_of(state.game)["award" if move.amount > 0 else "charge"]
        whose: dict[str, Any] = {"characters": [character]} if move.amount > 0 else {"character": character}
        amount = max(move.amount, -move.amount)
        self._record(action.model_construct(**whose, amount=amount, reason=reason).decide(state), key)
        self._gained[character, move.amount > 0] += amount

    def _record(self, fact: Fact, key: str | None = None) -> None:
        self._journal.entry = self._first + len(self.rows)
        self.rows.append(new_row(self._journal.entry, fact, self._access.person.name)._replace(key=key))
        step(self._state, fact, self._journal)

    def report(self, recorded: bool) -> SpreadsheetReport:
        characters = [self._state.characters[character] for character in dict.fromkeys(self._ids.values())]
        findings = open_findings(self._state, self._journal.findings, (each.id for each in characters))
        return SpreadsheetReport(
            recorded=recorded,
            sheets=[sheet_report(log) for log in self._logs],
            new_entries=len(self.rows),
            already_imported=self._already,
            characters=[
                CharacterReport(
                    name=each.name,
                    added=each.id not in self._before,
                    awarded=as_number(self._gained[each.id, True]),
                    charged=as_number(self._gained[each.id, False]),
                    balance=as_number(each.balance),
                )
                for each in characters
            ],
            warnings=shortened(
                [*self._left_behind(), *self._lookalikes(), *(each for log in self._logs for each in log.warnings)]
            ),
            findings=log_views.findings(self._state, findings, self._access.person),
        )

    def _lookalikes(self) -> Iterator[str]:
        """A slip in a name would split one character's points between two."""
        earlier: dict[str, str] = {}
        for character in [*self._state.characters.values()][:_MOST_COMPARED]:
            key = unicodedata.normalize("NFKD", fold(character.name))
            if character.id not in self._before:
                short = [other for other in earlier if f"{other} ".startswith(f"{key} ") or key.startswith(f"{other} ")]
                for other in (short or difflib.get_close_matches(key, earlier, cutoff=0.85))[:1]:
                    advice = f'If they are one, set “Name” to "{character.name}={earlier[other]}"'
                    yield f"{character.name} is new, and much like {earlier[other]}. {advice}."
            earlier[key] = character.name

    def _left_behind(self) -> Iterator[str]:
        """A row that was changed since its import looks new, so its old entry must be struck."""
        unmatched = (number for number in self._earlier.values() if number not in self._exported)
        gone = [str(number) for number in unmatched if not self._history.timeline.entry(number).struck]
        if gone and (self.rows or self._already):
            some = listing(gone[:10] + [f"{len(gone) - 10:,} more"] * (len(gone) > 10))
            advice = "If their rows were changed or deleted, strike them"
            yield f"Earlier imports made entries that match no row of this file: {some}. {advice}."
