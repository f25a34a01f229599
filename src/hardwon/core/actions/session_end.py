"""Ending a session: the frame around a game's routine."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple

from msgspec.structs import replace

from hardwon.core.action import SESSION, Draft
from hardwon.core.actions.sessions import AtTable, Boundary, SessionStarted
from hardwon.core.fact import Fact, FirstNotice
from hardwon.core.fields import DiceTotals
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, skips
from hardwon.core.session import MAIN, Session, table_key
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording


@dataclass(frozen=True)
class Prompt:
    """One step of a guided session end, which fills one field of `end-session`.

    `grid` asks for some of the `choices` for each character present, `characters` for some of those present,
    and `dice` marks where the routine's dice are rolled.
    """

    field: str
    style: Literal["text", "yes-no", "one-of", "some-of", "characters", "grid", "dice"]
    question: str
    choices: dict[str, str] | None = None
    suggested: Any = None
    note: str = ""


class EndSession(AtTable):
    """End the session, and run the game's routine for everyone present."""

    verb = "end-session"
    label = "End the session"
    group = SESSION
    reviewed = True
    example = "end-session"

    dice: DiceTotals | None = None
    """Totals rolled at the table, by character and purpose. Hardwon rolls the rest."""

    @classmethod
    def prompts(cls, state: AnyState, session: Session | None = None) -> list[Prompt]:
        """What a guided end asks, in the rulebook's order."""
        return []

    @classmethod
    def questions(cls, state: AnyState) -> dict[str, str]:
        """What each character answers with yes or no, by key."""
        return cls.choices(state).get("answers", {})

    @classmethod
    def earlier_answers(cls, history: History, session: Session | None = None) -> dict[str, Any]:
        """What a session's end said, if striking it is what reopened the session."""
        session = session or history.state.open.get(MAIN)
        end = session and reopening(history, session).end
        return cls.recall(end, history.state) if end else {}

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        now = history.state_before(None)
        if not (session := now.session_meant(self.table) if now.open else None):
            return super().draft(history, rng)
        before, rolled, _ = reopening(history, session)
        present, state = now.present(session), history.state_before(before)
        kept = {each.id: {**each.dice, **rolled.get(each.id, {})} for each in present if each.dice}
        asked = self.model_copy(update={"table": session.table, **self._with_players_answers(now, present)})
        fact = asked.checked(state, rng, {**rolled, **kept})
        return Draft(fact, before, history.details(fact, state))

    def _with_players_answers(self, state: AnyState, present: Sequence[Any]) -> dict[str, Any]:
        """The GM has the last word. The entry keeps them all, so nothing that is struck later changes it."""
        if not (questions := self.questions(state)):
            return {}
        theirs = {each.id: [key for key in each.answers if key in questions] for each in present if each.answers}
        return {"answers": {**theirs, **dict(self)["answers"]}}


class Reopening(NamedTuple):
    """What is left of a session's struck ends."""

    before: int | None  # where to end it again
    dice: dict[str, dict[str, int]]  # all that were rolled for them
    end: Fact | None  # the latest


def reopening(history: History, session: Session) -> Reopening:
    order = history.timeline.order
    place, kept, end = None, dict[str, dict[str, int]](), None
    needed_since = False
    for position in reversed(range(len(order))):
        entry = order[position]
        fact = entry.fact.inner()
        if entry.number == session.start:
            break
        if not entry.struck:
            needed_since |= any(character in session.attended for character in fact.seated())
        elif not isinstance(fact, Boundary) or table_key(fact.table) != session.key:
            continue
        elif isinstance(fact, SessionStarted):
            place, kept, end = None, {}, None  # those belonged to a later session, which is undone
        else:
            end = end or fact
            for character, totals in fact.dice.items():
                kept[character] = {**totals, **kept.get(character, {})}
            if not needed_since and place is None:
                place = position + 1
    return Reopening(order[place].number if place is not None and place < len(order) else None, kept, end)


class SessionEnded(Boundary, frozen=True, kw_only=True):
    verb: ClassVar[str] = "end-session"
    first_notice: ClassVar[FirstNotice] = "replaces"
    character_fields: ClassVar[tuple[str, ...]] = ("dice",)

    def present(self, state: AnyState) -> list[Any]:
        session = state.open.get(table_key(self.table))
        return state.present(session) if session else []

    def check(self, state: AnyState) -> Problems:
        yield from self.no_session(state)

    def absentees(self, state: AnyState, named: Iterable[str]) -> Problems:
        """For a field that may name only those present."""
        session = state.open.get(table_key(self.table))
        for character in named:
            name = state.characters[character].name
            if session and character not in session.present:
                yield skips("wrong-time", f"{name} is not in session {session.number}.", character)

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return [character.id for character in self.present(state)]

    def apply(self, state: AnyState, out: Journal) -> None:
        session, present = self.session(state), self.present(state)
        out.notice(f"Session {session.number} ends{self.at_table}")
        rolled, missing = [], dict[str, list[str]]()
        for die in self.dice_due(state):
            if (total := self.total(die.character, die.purpose)) is not None:
                rolled.append((die.character, die.purpose, total))
            elif die.needed:
                missing.setdefault(die.character, []).append(die.purpose)
        for character in present:
            character.sessions += 1
            if character.waiting or character.id in missing:
                purposes = missing.get(character.id, ())
                character.waiting = {purpose: character.waiting.get(purpose, out.entry) for purpose in purposes}
        self.routine(state, session, out)
        for character in present:
            character.table, character.answers, character.dice = None, None, {}
        del state.open[session.key]
        state.ended = (*state.ended, replace(session, end=out.entry, dice=tuple(rolled)))

    def routine(self, state: AnyState, session: Session, out: Journal) -> None:
        """The game's routine. Where `total` is None it leaves that roll's cause in place, so that the roll waits."""

    @property
    def headline(self) -> str:
        return f"The session{self.at_table} ends"

    def tell(self, words: Wording) -> str:
        return self.headline
