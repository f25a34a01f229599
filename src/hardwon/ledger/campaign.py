"""A campaign, as the public API has it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from hardwon.core.character import Character
from hardwon.core.fields import checked_name
from hardwon.core.history import History
from hardwon.formats import files
from hardwon.formats.files import FilePath
from hardwon.ledger import recording
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import FindingView, LogEntry, Option, PartyView, Quote, Receipt, SessionView, Sheet, WhyLine
from hardwon.ledger.transfer import campaign_files, sheet_files
from hardwon.ledger.views import log, options, quotes, sessions, sheets, why

if TYPE_CHECKING:
    from hardwon.ledger.forecasts.results import Forecast, Pace, Plan
    from hardwon.ledger.transfer.spreadsheet_reports import SpreadsheetReport

Document = Mapping[str, Any]


class Campaign:
    """One campaign, with the rights and the view of one person. Get one from a `Ledger`.

    Every method raises `Refused` when it can't do what is asked, and then nothing is recorded.
    """

    def __init__(self, access: Access) -> None:
        self._access = access

    def __repr__(self) -> str:
        return f"<Campaign {self.name!r} of {self.game}>"

    @property
    def id(self) -> str:
        return self._access.campaign.id

    @property
    def name(self) -> str:
        return self._access.ledger.new_names.get(self.id, self._access.campaign.name)

    @property
    def game(self) -> str:
        return self._access.campaign.game

    def as_player(self, name: str) -> "Campaign":
        """The same campaign, with that player's rights and view."""
        return Campaign(replace(self._access, person=Person(checked_name(name), gm=False)))

    def do(self, action: str, /, **fields: Any) -> Receipt:
        """Record an action as one entry."""
        return recording.do(self._access, action, fields)

    def preview(self, action: str, /, **fields: Any) -> Receipt:
        """The receipt that `do` would give. Records and rolls nothing."""
        return recording.preview(self._access, action, fields)

    def sheet(self, character: str) -> Sheet:
        with self._access.reading() as history:
            return sheets.sheet(history.state, _find(history, character), self._access.person)

    def sheets(self) -> list[Sheet]:
        """Every character's sheet, the retired too."""
        with self._access.reading() as history:
            return [
                sheets.sheet(history.state, each, self._access.person) for each in history.state.characters.values()
            ]

    def party(self) -> PartyView:
        with self._access.reading() as history:
            return sheets.party(history.state)

    def sessions(self, character: str | None = None) -> list[SessionView]:
        """Every session in the order that they started, or those that a character sat at."""
        with self._access.reading() as history:
            return sessions.sessions(history.state, None if character is None else _find(history, character))

    def options(self, character: str) -> list[Option]:
        """Each next purchase, with its price and every reason against it."""
        with self._access.reading() as history:
            return options.options(history.state, _find(history, character))

    def why(self, character: str, trait: str | None = None) -> list[WhyLine]:
        """The lines that make up the balance, or one trait, `earned`, `spent` or a derived number."""
        subject = None if trait is None else checked_name(trait)
        with self._access.reading() as history:
            return why.why(history, _find(history, character), subject, self._access.person)

    def quote(self, character: str, trait: str, **given: Any) -> list[Quote]:
        """Every way to train a trait, with its price or why it is closed. `given` fixes fields such as `settlement`."""
        with self._access.reading() as history:
            return quotes.quotes(self._access, history.state, _find(history, character), checked_name(trait), given)

    def forecast(
        self,
        character: str,
        sessions: int = 20,
        runs: int = 1000,
        seed: int | None = None,
        rolls: Document | None = None,
        rules: Document | None = None,
        *,
        processes: int = 1,
    ) -> "Forecast":
        """The points that a character will probably earn. `rules` tries house rules without adopting them."""
        from hardwon.forecast.runner import using
        from hardwon.ledger.forecasts.predictions import forecast

        asked = {"character": character, "runs": runs, "seed": seed, "rolls": rolls, "rules": rules}
        with using(processes) as runner:
            return forecast(self._access, {**asked, "sessions": sessions}, runner)

    def plan(
        self,
        character: str,
        goal: Document | str,
        runs: int | None = None,
        seed: int | None = None,
        rolls: Document | None = None,
        rules: Document | None = None,
        *,
        processes: int = 1,
    ) -> "Plan":
        """The purchases that lead to a goal, what they cost, and how many sessions they will probably take."""
        from hardwon.forecast.runner import using
        from hardwon.ledger.forecasts.predictions import plan

        asked = {"character": character, "goal": goal, "runs": runs, "seed": seed, "rolls": rolls, "rules": rules}
        with using(processes) as runner:
            return plan(self._access, asked, runner)

    def pace(
        self,
        sessions: int = 10,
        runs: int | None = None,
        seed: int | None = None,
        rules: Document | None = None,
        *,
        processes: int = 1,
    ) -> "Pace":
        """Each character's points over time, past and forecast. For the GM."""
        from hardwon.forecast.runner import using
        from hardwon.ledger.forecasts.pace import pace

        with using(processes) as runner:
            return pace(self._access, {"sessions": sessions, "runs": runs, "seed": seed, "rules": rules}, runner)

    def import_spreadsheet(self, path: FilePath, preview: bool = False, **hints: Any) -> "SpreadsheetReport":
        """Bring in the awards and charges of a .csv, .tsv or .xlsx file. Rows that are already here add nothing."""
        from hardwon.ledger.transfer.spreadsheets import import_spreadsheet

        return import_spreadsheet(self._access, files.read_bytes(path), str(path), hints, preview)

    def import_sheet(
        self,
        path: FilePath,
        character: str | None = None,
        matches: Mapping[str, str | None] | None = None,
        preview: bool = False,
        *,
        renamed: bool = False,
    ) -> Receipt:
        """Bring in a character builder's file: as a veteran the first time, and after that to settle its purchases."""
        fields = {"character": character, "matches": matches, "renamed": renamed or None}
        return sheet_files.import_sheet(self._access, files.read_bytes(path), fields, preview)

    def log(self, character: str | None = None) -> list[LogEntry]:
        with self._access.reading() as history:
            entries = history.timeline.entries
            wanted = entries if character is None else log.concerning(history, _find(history, character), entries)
            return [log.log_entry(history, entry, self._access.person) for entry in wanted]

    def findings(self) -> list[FindingView]:
        with self._access.reading() as history:
            return log.findings(history.state, history.findings(), self._access.person)

    def requests(self) -> list[LogEntry]:
        """The requests that wait for the GM."""
        with self._access.reading() as history:
            pending = map(history.timeline.entry, history.state.requests)
            return [log.log_entry(history, entry, self._access.person) for entry in pending]

    def rules(self) -> dict[str, Any]:
        """The rules in force, in the form that `set-rules` takes."""
        with self._access.reading() as history:
            return history.state.rulebook.document

    def export(self, path: FilePath) -> None:
        """Write the whole campaign to a file that `Ledger.import_campaign` reads.

        A path that ends in .csv, .tsv or .xlsx gets the log as a spreadsheet instead.
        """
        from hardwon.ledger.transfer import log_table

        self._access.ledger.database.refuse_own_file(path)
        suffix = Path(path).suffix.lower()
        with files.replacing(path) as file:
            if suffix in log_table.SUFFIXES:
                log_table.write_log(self._access, file, suffix)
            else:
                campaign_files.write_export(self._access, file)


def _find(history: History, name: str) -> Character:
    character: Character = history.state.find(checked_name(name))
    return character
