"""Replay: from a log to the state that it makes, and from one more entry to what that would change."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from hardwon.core.character import added_in
from hardwon.core.fact import Fact, step
from hardwon.core.journal import Bookmark, Finding, Journal
from hardwon.core.names import fold
from hardwon.core.refusal import refusal
from hardwon.core.rulebook import Rulebook
from hardwon.core.state import AnyState, NotYetAdded, State
from hardwon.core.timeline import Entry, Timeline
from hardwon.core.wording import Wording


class Unplayable(Exception):
    """An entry holds what no action would have recorded. Its argument is the entry's number."""


@dataclass(frozen=True)
class Checkpoint:
    """The state just before a position in the order. It is only ever copied."""

    position: int
    state: AnyState
    bookmark: Bookmark


@dataclass(frozen=True)
class Replay:
    """What a run of entries makes. `journal` replaces the history's from `since` on."""

    state: AnyState
    journal: Journal
    since: Bookmark
    checkpoint: Checkpoint
    affected: Iterable[str] | None = None


class History:
    def __init__(self, rulebook: Rulebook, first: Entry) -> None:
        self.timeline = Timeline(first)
        self.journal = Journal()
        self.state: AnyState = State(rulebook)
        self._origin = self._checkpoint = Checkpoint(0, self.state.copy(), self.journal.bookmark())

    def __len__(self) -> int:
        return len(self.timeline.entries)

    def extend(self, entries: Iterable[Entry]) -> None:
        """Catch up with recorded entries. However many corrections they hold, it replays once."""
        played = len(self.timeline.order)
        disturbed = min(map(self.timeline.add, entries), default=None)
        if disturbed is None:
            return
        if disturbed >= played:
            self._adopt(self._play(self.state, played, self.journal.bookmark(), self._checkpoint))
        else:
            self._adopt(self._replay(disturbed))

    def attempt(self, entry: Entry) -> Replay:
        """What this entry would make of the campaign. Nothing changes until `accept`."""
        played = len(self.timeline.order)
        position = self.timeline.add(entry)
        try:
            if position < played:
                return self._with_distinct_names(self._replay(position))
            affected = entry.fact.affects()
            outcome = self._play(self.state.copy(affected), played, self.journal.bookmark(), self._checkpoint)
            return Replay(outcome.state, outcome.journal, outcome.since, outcome.checkpoint, affected)
        finally:
            self.timeline.take_back(position)

    def accept(self, entry: Entry, outcome: Replay) -> None:
        self.timeline.add(entry)
        self._adopt(outcome)

    def state_before(self, number: int | None) -> AnyState:
        """The state in which to decide the next entry: the present one, or that just before an earlier entry."""
        state = self.state
        if number is not None:
            position = self.timeline.position(number)
            state = self._replay(position, stop=position).state
        state.upcoming = len(self) + 1
        return state

    def details(self, fact: Fact, then: AnyState) -> dict[str, Any]:
        """A receipt's figures, from a `state_before`. They use today's names, since a caller may send them back."""
        for character in then.characters.values():
            character.name = self.state.characters[character.id].name
        return fact.details(then)

    def findings(self) -> list[Finding]:
        return sorted(open_findings(self.state, self.journal.findings), key=lambda finding: finding.entry)

    def raised_by(self, outcome: Replay) -> list[Finding]:
        old = open_findings(self.state, self.journal.findings[outcome.since[2] :], outcome.affected)
        seen = {finding.key for finding in old}
        new = open_findings(outcome.state, outcome.journal.findings, outcome.affected)
        return [finding for finding in new if finding.key not in seen]

    def wording(self, for_gm: bool = True, state: AnyState | None = None) -> Wording:
        return Wording(state or self.state, self._original_name, for_gm)

    def _original_name(self, character: str) -> str:
        return self.timeline.entry(added_in(character)).fact.inner().newcomer_name() or "Someone"

    def _adopt(self, outcome: Replay) -> None:
        self.state, self._checkpoint = outcome.state, outcome.checkpoint
        self.journal.rewrite(outcome.since, outcome.journal)

    def _replay(self, disturbed: int, stop: int | None = None) -> Replay:
        start = self._checkpoint if disturbed >= self._checkpoint.position else self._origin
        return self._play(start.state.copy(), start.position, start.bookmark, start, stop)

    def _play(
        self, state: AnyState, start: int, since: Bookmark, checkpoint: Checkpoint, stop: int | None = None
    ) -> Replay:
        entries, out = self.timeline.order[start:stop], Journal()
        starts = (at for at in reversed(range(len(entries))) if entries[at].fact.starts_session)
        latest_start = next(starts, None)
        if latest_start is not None:
            self._step_through(state, entries[:latest_start], out)
            checkpoint = Checkpoint(start + latest_start, state.copy(), out.bookmark(after=since))
        self._step_through(state, entries[latest_start:], out)
        return Replay(state, out, since, checkpoint)

    def _step_through(self, state: AnyState, entries: list[Entry], out: Journal) -> None:
        try:
            for entry in entries:
                if not entry.struck:
                    out.entry = entry.number
                    step(state, entry.fact, out)
        except NotYetAdded as missing:
            name = self.wording().who(missing.character)
            message = f"Entry {out.entry} rests on {name} having been added. Retire the character instead."
            raise refusal("forbidden", message) from None
        except Exception as error:
            raise Unplayable(out.entry) from error

    def _with_distinct_names(self, outcome: Replay) -> Replay:
        taken = set()
        for character in outcome.state.characters.values():
            if (key := fold(character.name)) in taken:
                raise refusal("duplicate", f"Two characters would be called {character.name}. Rename one first.")
            taken.add(key)
        return outcome


def open_findings(state: AnyState, of_entries: list[Finding], only: Iterable[str] | None = None) -> list[Finding]:
    findings = list(of_entries)
    for character in state.characters if only is None else only:
        if character in state.characters:
            findings += state.game.findings(state, state.characters[character])
    return [finding for finding in findings if not finding.is_within(state.dismissed.get(finding.key))]
