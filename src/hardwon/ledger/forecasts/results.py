"""What a forecast, a plan and the party's pace answer with."""

from typing import Any

from hardwon.core.refusal import Reason
from hardwon.ledger.results import Number, Option, Result


class Spread(Result):
    """Points by the end of one session. One run in ten has `p10` or less, and one in ten more than `p90`."""

    session: int
    """The session's number."""
    mean: float
    p10: Number
    p50: Number
    p90: Number


class Wait(Result):
    """Sessions from now. Null where that share of the runs doesn't get there within the horizon."""

    p10: int | None
    p50: int | None
    p90: int | None


class Simulated(Result):
    runs: int
    """How many futures were played. A plan stops early if none of its first runs reaches the goal."""
    seed: int
    """Give it again for the same answer."""
    currency: str


class Forecast(Simulated):
    character: str
    earned: list[Spread]
    """For each coming session, the points earned from now to then."""
    assumed: list[str]
    without: "Forecast | None" = None
    """Where house rules are tried, the same runs under the rules in force."""


class PlannedPurchase(Result):
    """An action that buys one step of a plan."""

    action: str
    fields: dict[str, Any]


class Plan(Simulated):
    character: str
    goal: str
    steps: list[Option]
    """The purchases in order. Each one's `reasons` are what it still lacks once those before it are made."""
    cost: Number
    short: Number
    """The points that are still to be earned, for the steps and for a goal of points."""
    purchases: list[PlannedPurchase] = []
    """The steps as actions, where all can be bought now. Otherwise empty."""
    needs: list[str]
    """What no purchase brings."""
    sessions: Wait
    horizon: int
    """The sessions after which a run gives up."""
    reasons: list[Reason]
    """Why most runs don't reach the goal. Empty if they do."""
    assumed: list[str]
    without: "Plan | None" = None
    """Where house rules are tried, the same goal under the rules in force, if they allow it."""


class EarnedTotal(Result):
    session: int
    earned: Number


class NextStep(Result):
    goal: str
    sessions: Wait


class CharacterPace(Result):
    id: str
    character: str
    earned: Number
    past: list[EarnedTotal]
    """All that it had earned after each session."""
    coming: list[Spread]
    """All that it will have earned."""
    attendance: float = 1
    """The share of the latest sessions that it attended since joining. Its forecast goes on at that rate."""
    behind: str | None
    """How it is falling behind the others, or null if it isn't."""
    milestones: list[NextStep]
    """The next step of each number that characters climb in this game, such as a level."""
    assumed: list[str]


class Pace(Simulated):
    characters: list[CharacterPace]
    horizon: int
    """The sessions within which a milestone is looked for."""
    without: "Pace | None" = None
    """Where house rules are tried, the same runs under the rules in force."""
