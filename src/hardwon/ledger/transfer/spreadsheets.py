"""An old campaign in from its spreadsheet, as ordinary awards and charges."""

import difflib
import hashlib
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from hardwon.core import limits
from hardwon.core.actions.identity import Renamed
from hardwon.core.actions.roster import Newcomer
from hardwon.core.fields import check_size, read
from hardwon.core.history import History
from hardwon.core.names import fold, listing
from hardwon.core.points import Points, as_number
from hardwon.core.refusal import Reason, Refused, refusal
from hardwon.formats.spreadsheets import dates, reading
from hardwon.formats.spreadsheets.hints import Hints, Known
from hardwon.formats.spreadsheets.moves import Log, Move, shortened
from hardwon.ledger.access import Access
from hardwon.ledger.batch import Batch, batch
from hardwon.ledger.transfer.log_table import is_own_row
from hardwon.ledger.transfer.spreadsheet_reports import CharacterReport, SpreadsheetReport, sheet_report
from hardwon.ledger.views import log as log_views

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
    with batch(access, preview) as written:
        return _Import(access, written, logs).report(recorded=not preview)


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

    def __init__(self, access: Access, written: Batch, logs: list[Log]) -> None:
        self._access, self._batch, self._history, self._logs = access, written, written.history, logs
        self._before, self._earlier = set(written.state.characters), written.keys(_KEY)
        self._already, self._exported = 0, set[int]()
        self._gained: dict[tuple[str, bool], Points] = defaultdict(int)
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
        player = next((move.player for move in reversed(moves) if move.player), None)
        fields = {"character": moves[0].character, "player": player, "opening": {"balance": 0}}
        return str(self._batch.add("add", fields).about())

    def _move(self, log: Log, move: Move, character: str, key: str) -> None:
        state = self._batch.state
        if state.characters[character].status == "retired":
            advice = f'Strike the retirement first, or leave the rows out by setting “Name” to "{move.character}="'
            raise refusal(
                "wrong-time", log.about(move.row, move.column, f"is for {move.character}, who has retired. {advice}")
            )
        date = f" ({move.date})" if move.date else ""
        reason = (move.reason or _NO_REASON)[: limits.TEXT - len(date)] + date
        whose: dict[str, Any] = {"characters": [character]} if move.amount > 0 else {"character": character}
        amount = max(move.amount, -move.amount)
        self._batch.add(
            "award" if move.amount > 0 else "charge", {**whose, "amount": amount, "reason": reason}, key, True
        )
        self._gained[character, move.amount > 0] += amount

    def report(self, recorded: bool) -> SpreadsheetReport:
        characters = [self._batch.state.characters[character] for character in dict.fromkeys(self._ids.values())]
        findings = self._batch.findings(each.id for each in characters)
        return SpreadsheetReport(
            recorded=recorded,
            sheets=[sheet_report(log) for log in self._logs],
            new_entries=len(self._batch.rows),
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
            findings=log_views.findings(self._batch.state, findings, self._access.person),
        )

    def _lookalikes(self) -> Iterator[str]:
        """A slip in a name would split one character's points between two."""
        earlier: dict[str, str] = {}
        for character in [*self._batch.state.characters.values()][:_MOST_COMPARED]:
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
        if gone and (self._batch.rows or self._already):
            some = listing(gone[:10] + [f"{len(gone) - 10:,} more"] * (len(gone) > 10))
            advice = "If their rows were changed or deleted, strike them"
            yield f"Earlier imports made entries that match no row of this file: {some}. {advice}."
