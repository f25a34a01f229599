"""A survivor's moral code, big dream and buddy."""

from typing import Any, ClassVar, Self

from pydantic import model_validator

from hardwon.core.action import CharacterAction
from hardwon.core.actions import roster
from hardwon.core.fact import CharacterFact
from hardwon.core.fields import CharacterName, Model, Text
from hardwon.core.journal import Journal
from hardwon.core.names import fold, listing
from hardwon.core.refusal import Problems, refuses_new, unmet
from hardwon.core.wording import Wording
from hardwon.games.twilight_2000.unit import Survivor, TwilightState


class Bonds(Model):
    moral_code: Text | None = None
    """What it lives by."""
    big_dream: Text | None = None
    """What it hopes for."""
    buddy: CharacterName | None = None
    """The other character that it is closest to."""


def _buddy_problems(state: TwilightState, survivor: str, buddy: str | None) -> Problems:
    if buddy == survivor:
        yield refuses_new("invalid", "A buddy is another character.")
    elif buddy and state.characters[buddy].status == "retired":
        yield unmet("wrong-time", f"{state.characters[buddy].name} has retired.")


class Add(Bonds, roster.Add):
    """Add a new character, or bring in a veteran as it stands."""

    example = 'add Vera --player Sam --set STR=B --set Recon=C --moral-code "Leave nobody behind"'

    @model_validator(mode="before")
    @classmethod
    def _not_its_own_buddy(cls, given: dict[str, Any]) -> dict[str, Any]:
        # Before names are looked up, since the newcomer's own is not yet known.
        if given.get("buddy") and fold(str(given["buddy"])) == fold(str(given.get("character"))):
            raise ValueError("A buddy is another character")
        return given


class Added(roster.Added, frozen=True, kw_only=True):
    character_fields: ClassVar[tuple[str, ...]] = ("character", "buddy")
    moral_code: str | None = None
    big_dream: str | None = None
    buddy: str | None = None

    def newcomer(self, state: TwilightState) -> Survivor:
        survivor: Survivor = super().newcomer(state)
        survivor.moral_code, survivor.big_dream, survivor.buddy = self.moral_code, self.big_dream, self.buddy
        return survivor

    def check(self, state: TwilightState) -> Problems:
        yield from super().check(state)
        yield from _buddy_problems(state, self.character, self.buddy)


class Redefine(Bonds, CharacterAction):
    """Between sessions, choose a big dream, a buddy or a first moral code, or after a betrayal a new one."""

    verb = "redefine"
    label = "Change a code, dream or buddy"
    example = "redefine Vera --buddy Piotr"
    positional = ("character",)
    who = "player"

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.moral_code or self.big_dream or self.buddy):
            raise ValueError("Give a new moral code, big dream or buddy")
        return self


class Redefined(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "redefine"
    character_fields: ClassVar[tuple[str, ...]] = ("character", "buddy")
    moral_code: str | None = None
    big_dream: str | None = None
    buddy: str | None = None

    def check(self, state: TwilightState) -> Problems:
        survivor = state.characters[self.character]
        yield from survivor.retirement()
        if state.in_session(survivor):
            yield unmet("wrong-time", "These change between sessions, so wait until this one has ended.")
        yield from _buddy_problems(state, survivor.id, self.buddy)
        is_first = survivor.moral_code is None and state.rules.edition >= 2
        if self.moral_code and not (is_first or survivor.status == "creation" or survivor.may_change_code):
            when = f"once, straight after a session in which {survivor.name} betrayed it"
            yield unmet("requirement", f"A moral code changes only {when}.")

    def apply(self, state: TwilightState, out: Journal) -> None:
        survivor = state.characters[self.character]
        if self.moral_code:
            survivor.moral_code, survivor.may_change_code = self.moral_code, False
            out.note(survivor, "moral_code", f"Changed to: {self.moral_code}")
        if self.big_dream:
            survivor.big_dream = self.big_dream
            out.note(survivor, "big_dream", f"Changed to: {self.big_dream}")
        if self.buddy:
            survivor.buddy = self.buddy
            out.note(survivor, "buddy", f"Changed to {state.characters[self.buddy].name}")

    def tell(self, words: Wording) -> str:
        new = {
            "moral code": self.moral_code,
            "big dream": self.big_dream,
            "buddy": self.buddy and words.who(self.buddy),
        }
        return f"{words.who(self.character)} has {listing(f'a new {what} ({new[what]})' for what in new if new[what])}"
