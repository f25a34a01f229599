"""What a replay has to tell, kept apart from the state so that a preview never copies it."""

from typing import Literal

from msgspec import Struct

from hardwon.core.character import Character
from hardwon.core.points import Points

Total = Literal["earned", "spent"]
Bookmark = tuple[int, int, int]
FindingKey = tuple[int, str, str | None, str | None]


class Line(Struct, frozen=True, gc=False):
    """One line of a `why`."""

    entry: int
    character: str
    text: str
    amount: Points = 0
    subject: str | None = None  # a trait's id, or a key of `derived`
    total: Total | None = None
    balance: bool = False
    mark: bool = False


class Accepted(Struct, frozen=True, omit_defaults=True, gc=False):
    """A finding, as far as it went when the GM dismissed it."""

    code: str
    character: str | None = None
    trait: str | None = None
    causes: tuple[str, ...] = ()
    debt: Points = 0


class Finding(Struct, frozen=True, gc=False):
    """Something in the log that the GM should look at."""

    code: str
    entry: int
    character: str | None
    message: str
    trait: str | None = None
    causes: tuple[str, ...] = ()  # the codes that would refuse the entry now
    debt: Points = 0

    @property
    def key(self) -> FindingKey:
        return self.entry, self.code, self.character, self.trait

    def is_within(self, accepted: Accepted | None) -> bool:
        """A dismissed finding comes back when it gains a cause, or its debt grows."""
        return accepted is not None and set(self.causes) <= set(accepted.causes) and self.debt <= accepted.debt


class Journal:
    """The `out` of `apply`. Every player sees its notices, so they never hold a hidden mark."""

    __slots__ = ("entry", "findings", "lines", "notices")

    def __init__(self) -> None:
        self.entry = 0
        self.lines: list[Line] = []
        self.notices: list[tuple[int, str]] = []
        self.findings: list[Finding] = []

    def notice(self, text: str) -> None:
        self.notices.append((self.entry, text))

    def balance(
        self, character: Character, amount: Points, text: str, subject: str | None = None, total: Total | None = None
    ) -> None:
        """Explain a move of the balance."""
        self.lines.append(Line(self.entry, character.id, text, amount, subject, total, True))

    def note(
        self, character: Character, subject: str | None, text: str, amount: Points = 0, total: Total | None = None
    ) -> None:
        """Explain a trait, a derived number, or points that never touch the balance."""
        self.lines.append(Line(self.entry, character.id, text, amount, subject, total))

    def mark(self, character: Character, trait: str, text: str) -> None:
        """Explain a trait's marks. A game that hides marks hides these lines too."""
        self.lines.append(Line(self.entry, character.id, text, 0, trait, None, False, True))

    def bookmark(self, after: Bookmark = (0, 0, 0)) -> Bookmark:
        return after[0] + len(self.lines), after[1] + len(self.notices), after[2] + len(self.findings)

    def rewrite(self, start: Bookmark, rest: "Journal") -> None:
        """Replace all that follows a bookmark."""
        self.lines[start[0] :] = rest.lines
        self.notices[start[1] :] = rest.notices
        self.findings[start[2] :] = rest.findings
