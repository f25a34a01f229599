"""What the words beside an amount say about it: that it was earned or spent, or is a total."""

from functools import lru_cache
from typing import NamedTuple

from hardwon.formats.spreadsheets import words
from hardwon.formats.spreadsheets.hints import Role

_COUNTED = {"at", "sessions"}  # "Next level at", "Sessions attended"
_SO_FAR = ({"so", "far"}, {"to", "date"}, {"to", "spend"}, {"all", "sessions"})


class TotalLabel(NamedTuple):
    rest: str = ""  # whose total it is, or of what
    of: Role = "amount"  # or only what was "awarded" or "spent"
    is_balance: bool = False
    is_certain: bool = False  # "Arc 1 total" is, and "Total party kill" is not


@lru_cache(maxsize=4096)
def _said(cell: str, currency: str) -> frozenset[str]:
    return frozenset(words.of(cell)) - words.units(currency)


@lru_cache(maxsize=256)
def direction(cell: str) -> int:
    """What a cell of a `type` column says: 1 for points gained, -1 for points spent, 0 for neither."""
    said = set(words.of(cell))
    gained = bool(said & (words.ROLES["awarded"] | words.KINDS_OF_AWARD)) or cell.lower() in ("+", "in")
    return gained - (bool(said & (words.ROLES["spent"] | words.KINDS_OF_CHARGE)) or cell in ("-", "−"))


def is_earning(cell: str, currency: str) -> bool:
    """Whether it says "Earned" and no more."""
    return bool(said := _said(cell, currency)) and said <= words.EARNING


def is_spending(cell: str, currency: str) -> bool:
    """Whether it says "Spent" or "Purchases" and no more."""
    return bool(said := _said(cell, currency)) and said <= words.SPENDING


def heads_charges(cell: str, currency: str) -> bool:
    """Whether it says "XP spent" or "Costs" and no more."""
    return bool(said := _said(cell, currency)) and said <= words.ROLES["spent"] | {"prices"}


def is_carried(cell: str) -> bool:
    """Whether it says "Carried forward", which is an opening balance at the top and a total further down."""
    return words.of(cell)[-2:] in (["carried", "forward"], ["brought", "forward"], ["carried", "over"])


def is_statistic(cell: str, currency: str) -> bool:
    said = _said(cell, currency)
    return bool(said & words.STATISTICS) and said <= words.STATISTICS | words.FILLERS | words.STANDINGS | _COUNTED


@lru_cache(maxsize=4096)
def total_label(cell: str, currency: str) -> TotalLabel | None:
    """What a cell says, if it has a total's words."""
    said = _said(cell, currency)
    if said in _SO_FAR:
        return TotalLabel(is_balance=True, is_certain=True)
    is_standing = bool(said) and said <= words.STANDINGS | {"net"}  # "Current XP"
    if not (is_standing or said & words.SUMS or said & words.BALANCES) or said & words.OPENINGS:
        return None
    each, rest = words.of(cell), words.rest(cell, currency)
    leads = each[0] in words.TOTALS and (rest[:1].isdigit() or each[1:2] in (["for"], ["after"]) or "sub" in each[0])
    of: Role = "spent" if said & words.ROLES["spent"] else "awarded" if said & words.ROLES["awarded"] else "amount"
    return TotalLabel(rest, of, not said & words.SUMS, not rest or each[-1] in words.TOTALS or leads)
