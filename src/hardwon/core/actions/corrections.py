"""Striking, restoring and amending earlier entries, and accepting what that leaves behind."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from random import Random
from typing import Any, ClassVar

from msgspec.structs import replace

from hardwon.core.action import LOG, Action, Draft, actions_of, find_action, not_theirs
from hardwon.core.actions.requests import Approved, Requested
from hardwon.core.actions.sessions import Boundary, SessionStarted
from hardwon.core.dice import Diced, Totals
from hardwon.core.fact import Enclosed, Fact
from hardwon.core.fields import Document, EntryNumber, Name, Text, read
from hardwon.core.history import History
from hardwon.core.journal import Accepted, Journal
from hardwon.core.names import fold, listing
from hardwon.core.refusal import Problems, refusal, refuses_new
from hardwon.core.session import table_key
from hardwon.core.state import AnyState
from hardwon.core.timeline import Entry
from hardwon.core.wording import Wording


class Correct(Action):
    positional: ClassVar[Sequence[str]] = ("entry", "reason")

    entry: EntryNumber
    """The entry's number in the log."""
    reason: Text | None = None
    """Why."""

    def target(self, history: History) -> Entry:
        return history.timeline.order[history.timeline.position(self.entry)]


def _latest_boundary(history: History, table: str | None) -> Entry | None:
    facts = ((entry, entry.fact) for entry in history.timeline.backward())
    return next(
        (entry for entry, it in facts if isinstance(it, Boundary) and table_key(it.table) == table_key(table)), None
    )


def _refuse_reopening(history: History, target: Entry, fact: Boundary) -> None:
    if target is not _latest_boundary(history, fact.table):
        raise refusal("forbidden", "Only the latest start or end of a session can be struck. Amend this one.")
    state = history.state
    for session in (each for each in state.ended if each.end == target.number):
        for character in state.present(session):
            if character.last_session != session.number:
                moved_on = f"{character.name} has since sat at session {character.last_session}"
                raise refusal("forbidden", f"{moved_on}, so session {session.number} can't be reopened. Amend its end.")


def _refuse_restoring(history: History, target: Entry, fact: Boundary) -> None:
    state, latest = history.state, _latest_boundary(history, fact.table)
    if latest and latest.number > target.number:
        raise refusal("forbidden", f"A session has started or ended since, in entry {latest.number}.")
    if (table_key(fact.table) in state.open) == isinstance(fact, SessionStarted):
        raise refusal("forbidden", "The start or end before this one is struck too. Restore that first.")
    if isinstance(fact, SessionStarted) and (fact.table or state.has_tables):
        then = history.state_before(target.number)
        number, over = fact.number_after(then), {session.start for session in then.ended}
        for other in (session for session in state.sessions() if session.start not in over):
            if (other.start > target.number and other.number <= number) or set(other.attended) & set(fact.present):
                raise refusal("forbidden", f"Session {other.number} has since taken its number or its characters.")


def tapped_in_open_session(history: History, entry: int) -> str | None:
    """The character whose roll or tap this is, while its session is open. Its player may take that back."""
    state, fact = history.state, history.timeline.entry(entry).fact
    # An answer is left out, since its die must stand.
    is_tap = fact.needs_session and fact.amendable and actions_of(state.game)[fact.verb].open_to_players(state)
    character = state.characters.get(fact.about() or "") if is_tap else None
    session = character and state.session_of(character)
    if character and session and history.timeline.position(entry) > history.timeline.position(session.start):
        return fact.about()
    return None


class Strike(Correct):
    """Take an entry out of the campaign. It stays in the log, crossed out."""

    verb = "strike"
    group = LOG
    reviewed = True
    example = "strike 4 --dry-run"
    who = "player"

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        target = self.target(history)
        if target.struck:
            raise refusal("duplicate", f"Entry {self.entry} is already struck.")
        if isinstance(target.fact, Boundary):
            _refuse_reopening(history, target, target.fact)
        return Draft(self.record(history.state))

    def denied(self, history: History, player: str) -> Problems:
        if character := tapped_in_open_session(history, self.entry):
            yield from not_theirs(history.state, character, player)
        else:
            message = "A player can strike only their own rolls and taps of the open session. Ask the GM."
            yield refuses_new("not-allowed", message)


