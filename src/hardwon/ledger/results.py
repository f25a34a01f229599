"""What the ledger answers with. The same models are `--json` and the HTTP API. They may gain fields."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, Literal

from pydantic import ConfigDict

from hardwon.core.described import Described
from hardwon.core.points import as_number
from hardwon.core.refusal import Reason

Number = int | float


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


class PartyView(Result):
    session: int
    """The latest session's number, or 0 before the first."""
    in_session: bool
    present: list[str]
    spending_open: bool
    characters: list[str]
    derived: dict[str, Any]


class Odds(Result):
    """The chance of an ordinary roll, before and after a purchase."""

    before: float
    after: float


class Option(Result):
    trait: str
    kind: str
    to: Number | str | None
    price: Number
    reasons: list[Reason]
    """Empty when it can be bought now."""
    effects: list[str] = []
    """What else on the sheet would change."""
    warnings: list[str] = []
    odds: Odds | None = None
    action: str
    """With `fields`, what to do to buy it."""
    fields: dict[str, Any]


class Quote(Result):
    """One way to learn a trait."""

    way: str
    action: str
    """With `fields`, what to do to take it."""
    fields: dict[str, Any]
    details: dict[str, Any] = {}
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
    before: int | None
    """The entry that this one takes effect just before, if it was recorded late."""
    character: str | None
    """The one character that it is about, if there is one."""


class FeedItem(LogEntry):
    notices: list[str]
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


class Receipt(Result):
    entry: int | None
    """Null in a preview."""
    status: Literal["recorded", "pending"]
    text: str
    notices: list[str] = []
    changes: list[Change] = []
    findings: list[FindingView] = []
    details: dict[str, Any] = {}
