"""A price list for training. Each line is a preview of the action that would start it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from hardwon.core.action import actions_of, title_of
from hardwon.core.character import Character
from hardwon.core.display import Training
from hardwon.core.fields import check_size
from hardwon.core.refusal import Refused, refusal
from hardwon.core.state import AnyState
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.deciding import may_do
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


@dataclass(frozen=True)
class TrainingPage:
    declared: Training
    course_actions: dict[str, str]  # those that this person may record or ask for: their verbs and titles
    personal: list[str]  # those of them that are about one character


def training_page(access: Access) -> TrainingPage | None:
    """None in a game without training."""
    with access.reading() as history:
        state = history.state
        if not (declared := state.game.training):
            return None
        actions = [actions_of(state.game)[verb] for verb in declared.course_verbs]
        offered = [each for each in actions if each.askable or may_do(each, state, access.person)]
        personal = [each.verb for each in offered if "character" in each.model_fields]
        return TrainingPage(declared, {each.verb: title_of(each) for each in offered}, personal)