class Restore(Correct):
    """Put a struck entry back."""

    verb = "restore"
    group = LOG
    reviewed = True
    example = "restore 4"

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        target = self.target(history)
        if not target.struck:
            raise refusal("duplicate", f"Entry {self.entry} is not struck.")
        if isinstance(target.fact, Boundary):
            _refuse_restoring(history, target, target.fact)
        return Draft(self.record(history.state))


class Amend(Correct):
    """Change some fields of an earlier entry, in its place."""

    verb = "amend"
    group = LOG
    reviewed = True
    example = "amend 4 --set amount=3"
    positional = ("entry",)

    fields: Document
    """The fields to change. Maps merge by key, lists are replaced, and null deletes."""

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        target = self.target(history)
        old = amendable_fact(target)
        if not self.fields:
            raise refusal("invalid", "Say which fields to change.")
        now, then = history.state, history.state_before(self.entry)
        then.upcoming = self.entry
        action = find_action(now.game, old.verb)
        asked = read(action, action.amended(old, self.fields, then, now), now)
        fact = asked.checked(then, rng, self._kept_dice(old, now)).replacing(old)
        stored = replace(target.fact, asked=Enclosed(fact)) if isinstance(target.fact, Approved) else fact
        return Draft(self.record(now, to=Enclosed(stored)), details=history.details(fact, then))

    def _kept_dice(self, old: Fact, now: AnyState) -> Totals:
        patch = self.fields.get("dice", {})
        if not isinstance(old, Diced) or patch is None:
            return {}
        kept = {character: dict(totals) for character, totals in old.dice.items()}
        for name, totals in patch.items():
            own = kept.get(now.find(str(name)).id, {})
            deleted = [key for key in totals if totals[key] is None] if isinstance(totals, Mapping) else list(own)
            for purpose in deleted:
                own.pop(fold(str(purpose)), None)
        return kept


def amendable_fact(entry: Entry) -> Fact:
    """The fact that amending this entry would change."""
    fact = entry.fact.asked.fact if isinstance(entry.fact, Approved) else entry.fact
    if isinstance(fact, Requested):
        raise refusal("forbidden", "A request can't be amended. Decline it, or amend its approval.")
    if not fact.amendable:
        raise refusal("forbidden", f"Entry {entry.number} ({fact.verb}) can't be amended. Strike it and do it again.")
    if entry.struck:
        raise refusal("forbidden", f"Entry {entry.number} is struck. Restore it first.")
    return fact


class Dismiss(Action):
    """Accept an entry's present findings. They leave the list."""

    verb = "dismiss"
    group = LOG
    reviewed = True
    example = "dismiss 9"
    positional = ("entry",)

    entry: EntryNumber
    """The entry that the findings are about."""
    code: Name | None = None
    """Only the findings of this code."""
    trait: Name | None = None
    """Only the finding about this trait."""

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        history.timeline.entry(self.entry)
        findings = [
            Accepted(finding.code, finding.character, finding.trait, finding.causes, finding.debt)
            for finding in history.findings()
            if finding.entry == self.entry
            and (self.code is None or fold(self.code) == finding.code)
            and (self.trait is None or fold(self.trait) == fold(finding.trait or ""))
        ]
        if not findings:
            raise refusal("unknown", f"Entry {self.entry} has no such finding.")
        return Draft(self.record(history.state, findings=tuple(findings)))


class Dismissed(Fact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "dismiss"
    amendable: ClassVar[bool] = False
    can_be_late: ClassVar[bool] = False
    entry: int
    findings: tuple[Accepted, ...]

    def named(self) -> Iterator[str]:
        return (finding.character for finding in self.findings if finding.character)

    def apply(self, state: Any, out: Journal) -> None:
        accepted = {(self.entry, each.code, each.character, each.trait): each for each in self.findings}
        state.dismissed = {**state.dismissed, **accepted}

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return ()

    def tell(self, words: Wording) -> str:
        codes = listing(dict.fromkeys(finding.code for finding in self.findings))
        return f"The GM accepts entry {self.entry} as it is ({codes})"
