"""What a forecast, a plan or the party's pace may be asked for, and the limits."""

import secrets
from typing import Annotated, Any

from pydantic import BeforeValidator, ConfigDict, Field, WithJsonSchema, model_validator

from hardwon.core.fields import Document, Model, Name, Positive, Price, SignedPoints, TraitName, check_size
from hardwon.core.points import read_points
from hardwon.core.refusal import refusal

MOST_RUNS = 10_000
MOST_SESSIONS = 500
MOST_ROLLS = 100  # of one trait in one session
MOST_ACTIONS = 10_000_000  # simulated, for one answer
QUICK_ACTIONS = 2_000_000  # where the runs are left open
FEWEST_RUNS = 20  # likewise
MOST_STEPS = 200  # of a plan


def _chance(given: object) -> object:
    if isinstance(given, str) and given.strip().endswith("%"):
        return read_points(given.strip()[:-1]) / 100
    return given


class GivenRolls(Model):
    per_session: Annotated[Price, Field(le=MOST_ROLLS)] | None = None
    """How many times it is rolled in a session. 0.5 is every other session. By default as in the log."""
    success: Annotated[SignedPoints, BeforeValidator(_chance), Field(ge=0, le=1)] | None = None
    """The chance of success, from 0 to 1. By default as in the log, or the exact odds."""


Runs = Annotated[Positive, Field(le=MOST_RUNS)]
Sessions = Annotated[Positive, Field(le=MOST_SESSIONS)]


class Parameters(Model):
    model_config = ConfigDict(defer_build=False)  # FastAPI warns about a body that is built late

    seed: Annotated[int, Field(ge=-(2**64), le=2**64, default_factory=lambda: secrets.randbelow(1_000_000))]
    """The same seed gives the same answer. By default a new one."""
    rules: Document | None = None
    """House rules to try, without adopting them."""

    @model_validator(mode="before")
    @classmethod
    def _null_is_not_given(cls, given: object) -> object:
        check_size(given)
        return {name: value for name, value in given.items() if value is not None} if isinstance(given, dict) else given


class CharacterParameters(Parameters):
    character: Name
    """The character's name."""
    rolls: Annotated[dict[TraitName, GivenRolls], Field(max_length=100)] | None = None
    """The rolls of a session, in place of those in the log. Empty for none."""


class ForecastAsked(CharacterParameters):
    runs: Runs = 1000
    """How many futures to play."""
    sessions: Sessions = 20
    """How many sessions to look ahead."""


class PlanAsked(CharacterParameters):
    goal: Annotated[Any, WithJsonSchema({"type": ["object", "string"]})]
    """Each trait or derived number with its level, or true for one without. Or the same as text, joined by "and"."""
    runs: Runs | None = None
    """How many futures to play. By default 1,000, or fewer for a distant goal."""


class PaceAsked(Parameters):
    runs: Runs | None = None
    """How many futures to play for each character. By default 200, or fewer for a large party."""
    sessions: Sessions = 10
    """How many sessions to look ahead."""


def settle_runs(asked: int | None, actions: float, usual: int = MOST_RUNS) -> int:
    """How many runs of about so many actions to play: those asked for, or the `usual` as far as they are quick."""
    runs = asked or max(FEWEST_RUNS, min(usual, int(QUICK_ACTIONS / max(actions, 1))))
    if runs * actions > MOST_ACTIONS:
        fewer = int(MOST_ACTIONS / actions)
        advice = f"Ask for at most {fewer:,} runs." if fewer else "Ask for fewer sessions or rolls."
        work = f"That is about {runs * actions:,.0f} simulated actions"
        raise refusal("invalid", f"{work}, and the limit is {MOST_ACTIONS:,}. {advice}")
    return runs
