"""Dates are labels. They are read only to tell which way a sheet runs, and to know a row again."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from typing import Any

from dateutil import parser

from hardwon.formats.spreadsheets.hints import Order

_MORE_MONTHS = """januar jänner janvier janv enero ene, februar février févr fév febrero, märz mär mrz mars marzo,
    avril avr abril abr, mai mayo, juni juin junio, juli juillet juil julio, août agosto ago, septembre septiembre,
    oktober okt octobre octubre, novembre noviembre, dezember dez décembre déc diciembre dic"""


class _Calendar(parser.parserinfo):
    JUMP = [*parser.parserinfo.JUMP, "de"]
    MONTHS: Any = [(*parser.parserinfo.MONTHS[n], *more.split()) for n, more in enumerate(_MORE_MONTHS.split(","))]


_CALENDAR, _START = _Calendar(), datetime(2000, 1, 1)
_SERIAL = re.compile(r"[3-5]\d{4}([.,]\d+)?")  # a date that has lost its format: days since Excel's first
_NUMERIC = re.compile(r"\d([./-]) ?\d+\1 ?\d|^\d\d?/\d\d?$|^\d\d?\.\d\d?\.$|^(19|20)\d{6}$")
_EITHER_WAY = re.compile(r"(?<![\d/-])(\d\d?)[/-](\d\d?)\b")


@lru_cache(maxsize=4096)
def read_date(cell: str, day_first: bool = False, among_words: bool = False) -> datetime | None:
    if _SERIAL.fullmatch(cell):
        return datetime(1899, 12, 30) + timedelta(float(cell.replace(",", ".")))
    names_a_month = re.search(r"\d", cell) and any(map(_CALENDAR.month, re.findall(r"[^\W\d]+", cell)))
    if len(cell) > 60 or not (names_a_month or _NUMERIC.search(cell)):
        return None  # to the parser, any number is a day
    day_first = day_first if _EITHER_WAY.search(cell) else not re.match(r"\D*\d{4}", cell)
    try:
        return parser.parse(cell, _CALENDAR, dayfirst=day_first, default=_START, ignoretz=True, fuzzy=among_words)
    except (ValueError, ArithmeticError):
        return None


def read_dates(cells: Iterable[str]) -> list[dict[str, datetime]]:
    """One sheet's dates with the day first, and with the month first. A single 18/3 settles both the same way."""
    distinct = set(cells)
    pairs = [found.groups() for found in map(_EITHER_WAY.search, distinct) if found]
    proven = [int(first) > 12 for first, second in pairs if max(int(first), int(second)) > 12]
    ways = proven[:1] * 2 if len(set(proven)) == 1 else [True, bool(not pairs)]
    return [{cell: date for cell in distinct if (date := read_date(cell, way, True))} for way in ways]


def orders(rows: Sequence[tuple[str, str, str]]) -> dict[Order, bool]:
    """The ways that rows of a character, a date and a reason may run, and whether they do so without a step back."""
    readings = read_dates(date for _, date, _ in rows)
    ways = [_run((who, dates[date]) for who, date, _ in rows if date in dates) for dates in readings]
    found = {order: True for way in ways for order in way if way[order]} or ways[1] | ways[0]
    numbered = ((who, re.search(r"\bsession #?(\d{1,6})\b", reason, re.IGNORECASE)) for who, _, reason in rows)
    by_session = _run((who, int(number[1])) for who, number in numbered if number)
    return by_session if len(found) != 1 and any(by_session.values()) else found


def _run(moments: Iterable[tuple[str, Any]]) -> dict[Order, bool]:
    """Each character's rows are followed on their own, since a sheet may be grouped by character."""
    own, everyone, latest = Counter[bool](), Counter[bool](), dict[str | None, Any]()
    for who, moment in moments:
        for key, steps in ((who, own), (None, everyone)):
            if latest.setdefault(key, moment) != moment:
                steps[moment > latest[key]] += 1
                latest[key] = moment
    steps = own or everyone
    return {"newest-first" if steps[False] > 2 * steps[True] else "oldest-first": len(steps) == 1} if steps else {}
