"""Dates are labels. They are read only to tell which way a sheet runs, and to know a row again."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import NamedTuple

from hardwon.core.names import fold
from hardwon.formats.spreadsheets.hints import Order

Moment = tuple[int, ...]

_MONTHS = (
    "jan|jän|ene feb|fév mar|mär|mrz apr|avr|abr may|mai jun|juin jul|juil aug|aoû|ago sep oct|okt nov dec|dez|déc|dic"
)
_MONTH = re.compile("|".join(rf"\b({month})[^\W\d]*" for month in _MONTHS.split()))
_CLOCK = re.compile(r"(\d{1,2}):(\d\d)(?::(\d\d))?(?:[.,]\d+)? ?([ap]m)?(?: ?(?:z|utc|[+-]\d\d:?\d\d))?")


class Date(NamedTuple):
    """The two ways to read a date. They differ only for such as 01/02/2026, and one that is impossible is None."""

    day_first: Moment | None
    month_first: Moment | None


@lru_cache(maxsize=4096)
def read_date(cell: str) -> Date | None:
    text, clock = fold(cell[:60]), (0, 0, 0)
    if re.fullmatch(r"[3-5]\d{4}([.,]\d+)?", text):  # a date that has lost its format: days since Excel's first
        text = f"{datetime(1899, 12, 30) + timedelta(float(text.replace(',', '.'))):%Y-%m-%d %H:%M}"
    if time := _CLOCK.search(text):
        hour = int(time[1]) % 12 + 12 * (time[4] == "pm") if time[4] else int(time[1])
        text, clock = text[: time.start()] + text[time.end() :], (hour, int(time[2]), int(time[3] or 0))
    parts = re.findall(r"\d+", text)
    if re.fullmatch(r"(19|20)\d{6}", text):
        parts = [text[:4], text[4:6], text[6:]]
    numbers = [int(part) for part in parts]
    if (named := [month.lastindex or 0 for month in _MONTH.finditer(text)]) and 1 <= len(parts) <= 2:
        day, year = numbers[::-1] if len(parts) == 2 and len(parts[0]) == 4 else [*numbers, 0][:2]
        return _date(year, (day, named[-1]), (day, named[-1]), clock)
    if len(parts) == 3 and len(parts[0]) == 4:
        return _date(numbers[0], (numbers[2], numbers[1]), (numbers[2], numbers[1]), clock)
    if len(parts) == 3 or re.fullmatch(r"\d\d?/\d\d?|\d\d?\.\d\d?\.", text):
        first, second, year = [*numbers, 0][:3]
        return _date(year, (first, second), (first, second) if "." in text else (second, first), clock)
    return None


def _date(year: int, one: tuple[int, int], other: tuple[int, int], clock: Moment) -> Date | None:
    year += 2000 * (0 < year < 100)
    ways = [(year, month, day, *clock) if 1 <= month <= 12 and 1 <= day <= 31 else None for day, month in (one, other)]
    return Date(*ways) if any(ways) else None


def identity(cell: str) -> str:
    """What stays of a date when another program spells it: the year, with the day and month in either order."""
    if date := read_date(cell):
        year, month, day, *_ = date.day_first or date.month_first or ()
        return f"{year}-{min(month, day)}-{max(month, day)}"
    return fold(cell)


class Run(NamedTuple):
    """How often a sheet steps forward in time from one row to the next, and how often back."""

    forward: int
    back: int

    @property
    def order(self) -> Order:
        return "newest-first" if self.back > 2 * self.forward else "oldest-first"

    @property
    def is_steady(self) -> bool:
        return not (self.forward and self.back)


def run_of(moments: Iterable[tuple[str, Moment | None]]) -> Run:
    """Each character's rows are followed on their own, since a sheet may be grouped by character."""
    own: Counter[bool] = Counter()
    everyone: Counter[bool] = Counter()
    latest: dict[str | None, Moment] = {}
    for who, moment in moments:
        for key, steps in ((who, own), (None, everyone)) if moment else ():
            if moment and latest.setdefault(key, moment) != moment:
                steps[moment > latest[key]] += 1
                latest[key] = moment
    steps = own or everyone
    return Run(steps[True], steps[False])


def runs_by_date(dated: Sequence[tuple[str, str]]) -> list[Run]:
    """How the characters' dates run, under each way of reading them that makes the most sense."""
    dates = [(who, date) for who, cell in dated if (date := read_date(cell))]
    impossible = [sum(date[way] is None for _, date in dates) for way in (0, 1)]
    ways = [way for way in (0, 1) if impossible[way] == min(impossible)]
    runs = [run for way in ways if any(run := run_of((who, date[way]) for who, date in dates))]
    return [run for run in runs if run.is_steady] or runs


def session_number(text: str) -> Moment | None:
    found = re.search(r"\bsession #?(\d{1,6})\b", text, re.IGNORECASE)
    return (int(found[1]),) if found else None
