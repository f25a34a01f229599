"""Every action that someone can fill in, under its heading, with the game's own first."""

from typing import NamedTuple

from hardwon.ledger.results import Sheet
from hardwon.ledger.views import declarations
from hardwon.ledger.views.declarations import ActionSpec
from hardwon.ledger.views.screens import entries
from hardwon.web.visit import Visit

_PAGES = {"set-rules": "rules", "amend": "log", "ask": "desk"}
_ELSEWHERE = ("set-rules", "ask", "answer")  # they have places of their own, as do those about an entry


class Item(NamedTuple):
    title: str
    help: str
    url: str
    is_request: bool = False
    needs_session: bool = False  # the sheet has a one-tap button for it during a session


Menu = dict[str, list[Item]]


def everything(visit: Visit) -> Menu:
    return _under_headings(visit, _offered(visit))


def about(visit: Visit, sheet: Sheet) -> Menu:
    """Those about one character, but none for a kind of trait that it lacks."""
    character, kinds = sheet.id, {"", *(trait.kind for trait in sheet.traits.values())}
    actions = [each for each in _offered(visit) if each.takes("character") or each.takes("characters")]
    fitting = [each for each in actions if each.verb != "add" and each.declaration.trait_kind in kinds]
    menu = _under_headings(visit, fitting, character)
    replacing = Item("Replace", "Retire this character and add the next.", visit.url("replace", character=character))
    menu.setdefault(declarations.action(visit.access, "add").group, []).append(replacing)
    return menu


def forgotten(visit: Visit, before: int) -> Menu:
    late = [action for action in _offered(visit) if action.can_be_late and not own_page(visit, action.verb)]
    return _under_headings(visit, late, before=before)


def own_page(visit: Visit, verb: str) -> str | None:
    """The page of an action whose fields are a whole document."""
    sheet_file = entries.sheet_file(visit.access)
    return "sheet-file" if sheet_file and verb == sheet_file.verb else _PAGES.get(verb)


def _offered(visit: Visit) -> list[ActionSpec]:
    own = [action for action in declarations.actions(visit.access) if not action.preview_only]
    actions = (*own, *declarations.only_to_ask_for(visit.access))
    return [action for action in actions if action.useful and not action.per_entry and action.verb not in _ELSEWHERE]


def _under_headings(
    visit: Visit, actions: list[ActionSpec], character: str | None = None, before: int | None = None
) -> Menu:
    menu: Menu = {}
    for action in sorted(actions, key=lambda action: (action.preview_only, bool(action.declaration.group))):
        fields = {"character": character} if action.takes("character") else {"characters": [character]}
        if page := own_page(visit, action.verb):
            url = visit.url(page, character=character)
        else:
            url = visit.form_url(action.verb, fields if character else None, _before=before)
        heading = "Ask the GM" if action.preview_only else action.group
        menu.setdefault(heading, []).append(
            Item(action.title, action.help, url, action.preview_only, action.needs_session)
        )
    return menu
