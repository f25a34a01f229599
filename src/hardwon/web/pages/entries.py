"""The log, each entry in it, and the ways to correct one."""

from contextlib import suppress
from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Query, Response

from hardwon.core import limits
from hardwon.core.action import actions_of
from hardwon.core.actions.corrections import amendable_fact
from hardwon.core.actions.session_end import SessionEnded
from hardwon.core.field_specs import FieldSpec
from hardwon.core.refusal import Refused
from hardwon.core.timeline import Correction, Created
from hardwon.ledger.views import amending, log, log_search, quick_actions
from hardwon.ledger.views.feed import feed
from hardwon.web.forms import building, submission
from hardwon.web.forms.parsing import Fields
from hardwon.web.pages import menus
from hardwon.web.visit import CAMPAIGN, Posted, Visiting

router = APIRouter(prefix=CAMPAIGN + "/log")

Search = Annotated[str, Query(max_length=limits.NAME)]
# Many actions have a `reason` of their own.
_WHY_AMENDED = FieldSpec("why_the_change", "It is kept in the log, beside the correction.", role="text")


@router.get("")
def entries(
    visit: Visiting,
    character: Search = "",
    action: Search = "",
    words: Search = "",
    start: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    with visit.access.reading() as history:
        filters = log_search.Filters(character, action, words.strip())
        return visit.render(
            "log.html",
            live=not (start or words),
            page=log_search.page(history, visit.access.person, filters, start),
            filters=filters,
            start=start,
            verbs=sorted(actions_of(history.state.game)),
        )


@router.get("/{number}")
def entry(visit: Visiting, number: int) -> Response:
    with visit.access.reading() as history:
        found, person = history.timeline.entry(number), visit.access.person
        words = history.wording(person.is_gm(history.state))
        amendable = False
        with suppress(Refused):
            amendable = not menus.own_page(history.state, amendable_fact(found).verb)
        return visit.render(
            "entry.html",
            live=True,
            entry=feed(visit.access, number - 1, 1)[0],
            earlier=[fact.tell(words) for fact in reversed(found.earlier)],
            findings=[finding for finding in visit.campaign.findings() if finding.entry == number],
            is_fixed=isinstance(found.fact, Correction | Created),
            has_recap=isinstance(found.fact, SessionEnded) and not found.struck,
            amendable=amendable,
            strikable=quick_actions.may_strike(history, number, person),
        )


@router.get("/{number}/forgotten")
def forgotten(visit: Visiting, number: int) -> Response:
    with visit.access.reading() as history:
        visit.only_gm()
        entry = log.log_entry(history, history.timeline.entry(number), visit.access.person)
        return visit.render("forgotten.html", entry=entry, menu=menus.forgotten(visit, history.state, number))


@router.get("/{number}/amend")
@router.post("/{number}/amend")
def amend(visit: Visiting, number: int, posted: Posted) -> Response:
    with visit.access.reading() as history:
        visit.only_gm()
        original = amending.original(history, number)
        form = building.for_action(original.action, original.state)
        shown = {name: value for name, value in original.fields.items() if form.spec(name)}
        waiting = any(each.entry == number and each.code == "waiting" for each in history.findings())

        def ask(fields: Fields) -> Fields:
            wanted = form.ask({name: value for name, value in fields.items() if name != _WHY_AMENDED.name})
            patch = amending.patch(shown, wanted, in_order=False)  # ticks have no order
            # Any amendment rolls the dice that are missing.
            patch = patch or ({"dice": {}} if waiting else {})
            return {"entry": number, "fields": patch, "reason": fields.get(_WHY_AMENDED.name)}

        amendment = replace(
            form,
            verb="amend",
            title=f"Amend entry {number}",
            hint=log.text_of(history, history.timeline.entry(number), visit.access.person),
            specs=[*form.specs, _WHY_AMENDED],
            start=shown,
            ask=ask,
            reviewed=True,
        )
        return submission.serve(visit, amendment, posted)
