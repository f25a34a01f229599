"""A price list for training. Each line is a preview of the action that would start it."""

from collections.abc import Mapping
from typing import Any

from hardwon.core.character import Character
from hardwon.core.fields import check_size
from hardwon.core.refusal import Refused, refusal
from hardwon.core.state import AnyState
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.results import Quote, plain


def quotes(access: Access, state: AnyState, character: Character, trait: str, given: Mapping[str, Any]) -> list[Quote]:
    verb = state.game.quote_verb
    if verb is None:
        raise refusal("invalid", f"{state.game.title} has no training to quote.")
    check_size(given)
    given = {name: value for name, value in given.items() if value is not None}
    found = []
    for way, own in state.game.quotes(state, character, trait, given):
        fields = plain({"character": character.name, "trait": trait, **given, **own})
        try:
            receipt = recording.preview(access, verb, fields)
            found.append(Quote(way=way, action=verb, fields=fields, details=receipt.details, tables=receipt.tables))
        except Refused as refused:
            found.append(Quote(way=way, action=verb, fields=fields, reasons=refused.reasons))
    mistakes = [[why for why in quote.reasons if why.code in ("invalid", "unknown", "not-allowed")] for quote in found]
    if found and all(mistakes):  # the question is wrong, and no way is to blame
        raise Refused(*mistakes[0])
    return found
