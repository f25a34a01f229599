"""Starting a session at a table, and joining it late."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import compress
from operator import attrgetter
from typing import Any, ClassVar

from msgspec.structs import replace

from hardwon.core.action import SESSION, Action, CharacterAction
from hardwon.core.dice import Diced
from hardwon.core.die import Die
from hardwon.core.fact import Fact
from hardwon.core.fields import Characters, Day, DiceTotals, Name, Positive, TableName
from hardwon.core.journal import Journal
from hardwon.core.names import fold
from hardwon.core.refusal import Problems, lapses, refusal, refuses_new, skips
from hardwon.core.session import MAIN, Session, table_key
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording


class AtTable(Action):
    """An action on one table's session. Its fact names the table, or None for the main one."""

    rare_fields: ClassVar[tuple[str, ...]] = ("table",)

    table: TableName | None = None
    """The table, where several play at once. By default your own, or else the main one."""

    def record(self, state: AnyState, /, **settled: Any) -> Fact:
        return super().record(state, **{"table": self.table_meant(state), **settled})

    def table_meant(self, state: AnyState) -> str | None:
        session = state.session_meant(self.table) if state.open else None
        return None if session is None or session.is_main else session.table

    @classmethod
    def recall(cls, fact: Any, state: AnyState) -> dict[str, Any]:
        named = {"table": fact.table or MAIN} if state.has_tables else {}
        return {**super().recall(fact, state), **named}


class TableFact(Diced, frozen=True, kw_only=True):
    table: str | None = None

    def session(self, state: AnyState) -> Session:
        """The open session at its table, where a check vouches for one."""
        return state.open[table_key(self.table)]

    def no_session(self, state: AnyState) -> Problems:
        if table_key(self.table) not in state.open:
            yield lapses("wrong-time", f"No session is open{self.at_table}.")

    @property
    def at_table(self) -> str:
        return f" at {self.table}" if self.table else ""


class Boundary(TableFact, frozen=True, kw_only=True):
    """A session's start or end."""

    can_be_late: ClassVar[bool] = False

    def replacing(self, old: Any) -> Fact:
        if table_key(old.table) != table_key(self.table):
            raise refusal("forbidden", "A session stays at its table. Strike it, and start it at the other.")
        return self


def _seat(state: AnyState, session: Session, characters: list[Any], dice: Mapping[str, Any], out: Journal) -> Session:
    session = state.update_session(session, present=(*session.present, *(each.id for each in characters)))
    for character in characters:
        if not session.is_main:
            _end_break(character)
        character.table, character.last_session = session.key, session.number
        character.meters, character.tally = state.game.meters(state.rules), {}
        state.game.arrive(state, character, dice.get(character.id, {}), out)
        character.status = "active"
    return session


def _end_break(character: Any) -> None:
    """Clear what lasts only until a character's next session."""
    for field in character.until_next_session:
        setattr(character, field, type(getattr(character, field))())
    if character.table is None:
        character.meters, character.tally = {}, {}


def _on_break(state: AnyState) -> Iterator[str]:
    """Those for whom `_end_break` has something to clear."""
    lasting = attrgetter(*state.game.character_type.until_next_session, "meters", "tally")
    return compress(state.characters, map(any, map(lasting, state.characters.values())))


class StartSession(AtTable):
    """Start a session. Creation ends for those present."""

    verb = "start-session"
    label = "Start a session"
    group = SESSION
    example = "start-session --present Mara --present Jun"
    rare_fields = ("table", "title", "date", "number")

    present: Characters | None = None
    """Who is there. At the main table by default all who are neither retired nor at another table."""
    table: TableName | None = None
    """A name for the table, where several play at once."""
    title: Name | None = None
    """What the session is called."""
    date: Day | None = None
    """The day that it is played, as 2026-03-04."""
    number: Positive | None = None
    """The session's number, to continue an older campaign's count."""
    dice: DiceTotals | None = None
    """Totals rolled at the table, by character and purpose. Hardwon rolls the rest."""

    @classmethod
    def needs_review(cls, state: AnyState) -> bool:
        """Where the start would end someone's creation and take its points."""
        new = (character for character in state.characters.values() if character.status == "creation")
        return any(
            pool.ends_with_creation and pool.amount > 0 for each in new for pool in state.game.pools(state, each)
        )

    def table_meant(self, state: AnyState) -> str | None:
        if table_key(self.table) == MAIN:
            return None
        earlier = (session.table for session in reversed(state.ended) if session.key == fold(self.table or ""))
        return next(earlier, self.table)

    def decide(self, state: AnyState) -> Fact:
        named, present = table_key(self.table) != MAIN, self.present
        if named and present is None:
            raise refusal("invalid", f"Say who is present at {self.table}.")
        if present is None:
            present = [character.id for character in state.in_play() if character.table in (None, MAIN)]
        counted = state.latest_session + 1 if named or state.has_tables else None
        return self.record(state, present=tuple(present), counted=counted)


