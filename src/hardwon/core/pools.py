"""The places where a character holds points."""

from typing import NamedTuple

from hardwon.core.names import fold


class Pool(NamedTuple):
    """The balance, an account, or points that a game keeps apart, such as those for one trait alone."""

    name: str
    owner: str | None = None  # which one of that name: a trait's id, or an account's folded name
    spent_note: str = ""  # ends a line that spends from it, wherever lines of several pools are listed together


BALANCE = Pool("balance")
ACCOUNT = "account"


def account_pool(name: str) -> Pool:
    return Pool(ACCOUNT, fold(name))
