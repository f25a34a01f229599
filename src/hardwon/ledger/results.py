"""What the ledger answers with. The same models are `--json` and the HTTP API. They may gain fields."""

import hashlib
import json
from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal

from pydantic import ConfigDict, computed_field

from hardwon.core.described import Described
from hardwon.core.points import as_number
from hardwon.core.refusal import Reason

Number = int | float
OWNER = "GM"  # the name of the ledger's owner in a log


def plain(value: Any) -> Any:
    """A game's figures as JSON has them."""
    if isinstance(value, Fraction):
        return as_number(value)
    if isinstance(value, Mapping):
        return {key: plain(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return [plain(inner) for inner in value]
    return value


class Result(Described):
    model_config = ConfigDict(frozen=True, defer_build=True)


class TraitRow(Result):
    """A trait on a sheet. A game adds figures of its own."""

    model_config = ConfigDict(extra="allow")

    kind: str
    level: Number | str | None
    marks: Number | None
    """Null where the game hides marks from this person."""


class ProgressBar(Result):
    label: str
    have: Number
    need: Number
    subject: str | None
    """What to ask `why` about, or null for the balance."""

    def drawn(self, width: int = 10) -> str:
        """In text, for doors that have no graphics."""
        filled = width if self.have >= self.need else int(width * self.have / self.need) if self.have > 0 else 0
        return "█" * filled + "░" * (width - filled)


class PoolView(Result):
    """Points that a game keeps apart from the balance."""

    label: str
    amount: Number
    key: str
    """The key of `derived`, or with `trait` the figure of that trait's row, that also holds them."""
    trait: str | None
    """The only trait that they can buy."""
    ends_with_creation: bool


class Badge(Result):
    """A figure that goes beside a character's name."""

    text: str
    subject: str
    """Its key in `derived`."""


class Sheet(Result):
    id: str
    name: str
    player: str | None
    status: Literal["creation", "active", "retired"]
    balance: Number
    earned: Number
    spent: Number
    traits: dict[str, TraitRow]
    derived: dict[str, Any]
    progress: list[ProgressBar]
    accounts: dict[str, Number] = {}
    pools: list[PoolView] = []
    badges: list[Badge] = []
    derived_text: dict[str, str] = {}
    """Each value of `derived`, for people."""

    def shown_apart(self) -> list[str]:
        """The keys of `derived` that a badge or a pool shows already."""
        return [*(badge.subject for badge in self.badges), *(pool.key for pool in self.pools)]

    def subtitle(self) -> str:
        """What follows the name, for doors that show text: its badges, its player, and its status unless active."""
        status = {"creation": "in creation", "active": "", "retired": "retired"}[self.status]
        about = [*(badge.text for badge in self.badges), self.player and f"played by {self.player}", status]
        return " · ".join(filter(None, about))

    def other_balances(self) -> list[tuple[str, Number]]:
        """The label and amount of each account, and of each pool that is not empty."""
        pools = [(f"{each.label} for {each.trait}" if each.trait else each.label, each.amount) for each in self.pools]
        return [*self.accounts.items(), *((label, amount) for label, amount in pools if amount)]


class PartyView(Result):
    session: int
    """The latest session's number, or 0 before the first."""
    in_session: bool
    present: list[str]
    spending_open: bool
    characters: list[str]
    derived: dict[str, Any]


class SessionView(Result):
    number: int
    table: str
    """For the main table, `main`."""
    title: str | None
    date: str | None
    gm: str
    """Who started it."""
    present: list[str]
    open: bool
    start: int
    """The entry that started it."""
    end: int | None
    """The entry that ended it."""


class TableRow(Result):
    label: str
    value: str
    note: str = ""


class ReceiptTable(Result):
    """Some of a receipt's `details`, in words."""

    title: str
    rows: list[TableRow]
    replaces_changes: bool = False
    """It tells all that the sheets' changes would, but for the balance."""


class Odds(Result):
    """The chance of an ordinary roll, before and after a purchase."""

    before: float
    after: float
    assumed: str | None = None
    """What they rest on besides the game's published rules."""


class Option(Result):
    trait: str
    kind: str
    to: Number | str | None
    price: Number
    reasons: list[Reason]
    """Empty when it can be bought now."""
    short: Number = 0
    """The points still wanted for it."""
    effects: list[str] = []
    """What else on the sheet would change."""
    warnings: list[str] = []
    odds: Odds | None = None
    action: str
    """With `fields`, what to do to buy it."""
    fields: dict[str, Any]
    asks: list[str] = []
    """Further fields to ask the buyer for, such as the story behind it. They may stay empty."""


class Quote(Result):
    """One way to learn a trait."""

    way: str
    action: str
    """With `fields`, what to do to take it."""
    fields: dict[str, Any]
    details: dict[str, Any] = {}
    tables: list[ReceiptTable] = []
    reasons: list[Reason] = []
    """Why this way is closed. Empty when it is open."""


class WhyLine(Result):
    entry: int | None
    """Null for a line that gives a formula."""
    text: str
    amount: Number


class LogEntry(Result):
    entry: int
    action: str
    text: str
    struck: bool
    by: str
    at: str
    amended: bool
    pending: bool
    settled: Literal["approved", "declined", "withdrawn"] | None = None
    """What became of a request."""
    before: int | None
    """The entry that this one takes effect just before, if it was recorded late."""
    character: str | None
    """The one character that it is about, if there is one."""


class FeedItem(LogEntry):
    notices: list[str]
    news: list[str] = []
    """The notices that say more than `text`."""
    rises: list[str] = []
    """The notices that tell of a higher level or rank."""
    retold: bool = False
    """The news tells all that `text` does, and better."""
    table: str | None = None
    """The table that it happened at, in a campaign with several. Null if it is for everyone."""
    target: int | None
    """The entry that a correction is about."""


class FindingView(Result):
    code: str
    character: str | None
    entry: int
    message: str
    trait: str | None = None


class Change(Result):
    character: str | None
    """Null for a change to the whole party."""
    what: str
    before: Any
    after: Any
    label: str = ""
    """`what`, for people."""
    before_text: str = ""
    """`before`, for people."""
    after_text: str = ""
    """`after`, for people."""
    minor: bool = False
    """The rest of the receipt already tells it."""

    def shown(self) -> str:
        """As "2 → 3", or the new value alone where there was none."""
        return self.after_text if self.before in (None, []) else f"{self.before_text} → {self.after_text}"

    def gist(self) -> tuple[object, ...]:
        """What stays the same when other entries come between a review and its confirmation."""
        is_count = all(type(figure) in (int, float) for figure in (self.before, self.after))
        return self.character, self.what, round(self.after - self.before, 6) if is_count else self.after


class Receipt(Result):
    entry: int | None
    """Null in a preview."""
    status: Literal["recorded", "pending"]
    text: str
    notices: list[str] = []
    news: list[str] = []
    """The notices that say more than `text`."""
    changes: list[Change] = []
    findings: list[FindingView] = []
    details: dict[str, Any] = {}
    tables: list[ReceiptTable] = []
    repeats: int | None = None
    """An earlier request of this person's that asks for the same, and still waits."""

    @computed_field  # type: ignore[prop-decorator]
    @property
    def digest(self) -> str:
        """Of all that a preview shows. Sent back as `expect`, it has just that recorded, or nothing."""
        shown = (
            [self.status, self.text, self.notices, self.details],
            [change.gist() for change in self.changes],
            [(finding.code, finding.character, finding.trait) for finding in self.findings],
            [(row.label, row.value) for table in self.tables for row in table.rows],
        )
        return hashlib.sha256(json.dumps(shown, default=str).encode()).hexdigest()[:16]
