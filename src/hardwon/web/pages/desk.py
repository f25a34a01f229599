"""The GM's desk: what waits to be settled, every action, and the house rules."""

from fastapi import APIRouter, Response

from hardwon.core.blanks import Blank, blanks
from hardwon.core.refusal import Refused, refusal
from hardwon.formats import toml
from hardwon.ledger import amending, recording
from hardwon.ledger.results import LogEntry
from hardwon.web.pages import filing, menus
from hardwon.web.pages.forms import Form
from hardwon.web.pages.rendering import messages
from hardwon.web.pages.typed import Fields
from hardwon.web.pages.visit import CAMPAIGN, Posted, Visit, Visiting

router = APIRouter(prefix=CAMPAIGN)

MOST_LISTED = 50


@router.get("/desk")
def desk(visit: Visiting) -> Response:
    with visit.access.reading() as history:
        is_gm = visit.access.person.is_gm(history.state)
        requests = [each for each in visit.campaign.requests() if is_gm or visit.access.person.is_called(each.by)]
        return visit.render(
            "desk.html",
            live=True,
            requests=[(each, _obstacles(visit, each) if is_gm else []) for each in requests[:MOST_LISTED]],
            findings=visit.campaign.findings()[:MOST_LISTED],
            menu=menus.everything(visit, history.state),
        )


def _obstacles(visit: Visit, request: LogEntry) -> list[str]:
    """Why a request couldn't be approved now."""
    try:
        recording.preview(visit.access, "approve", {"entry": request.entry})
    except Refused as refused:
        return messages(refused)
    return []


@router.get("/rules")
@router.post("/rules")
def house_rules(visit: Visiting, posted: Posted) -> Response:
    with visit.access.reading() as history:
        state = history.state
        in_force = state.book.document
        if visit.request.method == "GET" and not visit.access.person.is_gm(state):
            return visit.render("rules_in_force.html", rules=toml.write(in_force))
        visit.only_gm(state)
        editable = [blank for blank in blanks(type(state.rules)) if _fits(blank, in_force.get(blank.name))]
        shown = {blank.name: in_force[blank.name] for blank in editable if blank.name in in_force}

        def ask(fields: Fields) -> Fields:
            pasted = fields.get("as_toml")
            changed = amending.patch(shown, {name: value for name, value in fields.items() if name != "as_toml"})
            if pasted:
                changed = {**changed, **toml.parse(str(pasted), "The text")}
            if not changed:
                raise refusal("invalid", "No rule was changed.")
            return {"rules": changed}

        hint = "They hold from now on. What was bought keeps its price. You can forecast a change before you adopt it."
        own = [*editable, Blank("as_toml", role="text")]
        form = Form("set-rules", "House rules", hint, own, state, {}, shown, ask, reviewed=True, template="rules.html")
        return filing.serve(visit, form, posted)


def _fits(blank: Blank, value: object) -> bool:
    """Whether a form can hold this rule as it is. The others are changed as TOML."""
    if value is None:
        return blank.role != "document"
    if blank.shape == "group":
        return isinstance(value, dict) and all(_fits(part, value.get(part.name)) for part in blank.parts)
    if blank.item is None:
        return not isinstance(value, dict | list)
    if blank.shape == "map":
        return isinstance(value, dict) and all(_fits(blank.item, inner) for inner in value.values())
    return isinstance(value, list) and all(_fits(blank.item, inner) for inner in value)
