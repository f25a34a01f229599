"""What a replay has to tell, kept apart from the state so that a preview never copies it."""

from collections.abc import Collection
from typing import Literal

from msgspec import Struct

from hardwon.core.character import Character
from hardwon.core.points import Points
from hardwon.core.pools import ACCOUNT, BALANCE, Pool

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
    pool: Pool | None = None  # the one that it moves
    mark: bool = False

    @property
    def balance(self) -> bool:
        return self.pool is BALANCE

    @property
    def account(self) -> str | None:
        """The folded name of the account that it moves."""
        return self.pool.owner if self.pool and self.pool.name == ACCOUNT else None


class Notice(Struct, frozen=True, gc=False):
    """One line for the table's chat."""

    entry: int
    text: str
    rise: bool = False  # it tells of a higher level or rank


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

    __slots__ = ("author", "entry", "findings", "hidden", "lines", "notices")

    def __init__(self, hidden: Collection[int] = ()) -> None:
        self.entry = 0
        self.author: str | None = None
        self.hidden = hidden  # the blind entries that this replay leaves without effect
        self.lines: list[Line] = []
        self.notices: list[Notice] = []
        self.findings: list[Finding] = []

    def notice(self, text: str, rise: bool = False) -> None:
        self.notices.append(Notice(self.entry, text, rise))

    def posted(
        self, character: Character, amount: Points, text: str, pool: Pool, subject: str | None, total: Total | None
    ) -> None:
        """Explain a move of points. Only `posting.post` calls it."""
        self.lines.append(Line(self.entry, character.id, text, amount, subject, total, pool))

    def note(
        self, character: Character, subject: str | None, text: str, amount: Points = 0, total: Total | None = None
    ) -> None:
        """Explain a trait, a derived number, or a total that moves by itself."""
        self.lines.append(Line(self.entry, character.id, text, amount, subject, total))

    def mark(self, character: Character, trait: str, text: str) -> None:
        """Explain a trait's marks. A game that hides marks hides these lines too."""
        self.lines.append(Line(self.entry, character.id, text, 0, trait, None, None, True))

    def bookmark(self, after: Bookmark = (0, 0, 0)) -> Bookmark:
        return after[0] + len(self.lines), after[1] + len(self.notices), after[2] + len(self.findings)

    def after(self, start: Bookmark) -> "Journal":
        """A copy of all that follows a bookmark."""
        rest = Journal()
        rest.lines, rest.notices, rest.findings = (
            self.lines[start[0] :],
            self.notices[start[1] :],
            self.findings[start[2] :],
        )
        return rest

    def rewrite(self, start: Bookmark, rest: "Journal") -> None:
        """Replace all that follows a bookmark."""
        self.lines[start[0] :] = rest.lines
        self.notices[start[1] :] = rest.notices
        self.findings[start[2] :] = rest.findings
