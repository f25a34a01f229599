"""A session's rewards, each typed as a phrase: "300", "500 Gold shared", "20 Gold to Mara, Jun"."""

import re
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from hardwon.core.field_specs import FieldSpec
from hardwon.core.names import fold, listing
from hardwon.ledger.views import catalog
from hardwon.notation import NotationError
from hardwon.notation.values import Reader

if TYPE_CHECKING:
    from hardwon.ledger.access import Access

REASON = "The session's rewards"  # where no other is given
FORM = "AMOUNT [ACCOUNT] [shared] [to NAMES]"

_WAYS: dict[str, dict[str, bool]] = {"": {}, "each": {}, "shared": {"split": True}}
_NAMES = FieldSpec(shape="list", item=FieldSpec(role="character"))


def awards(phrases: Iterable[str], reason: str, table: str | None, reader: Reader) -> list[tuple[str, dict[str, Any]]]:
    """An `award` for each phrase. One that names nobody is for those present at the table."""
    given = [each for each in phrases if fold(each) not in ("", "none")]
    return [("award", {"reason": reason, **_award(each.strip(), table, reader)}) for each in given]


def example(access: "Access") -> str:
    accounts = catalog.game_of(access).accounts
    return "; ".join(["300", *(f"500 {name} shared" for name in accounts[:1]), "20 to NAME"])


def _award(phrase: str, table: str | None, reader: Reader) -> dict[str, Any]:
    game = catalog.game_of(reader.access)
    units = {"": {}, game.currency: {}, **{name: {"account": name} for name in game.accounts}}
    meanings = {fold(f"{unit} {way}"): units[unit] | _WAYS[way] for unit in units for way in _WAYS}
    amount, *words = phrase.split(maxsplit=1)
    rest = f" {''.join(words)}"
    if fold(rest) in meanings:
        return {"amount": amount, "table": table, **meanings[fold(rest)]}
    for cut in re.finditer(r"(?i)\sto\s", rest):  # an account may be called "Favours to call in"
        if (meaning := meanings.get(fold(rest[: cut.start()]))) is not None:
            return {"amount": amount, "characters": reader.value(_NAMES, rest[cut.end() :].strip()), **meaning}
    offer = f" The accounts are {listing(game.accounts)}." if game.accounts else ""
    raise NotationError(f'{reader.flag} takes {FORM}, not "{phrase}".{offer}')
