"""A character changing its name or its player, and leaving."""

from typing import ClassVar

from hardwon.core.action import CHARACTERS, CharacterAction
from hardwon.core.actions.roster import name_problems
from hardwon.core.character import added_in
from hardwon.core.fact import CharacterFact, FirstNotice
from hardwon.core.fields import Name, Text
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, lapses
from hardwon.core.state import AnyState
from hardwon.core.wording import Wording


class Rename(CharacterAction):
    """Give a character a new name. Its history stays with it."""

    verb = "rename"
    askable = True
    group = CHARACTERS
    example = 'rename Mara "Captain Voss"'
    positional = ("character", "name")

    name: Name
    """The new name."""


class Renamed(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "rename"
    first_notice: ClassVar[FirstNotice] = "repeats"
    name: str

    def check(self, state: AnyState) -> Problems:
        yield from name_problems(state, state.characters[self.character].id, self.name)

    def apply(self, state: AnyState, out: Journal) -> None:
        character = state.characters[self.character]
        out.notice(f"{character.name} is now called {self.name}")
        state.note(out.entry, character.name)
        state.rename(character, self.name)

    def tell(self, words: Wording) -> str:
        return f"{words.note or words.who(self.character)} is renamed {self.name}"


class Assign(CharacterAction):
    """Hand a character to a player."""

    verb = "assign"
    label = "Change a player"
    group = CHARACTERS
    example = "assign Mara Kim"
    positional = ("character", "player")

    player: Name | None = None
    """Who plays it from now on. Left out, only the GM does."""


class Assigned(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "assign"
    player: str | None = None

    def apply(self, state: AnyState, out: Journal) -> None:
        state.assign(state.characters[self.character], self.player)

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} is now played by {self.player or 'the GM'}"


class Retire(CharacterAction):
    """Take a character out of play. It keeps its sheet, and earns and buys nothing more."""

    verb = "retire"
    askable = True
    group = CHARACTERS
    example = 'retire Mara "Lost with the ship"'
    positional = ("character", "reason")

    reason: Text | None = None
    """What became of it."""


class Retired(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "retire"
    first_notice: ClassVar[FirstNotice] = "repeats"
    reason: str | None = None

    def check(self, state: AnyState) -> Problems:
        character = state.characters[self.character]
        if character.status == "retired":
            yield lapses("duplicate", f"{character.name} has already retired.")

    def apply(self, state: AnyState, out: Journal) -> None:
        character = state.characters[self.character]
        for session in [*state.open.values()]:
            if character.table == session.key or (session.is_main and added_in(character.id) < session.start):
                present = tuple(each for each in session.present if each != character.id)
                left = (*session.left, character.id) if character.table == session.key else session.left
                state.update_session(session, present=present, left=left, retired=(*session.retired, character.id))
        character.status, character.table = "retired", None
        character.waiting, character.owed, character.meters, character.tally = {}, (), {}, {}
        out.notice(f"{character.name} retires")

    def tell(self, words: Wording) -> str:
        return f"{words.who(self.character)} retires" + (f": {self.reason}" if self.reason else "")
