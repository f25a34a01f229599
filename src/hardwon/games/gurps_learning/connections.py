"""What some courses need: membership of a guild or a tradition, an introduction, or book learning."""

from typing import Annotated, ClassVar, Literal

from hardwon.core.action import CharacterAction
from hardwon.core.fact import CharacterFact
from hardwon.core.fields import Loosely, Name
from hardwon.core.journal import Journal
from hardwon.core.refusal import Problems, lapses
from hardwon.core.wording import Wording
from hardwon.games.gurps_learning.student import GurpsState, Student

GUILD, TRADITION, INTRODUCTION, BOOK_LEARNING = "guild", "tradition", "introduction", "book-learning"
_WORDS = {
    GUILD: "membership of a guild",
    TRADITION: "membership of a tradition",
    INTRODUCTION: "an introduction to criminal teachers",
    BOOK_LEARNING: "book learning",
}


def connection_words(connection: str, name: str | None) -> str:
    return _WORDS[connection] + (f" ({name})" if name else "")


def remember(student: Student, connection: str, name: str | None, out: Journal) -> None:
    student.connections[connection] = name
    out.note(student, "connections", f"Gained {connection_words(connection, name)}")


class Connection(CharacterAction):
    """Record a character's guild, tradition, introduction or book learning, so that no course asks for it again."""

    verb = "connection"
    label = "Guild, tradition or introduction"
    example = 'connection Aldo guild "The Masons"'
    positional = ("character", "connection", "name")

    connection: Annotated[Literal["guild", "tradition", "introduction", "book-learning"], Loosely]
    """What the character has."""
    name: Name | None = None
    """The name of the guild or the tradition, or who vouched."""
    lost: bool = False
    """The character no longer has it."""


class ConnectionSet(CharacterFact, frozen=True, kw_only=True):
    verb: ClassVar[str] = "connection"
    connection: str
    name: str | None = None
    lost: bool = False

    def check(self, state: GurpsState) -> Problems:
        student = state.characters[self.character]
        yield from student.retirement()
        if self.lost and self.connection not in student.connections:
            yield lapses("duplicate", f"{student.name} doesn't have {_WORDS[self.connection]}.")

    def apply(self, state: GurpsState, out: Journal) -> None:
        student = state.characters[self.character]
        if self.lost:
            name = student.connections.pop(self.connection)
            out.note(student, "connections", f"Lost {connection_words(self.connection, name)}")
        else:
            remember(student, self.connection, self.name, out)

    def tell(self, words: Wording) -> str:
        verb = "loses" if self.lost else "has"
        return f"{words.who(self.character)} {verb} {connection_words(self.connection, self.name)}"
