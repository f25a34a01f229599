"""Hardwon keeps the character advancement of tabletop role-playing campaigns.

The names here, and the methods of `Ledger` and `Campaign`, are public. Submodules are not.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from hardwon.core.refusal import Reason, Refused
    from hardwon.ledger.campaign import Campaign
    from hardwon.ledger.ledger import Ledger, open

__all__ = ["Campaign", "Ledger", "Reason", "Refused", "open"]

_HOMES = {
    "Campaign": "ledger.campaign",
    "Ledger": "ledger.ledger",
    "Reason": "core.refusal",
    "Refused": "core.refusal",
    "open": "ledger.ledger",
}


def __getattr__(name: str) -> object:
    # Loaded on first use, so that `hardwon --help` doesn't wait for the database layer.
    if name not in _HOMES:
        raise AttributeError(f"module 'hardwon' has no attribute {name!r}")
    return getattr(import_module(f"hardwon.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return list(__all__)