class SessionStarted(Boundary, frozen=True, kw_only=True):
    verb: ClassVar[str] = "start-session"
    starts_session: ClassVar[bool] = True
    character_fields: ClassVar[tuple[str, ...]] = ("present",)
    present: tuple[str, ...]
    number: int | None = None
    counted: int | None = None  # the next number at the time, so that striking another table's start leaves it
    title: str | None = None
    date: str | None = None

    def replacing(self, old: Any) -> Fact:
        return replace(super().replacing(old), counted=old.counted)

    def number_after(self, state: AnyState) -> int:
        return self.number or max(self.counted or 0, state.latest_session + 1)

    def arriving(self, state: AnyState) -> list[Any]:
        characters = (state.characters[character] for character in self.present)
        return [each for each in characters if each.status != "retired" and each.table is None]

    def dice_due(self, state: AnyState) -> Iterator[Die]:
        for character in self.arriving(state):
            yield from state.game.arrival_dice(state, character)

    def check(self, state: AnyState) -> Problems:
        latest, key = state.latest_session, table_key(self.table)
        if key in state.open:
            yield lapses("wrong-time", f"Session {state.open[key].number} is still open{self.at_table}. End it first.")
        if self.number is not None and self.number <= latest:
            yield refuses_new("invalid", f"Session {latest} has been played, so the number must be above {latest}.")
        for character in (state.characters[each] for each in self.present):
            yield from character.retirement(skips)
            if character.table not in (None, key):
                yield skips("wrong-time", _seated_elsewhere(state, character), character.id)

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return self.present if self.table else {*self.present, *_on_break(state)}

    def apply(self, state: AnyState, out: Journal) -> None:
        state.latest_session = number = self.number_after(state)
        state.has_tables |= self.table is not None
        session = Session(
            number=number, table=self.table or MAIN, title=self.title, date=self.date, gm=out.author, start=out.entry
        )
        out.notice(f"Session {number} begins{self.at_table}")
        for character in state.unshared if session.is_main else ():  # `affects` has put all who are on a break there
            _end_break(state.characters[character])
        state.game.session_started(state, _seat(state, session, self.arriving(state), self.dice, out), out)

    def tell(self, words: Wording) -> str:
        number, about = self.number or self.counted, ", ".join(filter(None, (self.title, self.date)))
        session = (f"Session {number}" if number else "A session") + (f" ({about})" if about else "")
        return f"{session} starts{self.at_table} with {words.all_of(self.present)}"


def _seated_elsewhere(state: AnyState, character: Any) -> str:
    session = state.open[character.table]
    return (
        f"{character.name} is in session {session.number}, at {'the main table' if session.is_main else session.table}."
    )


class Attend(AtTable, CharacterAction):
    """Join an open session, as if there from its start."""

    verb = "attend"
    label = "Join the session"
    group = SESSION
    example = "attend Jun"
    positional = ("character",)
    askable = True

    dice: DiceTotals | None = None
    """Totals rolled at the table, by character and purpose. Hardwon rolls the rest."""

    @classmethod
    def needs_review(cls, state: AnyState) -> bool:
        return StartSession.needs_review(state)


class Attended(TableFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "attend"
    needs_session: ClassVar[bool] = True
    character_fields: ClassVar[tuple[str, ...]] = ("character",)
    character: str

    def dice_due(self, state: AnyState) -> Iterator[Die]:
        yield from state.game.arrival_dice(state, state.characters[self.character])

    def check(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        yield from self.no_session(state)
        yield from character.retirement()
        if character.table == table_key(self.table):
            yield lapses("duplicate", f"{character.name} is already in the session.")
        elif character.table is not None:
            yield lapses("wrong-time", _seated_elsewhere(state, character))

    def affects(self, state: AnyState) -> Iterable[str] | None:
        return (self.character,)

    def apply(self, state: AnyState, out: Journal) -> None:
        _seat(state, self.session(state), [state.characters[self.character]], self.dice, out)

    def about(self) -> str | None:
        return self.character

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} joins the session{self.at_table}"
