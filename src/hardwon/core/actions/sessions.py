"""Starting a session, joining it late, and the frame of a game's routine at its end."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from random import Random
from typing import Any, ClassVar, Literal, NamedTuple

from hardwon.core.action import SESSION, Action, CharacterAction, Draft
from hardwon.core.dice import Diced
from hardwon.core.die import Die
from hardwon.core.fact import Fact
from hardwon.core.fields import Characters, DiceTotals, Positive
from hardwon.core.history import History
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, lapses, refuses_new, skips
from hardwon.core.state import AnyState, Seat, Session
from hardwon.core.wording import Wording


class Arrival(Diced, frozen=True, kw_only=True):
    """A fact that seats characters."""

    def arriving(self, state: AnyState) -> Iterable[Any]:
        raise NotImplementedError

    def dice_due(self, state: AnyState) -> Iterator[Die]:
        for character in self.arriving(state):
            yield from state.game.arrival_dice(state, character)

    def apply(self, state: AnyState, out: Journal) -> None:
        for character in self.arriving(state):
            state.session.seats[character.id] = Seat(state.game.meters(state.rules))
            state.game.arrive(state, character, self.dice.get(character.id, {}), out)
            character.status = "active"


class StartSession(Action):
    """Start a session. Creation ends for those present."""

    verb = "start-session"
    label = "Start a session"
    group = SESSION
    example = "start-session --present Mara --present Jun"

    present: Characters | None = None
    """Who is there. By default, all who are not retired."""
    number: Positive | None = None
    """The session's number, to continue an older campaign's count."""
    dice: DiceTotals | None = None
    """Totals rolled at the table, by character and purpose. Hardwon rolls the rest."""

    def decide(self, state: AnyState) -> Fact:
        present = [character.id for character in state.in_play()] if self.present is None else self.present
        return self.record(state, present=tuple(present))


class SessionStarted(Arrival, frozen=True, kw_only=True):
    verb: ClassVar[str] = "start-session"
    starts_session: ClassVar[bool] = True
    can_be_late: ClassVar[bool] = False
    present: tuple[str, ...]
    number: int | None = None

    def arriving(self, state: AnyState) -> Iterable[Any]:
        characters = (state.characters[character] for character in self.present)
        return [character for character in characters if character.status != "retired"]

    def check(self, state: AnyState) -> Problems:
        latest = state.session.number
        if state.session.open:
            yield lapses("wrong-time", f"Session {latest} is still open. End it first.")
        if self.number is not None and self.number <= latest:
            yield refuses_new("invalid", f"Session {latest} has been played, so the number must be above {latest}.")
        for character in self.present:
            yield from state.characters[character].retirement(skips)

    def apply(self, state: AnyState, out: Journal) -> None:
        state.session = Session(self.number or state.session.number + 1, open=True)
        out.notice(f"Session {state.session.number} begins")
        for character in state.characters.values():
            character.resting = False
        super().apply(state, out)
        state.game.session_started(state, out)

    def tell(self, words: Wording) -> str:
        return f"{f'Session {self.number}' if self.number else 'A session'} starts with {words.all_of(self.present)}"


class Attend(CharacterAction):
    """Join the open session, as if there from its start."""

    verb = "attend"
    label = "Join the session"
    group = SESSION
    example = "attend Jun"
    positional = ("character",)

    dice: DiceTotals | None = None
    """Totals rolled at the table, by character and purpose. Hardwon rolls the rest."""


class Attended(Arrival, frozen=True, kw_only=True):
    verb: ClassVar[str] = "attend"
    needs_session: ClassVar[bool] = True
    character: str

    def arriving(self, state: AnyState) -> Iterable[Any]:
        return [state.characters[self.character]]

    def check(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        if state.is_present(character.id):
            yield lapses("duplicate", f"{character.name} is already in the session.")
        elif not state.session.open or character.status == "retired":
            yield from state.absence(character)

    def about(self) -> str | None:
        return self.character

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} joins the session"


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


class EndSession(Action):
    """End the session, and run the game's routine for everyone present."""

    verb = "end-session"
    label = "End the session"
    group = SESSION
    reviewed = True
    example = "end-session"

    dice: DiceTotals | None = None
    """Totals rolled at the table, by character and purpose. Hardwon rolls the rest."""

    @classmethod
    def prompts(cls, state: AnyState) -> list[Prompt]:
        """What a guided end asks, in the rulebook's order."""
        return []

    @classmethod
    def earlier_answers(cls, history: History) -> dict[str, Any]:
        """What the open session's end said, if striking it is what reopened the session."""
        end = _reopened(history).end
        return cls.recall(end, history.state) if end else {}

    def draft(self, history: History, rng: Random | None, before: int | None = None) -> Draft:
        before, kept, _ = _reopened(history)
        state = history.state_before(before)
        fact = self.checked(state, rng, kept)
        return Draft(fact, before, history.details(fact, state))


class _Reopened(NamedTuple):
    """A session whose end was struck."""

    before: int | None  # where to end it again
    dice: dict[str, dict[str, int]]  # all that were rolled for its ends
    end: Fact | None  # the latest of those


def _reopened(history: History) -> _Reopened:
    order = history.timeline.order
    place, kept, end = None, dict[str, dict[str, int]](), None
    needed_since = False
    for position in reversed(range(len(order))):
        entry = order[position]
        if not entry.struck:
            if isinstance(entry.fact, SessionStarted | SessionEnded):
                break
            needed_since |= entry.fact.needs_session
        elif isinstance(entry.fact, SessionStarted):
            place, kept, end = None, {}, None  # those belonged to a later session, which is undone
        elif isinstance(entry.fact, SessionEnded):
            end = end or entry.fact
            for character, totals in entry.fact.dice.items():
                kept[character] = {**totals, **kept.get(character, {})}
            if not needed_since and place is None:
                place = position + 1
    return _Reopened(order[place].number if place is not None and place < len(order) else None, kept, end)


class SessionEnded(Diced, frozen=True, kw_only=True):
    verb: ClassVar[str] = "end-session"
    can_be_late: ClassVar[bool] = False

    def check(self, state: AnyState) -> Problems:
        if not state.session.open:
            yield lapses("wrong-time", "No session is open.")

    def absentees(self, state: AnyState, named: Iterable[str]) -> Problems:
        """For a field that may name only those present."""
        for character in named:
            name = state.characters[character].name
            if state.session.open and not state.is_present(character):
                yield skips("wrong-time", f"{name} is not in session {state.session.number}.", character)

    def apply(self, state: AnyState, out: Journal) -> None:
        out.notice(f"Session {state.session.number} ends")
        for character in state.present():
            character.sessions += 1
        self._note_missing_dice(state, out)
        self.routine(state, out)
        state.session.open = False

    def routine(self, state: AnyState, out: Journal) -> None:
        """The game's routine. Where `total` is None it leaves that roll's cause in place, so that the roll waits."""

    def _note_missing_dice(self, state: AnyState, out: Journal) -> None:
        missing: dict[str, list[str]] = {}
        for die in self.dice_due(state):
            if die.needed and self.total(die.character, die.purpose) is None:
                missing.setdefault(die.character, []).append(die.purpose)
        for character in state.present():
            if character.waiting or character.id in missing:
                purposes = missing.get(character.id, ())
                character.waiting = {purpose: character.waiting.get(purpose, out.entry) for purpose in purposes}

    def tell(self, words: Wording) -> str:
        return "The session ends"
