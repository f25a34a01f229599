"""Replay: from a log to the state that it makes, for the GM and for the players."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from hardwon.core.character import added_in
from hardwon.core.fact import Fact
from hardwon.core.findings import FindingIndex
from hardwon.core.journal import Bookmark, Finding, Journal, Line, Notice
from hardwon.core.refusal import refusal
from hardwon.core.replay import Checkpoint, MissingCharacter, Replay, play
from hardwon.core.rulebook import Rulebook
from hardwon.core.state import AnyState, State
from hardwon.core.timeline import Entry, Timeline
from hardwon.core.wording import Wording

Told = TypeVar("Told", Line, Notice)


@dataclass(frozen=True)
class _Undo:
    position: int
    since: Bookmark
    replaced: Journal


class History:
    """A state is never changed once it is `state`, so checkpoints and earlier readers can share its characters."""

    def __init__(self, rulebook: Rulebook, first: Entry) -> None:
        self.timeline = Timeline(first)
        self.journal = Journal()
        self.state: AnyState = State(rulebook)
        self.hidden: frozenset[int] = frozenset()  # the blind entries that this history leaves without effect
        self._checkpoints: tuple[Checkpoint, ...] = (Checkpoint(0, self.state, self.journal.bookmark()),)
        self._rewritten_from = self.journal.bookmark()
        self._findings = FindingIndex()
        self._for_players: History | None = None
        self._undos: list[_Undo] | None = None

    def __len__(self) -> int:
        return len(self.timeline.entries)

    def extend(self, entries: Iterable[Entry]) -> None:
        """Catch up with recorded entries. However many corrections they hold, it replays once."""
        played = len(self.timeline.order)
        disturbed = self.timeline.add_all(entries)
        if disturbed is not None:
            self._adopt(self._replay(disturbed, played))

    def record(self, entry: Entry) -> None:
        """Take in a new entry, or refuse one that would leave the log unplayable."""
        played = len(self.timeline.order)
        position = self.timeline.add(entry)
        try:
            replay = self._replay(position, played)
            if position < played:
                _refuse_shared_names(replay.state)
        except BaseException:
            self.timeline.take_back(position)
            raise
        if self._undos is not None:
            self._undos.append(_Undo(position, replay.since, self.journal.after(replay.since)))
        self._adopt(replay)

    def record_all(self, entries: Iterable[Entry]) -> None:
        """In a trial, take in new entries that correct no earlier one. They are played in one go."""
        assert self._undos is not None
        played, since, nothing = len(self.timeline.order), self.journal.bookmark(), Journal()
        for entry in entries:
            self._undos.append(_Undo(self.timeline.add(entry), since, nothing))
        self._adopt(self._replay(played, played))

    @contextmanager
    def trial(self, keep: bool = False) -> Iterator[None]:
        """Undo all that is recorded inside: always, or with `keep` only if it raises."""
        before, undos = vars(self).copy(), list[_Undo]()
        self._undos, kept = undos, False
        try:
            yield
            kept = keep
        finally:
            self._undos = before["_undos"]
            if not kept:
                for undo in reversed(undos):
                    self.timeline.take_back(undo.position)
                    self.journal.rewrite(undo.since, undo.replaced)
                vars(self).update(before)

    def for_players(self) -> "History":
        """The campaign as if the blind rolls of open sessions had brought nothing."""
        blind = [entry for session in self.state.open.values() for entry in session.blind]
        if self.hidden or not blind:
            return self
        if self._for_players is None:
            seen = copy.copy(self)
            seen.hidden, seen.journal = frozenset(blind), self.journal.after((0, 0, 0))
            seen._findings, seen._undos = self._findings.copy(), None
            seen._adopt(seen._replay(min(map(self.timeline.position, blind))))
            self._for_players = seen
        return self._for_players

    def state_before(self, number: int | None) -> AnyState:
        """The state in which to decide the next entry: the present one, or that just before an earlier entry."""
        state = self.state
        if number is not None:
            position = self.timeline.position(number)
            state = self._replay(position, stop=position).state
        state.upcoming, state.author = len(self) + 1, self.state.author
        return state

    def details(self, fact: Fact, then: AnyState) -> dict[str, Any]:
        """A receipt's figures, from a `state_before`. They use today's names, since a caller may send them back."""
        if then is not self.state:
            now = self.state.characters
            renamed = [each.id for each in then.characters.values() if each.name != now[each.id].name]
            then.unshare(renamed)
            for character in renamed:
                then.rename(then.characters[character], now[character].name)
        return fact.details(then)

    def findings(self) -> list[Finding]:
        found = self._findings.of(self.state, self.journal.findings)
        if not self.hidden:
            return found
        # What follows a character's hidden roll may seem to lack the points that the roll has really brought.
        first = {self.timeline.entry(number).fact.inner().about(): number for number in sorted(self.hidden)[::-1]}
        return [each for each in found if each.entry <= first.get(each.character, each.entry)]

    def latest_notices(self) -> list[Notice]:
        """Those of the entry that was recorded last."""
        return [each for each in self.journal.notices[self._rewritten_from[1] :] if each.entry == len(self)]

    def journal_between(self, first: int, last: int) -> Journal:
        """The lines and notices from one entry to another, found without reading the rest."""
        position = self.timeline.position
        start, stop = position(first), position(last)

        def between(told: list[Told]) -> list[Told]:
            def key(each: Told) -> int:
                return position(each.entry)

            return told[bisect_left(told, start, key=key) : bisect_right(told, stop, key=key)]

        part = Journal()
        part.lines, part.notices = between(self.journal.lines), between(self.journal.notices)
        return part

    def wording(self, for_gm: bool = True, entry: int | None = None) -> Wording:
        return Wording(self.state, self._original_name, for_gm, self.state.notes.get(entry or 0))

    def _original_name(self, character: str) -> str:
        return self.timeline.entry(added_in(character)).fact.inner().newcomer_name() or "Someone"

    def _adopt(self, replay: Replay) -> None:
        self.state, self._checkpoints = replay.state, replay.checkpoints
        self._rewritten_from, self._for_players = replay.since, None
        self.journal.rewrite(replay.since, replay.journal)

    def _replay(self, disturbed: int, played: int | None = None, stop: int | None = None) -> Replay:
        """Play on from the present state if nothing that was `played` is disturbed, or else from a checkpoint."""
        earlier = tuple(each for each in self._checkpoints if each.position <= disturbed)
        goes_on = played is not None and disturbed >= played
        start = Checkpoint(disturbed, self.state, self.journal.bookmark()) if goes_on else earlier[-1]
        try:
            return play(self.timeline.order[start.position : stop], start, earlier, self.hidden)
        except MissingCharacter as missing:
            name = self.wording().who(missing.character)
            message = f"Entry {missing.entry} rests on {name} having been added. Retire the character instead."
            raise refusal("forbidden", message) from None


def _refuse_shared_names(state: AnyState) -> None:
    if len(state.names) < len(state.characters):
        twin = next(each for each in state.characters.values() if state.named(each.name) is not each)
        raise refusal("duplicate", f"Two characters would be called {twin.name}. Rename one first.")
