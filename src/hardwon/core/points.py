"""Exact points: an `int`, or a `Fraction` only where there is one."""

import re
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from numbers import Rational
from typing import TYPE_CHECKING

from hardwon.core import limits

if TYPE_CHECKING:
    Points = int | Fraction
else:
    Points = Rational  # msgspec takes no union with a Fraction in it, and mypy doesn't know that an int is a Rational

_GLYPHS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4", "⅙": "1/6", "⅚": "5/6"}
_GLYPH_OF = {Fraction(part): glyph for glyph, part in _GLYPHS.items()}
_WRITTEN = re.compile(
    r"(?P<sign>[+-]?)(?:(?P<whole>\d{1,20}) +(?=\d+/))?(?P<part>\d{1,20}/0*[1-9]\d{0,19}|\d{0,20}\.?\d{1,20})"
)


def exact(points: Points) -> Points:
    return points.numerator if points.denominator == 1 else points


def add(one: Points, other: Points) -> Points:
    """An exact sum, at half the cost of a Fraction's own."""
    if type(one) is int is type(other):
        return one + other
    (above, below), (other_above, other_below) = one.as_integer_ratio(), other.as_integer_ratio()
    above, below = above * other_below + other_above * below, below * other_below
    return Fraction(above, below) if above % below else above // below


def read_points(given: object) -> Points:
    """Points from a number, or from text such as "2.5", "10/3" or "3⅓"."""
    if isinstance(given, float | Decimal):
        given = f"{float(given):.12f}"
    if isinstance(given, str):
        text = "".join(f" {_GLYPHS[letter]}" if letter in _GLYPHS else letter for letter in given[:50]).strip()
        if re.fullmatch(r"[+-]?[1-9]\d{0,2},\d{3}", text):
            decimal = text.replace(",", ".").rstrip("0").rstrip(".")
            raise ValueError(f"reads two ways: write {text.replace(',', '')} or {decimal}")
        if re.fullmatch(r"[+-]?[1-9]\d{0,2}(,\d{3}){2,}", text):
            text = text.replace(",", "")  # two commas can only be thousands
        text = re.sub(r"^([+-]?\d+),(\d+)$", r"\1.\2", text)  # a decimal comma
        if not (written := _WRITTEN.fullmatch(text)):
            raise ValueError(f'must be a number such as 3, 2.5 or 10/3, not "{given[:50]}"')
        size = int(written["whole"] or 0) + Fraction(written["part"])
        given = -size if written["sign"] == "-" else size
    if isinstance(given, bool) or not isinstance(given, int | Fraction):
        raise ValueError("must be a number")
    if not -limits.AMOUNT <= given <= limits.AMOUNT:
        raise ValueError(f"must be at most {limits.AMOUNT:,}")
    # 3.333333 is a third as JSON spells it.
    return given if isinstance(given, int) else exact(given.limit_denominator(10_000))


@lru_cache(maxsize=256, typed=True)
def show_points(points: Points | float) -> str:
    """Points for people: "3", "2½", "-⅓", "1.4"."""
    if isinstance(points, int):
        return str(points)
    whole, part = divmod(abs(Fraction(points).limit_denominator(10_000)), 1)
    sign = "-" if points < 0 else ""
    if part in _GLYPH_OF:
        return f"{sign}{whole or ''}{_GLYPH_OF[part]}"
    return f"{float(points):.4f}".rstrip("0").rstrip(".")


def signed(points: Points | float) -> str:
    """A gain or a loss, for people: "+3", "−2½"."""
    return f"{'+' if points > 0 else '−' if points else ''}{show_points(abs(points))}"


def as_number(points: Points) -> int | float:
    """Points as a JSON number."""
    return points.numerator if points.denominator == 1 else float(points)


def as_stored(points: Points) -> int | str:
    """Points as JSON that loses nothing."""
    return points.numerator if points.denominator == 1 else str(points)
