"""Every action that someone can fill in, under headings, with the game's own first."""

from typing import NamedTuple

from hardwon.core.action import Action, actions_of
from hardwon.core.field_specs import summary
from hardwon.core.state import AnyState
from hardwon.ledger.deciding import may_do
from hardwon.web.forms import building
from hardwon.web.visit import Visit

_HEADINGS = {
    "Points and traits": ("award", "charge", "buy", "grant", "remove", "spending"),
    "The session": ("start-session", "attend", "roll", "adjust", "end-session"),
    "Characters": ("add", "rename", "assign", "retire"),
}


class Item(NamedTuple):
    title: str
    help: str
    url: str


Menu = dict[str, list[Item]]


def everything(visit: Visit, state: AnyState) -> Menu:
    return _under_headings(visit, state, _open_to(visit, state))


def about(visit: Visit, state: AnyState, character: str) -> Menu:
    actions = {verb: action for verb, action in _open_to(visit, state).items() if "character" in action.model_fields}
    actions.pop("add")
    return _under_headings(visit, state, actions, {"character": character})


def forgotten(visit: Visit, state: AnyState, before: int) -> Menu:
    actions = _open_to(visit, state).items()
    late = {
        verb: action for verb, action in actions if state.game.facts[verb].can_be_late and not own_page(state, verb)
    }
    return _under_headings(visit, state, late, before=before)


def own_page(state: AnyState, verb: str) -> str | None:
    """The page of an action whose fields are a whole document."""
    if state.game.sheet_file and verb == state.game.sheet_file.verb:
        return "sheet-file"
    return {"set-rules": "rules", "amend": "log"}.get(verb)


def _open_to(visit: Visit, state: AnyState) -> dict[str, type[Action]]:
    """Actions about an entry are offered beside it, and the house rules have a place of their own."""
    return {
        verb: action
        for verb, action in actions_of(state.game).items()
        if may_do(action, state, visit.access.person) and "entry" not in action.model_fields and verb != "set-rules"
        if verb != "adjust" or state.game.meters(state.rules)
    }


def _under_headings(
    visit: Visit,
    state: AnyState,
    actions: dict[str, type[Action]],
    fields: dict[str, str] | None = None,
    before: int | None = None,
) -> Menu:
    def item(verb: str) -> Item:
        page = own_page(state, verb)
        url = visit.url(page, **(fields or {})) if page else visit.form_url(verb, fields, _before=before)
        return Item(building.title(verb), summary(actions[verb]), url)

    own = [verb for verb in actions if all(verb not in verbs for verbs in _HEADINGS.values())]
    headings = {state.game.title: own, **_HEADINGS}
    menu = {heading: [item(verb) for verb in verbs if verb in actions] for heading, verbs in headings.items()}
    return {heading: items for heading, items in menu.items() if items}
