"""Forecasts as the doors show them: charts, and ranges in words."""

import math
from collections import defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from hardwon.forecast.chart import Chart, Panel, Point
from hardwon.forecast.habits import about
from hardwon.ledger.forecasts.results import CharacterPace, Forecast, Pace, Spread, Wait

MOST_PAST = 50  # sessions on a chart, so that the forecast keeps some room

_LINES = "Dashed: the likely course. Band: 8 futures in 10."
_WITHOUT = "Dotted: the likely course without the house rules."


class Likely(NamedTuple):
    """The middle future, and the range of 8 in 10 where they differ: "12 (9 to 15)"."""

    middle: str
    range: str = ""

    def __str__(self) -> str:
        return f"{self.middle} ({self.range})" if self.range else self.middle


def spread_words(spread: Spread) -> Likely:
    low, middle, high = map(about, (spread.p10, spread.p50, spread.p90))
    return Likely(middle, "" if low == high else f"{low} to {high}")


def wait_words(wait: Wait, horizon: int) -> Likely:
    if wait.p50 is None:
        return Likely(f"over {horizon} sessions")
    if wait.p90 == 0:
        return Likely("no wait")
    middle = f"{wait.p50} {'session' if wait.p50 == 1 else 'sessions'}"
    return Likely(middle, "" if wait.p10 == wait.p90 else f"{wait.p10} to {wait.p90 or f'over {horizon}'}")


def landmarks(spreads: Sequence[Spread]) -> list[int]:
    """The places in a long forecast that are worth a row of a table."""
    stride = 1 if len(spreads) <= 12 else 5 * math.ceil(len(spreads) / 50)
    return sorted({0, *range(stride - 1, len(spreads), stride), len(spreads) - 1})


def forecast_chart(forecast: Forecast) -> Chart:
    now, last = (forecast.earned[0].session - 1, 0), forecast.earned[-1]
    compared = _line(now, forecast.without.earned, "p50") if forecast.without else []
    described = f"{forecast.character} earns {spread_words(last)} {forecast.currency} by session {last.session}."
    panel = _panel(forecast.character, f"{forecast.currency} from now", described, [now], forecast.earned, compared)
    return Chart([panel], [_LINES, *([_WITHOUT] if forecast.without else [])])


def pace_chart(pace: Pace) -> Chart:
    panels, middle = [], _middle(pace.characters)
    for at, each in enumerate(pace.characters):
        past, last = _past(each), each.coming[-1]
        compared = _line(past[-1], pace.without.characters[at].coming, "p50") if pace.without else middle
        earned = f"{about(each.earned)} {pace.currency}"
        described = f"{each.character} has earned {earned}, and {spread_words(last)} by session {last.session}."
        aside = f"{earned}, behind" if each.behind else earned
        panels.append(_panel(each.character, aside, described, past, each.coming, compared))
    dotted = [_WITHOUT] if pace.without else ["Dotted: the middle of the party."] if middle else []
    return Chart(panels, [f"Solid: {pace.currency} earned so far.", _LINES, *dotted])


def _panel(
    title: str, aside: str, described: str, past: Sequence[Point], coming: Sequence[Spread], compared: Sequence[Point]
) -> Panel:
    low, likely, high = (_line(past[-1], coming, share) for share in ("p10", "p50", "p90"))
    return Panel(title, aside, described, past, low, likely, high, compared)


def _past(pace: CharacterPace) -> list[Point]:
    return [(each.session, each.earned) for each in pace.past[-MOST_PAST - 1 :]]


def _line(now: Point, coming: Sequence[Spread], share: str) -> list[Point]:
    return [now, *((spread.session, getattr(spread, share)) for spread in coming)]


def _middle(party: Sequence[CharacterPace]) -> list[Point]:
    """The party's median by session. A lone character has none to be compared with."""
    if len(party) < 2:
        return []
    by_session = defaultdict(list)
    for each in party:
        past = _past(each)
        for session, earned in (*past[:-1], *_line(past[-1], each.coming, "p50")):
            by_session[session].append(earned)
    return [(session, median(by_session[session])) for session in sorted(by_session)]
