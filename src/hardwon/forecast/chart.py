"""Points over sessions, as SVG: a panel for each character, all on one scale."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from jinja2 import Template

WIDTH, HEIGHT = 300, 185  # of a panel. On a phone a unit is about a pixel
RIGHT, TOP, BOTTOM = WIDTH - 14, 30, HEIGHT - 34
DIGIT = 7.5  # the width of one
MOST_LETTERS = 16  # of a title

Point = tuple[float, float]  # a session, and points


@dataclass(frozen=True)
class Panel:
    title: str
    aside: str
    described: str  # for those who can't see it
    past: Sequence[Point]
    low: Sequence[Point]
    likely: Sequence[Point]
    high: Sequence[Point]
    compared: Sequence[Point] = ()


class Scale:
    def __init__(self, panels: Iterable[Panel]) -> None:
        points = [point for each in panels for point in (*each.past, *each.high, *each.compared)] or [(0, 0)]
        sessions, values = zip(*points, strict=True)
        self.first: float = min(sessions)
        self.last: float = max(*sessions, self.first + 1)
        gap = _round_step(max(values) - min(values), 5)
        lines = range(math.floor(min(values) / gap), max(math.ceil(max(values) / gap), min(values) // gap + 1) + 1)
        self.values = [gap * each for each in lines]
        stride = _round_step(self.last - self.first, 6)
        self.sessions = range(math.ceil(self.first / stride) * stride, int(self.last) + 1, stride)
        self.left = 10 + DIGIT * len(f"{self.values[-1]:,}")

    def x(self, session: float) -> float:
        return round(self.left + (RIGHT - self.left) * (session - self.first) / (self.last - self.first), 1)

    def y(self, value: float) -> float:
        return round(BOTTOM - (BOTTOM - TOP) * (value - self.values[0]) / (self.values[-1] - self.values[0]), 1)

    def line(self, points: Iterable[Point]) -> str:
        return " ".join(f"{self.x(session):g},{self.y(value):g}" for session, value in points)


def _round_step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20... that covers the span in so many steps."""
    return next(step for power in range(30) for lead in (1, 2, 5) if (step := lead * int(10**power)) * most >= span)


@dataclass(frozen=True)
class Chart:
    panels: Sequence[Panel]
    key: Sequence[str]  # what the lines mean

    def for_a_page(self) -> list[str]:
        """One picture for each panel. They take the page's text colour, and hold no style."""
        scale = Scale(self.panels)
        return [_draw([panel], scale, ()) for panel in self.panels]

    def for_a_file(self) -> str:
        return _draw(self.panels, Scale(self.panels), self.key)


def _draw(panels: Sequence[Panel], scale: Scale, key: Sequence[str]) -> str:
    layout = {"width": WIDTH, "height": HEIGHT, "right": RIGHT, "top": TOP, "bottom": BOTTOM}
    return _template().render(panels=panels, scale=scale, key=key, most_letters=MOST_LETTERS, **layout)


@cache
def _template() -> "Template":
    from jinja2 import Environment, PackageLoader, StrictUndefined  # only a chart needs it, and it is slow to load

    loader = PackageLoader("hardwon.forecast", "")
    settings = Environment(loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True)
    return settings.get_template("chart.svg")
