"""The log, each entry in it, and the ways to correct one."""

from typing import Annotated

from fastapi import APIRouter, Query, Response

from hardwon.core import limits
from hardwon.ledger.views import forms
from hardwon.ledger.views.log_search import Filters
from hardwon.ledger.views.screens import entries as entry_views
from hardwon.web.forms import submission
from hardwon.web.pages import menus
from hardwon.web.visit import CAMPAIGN, Posted, Visiting

router = APIRouter(prefix=CAMPAIGN + "/log")

Search = Annotated[str, Query(max_length=limits.NAME)]


@router.get("")
def entries(
    visit: Visiting,
    character: Search = "",
    action: Search = "",
    words: Search = "",
    start: Annotated[int | None, Query(ge=1)] = None,
) -> Response:
    filters = Filters(character.strip(), action, words.strip())
    with visit.snapshot():
        found = entry_views.search(visit.access, filters, start)
        return visit.render("log.html", live=not (start or words), found=found, filters=filters, start=start)


@router.get("/{number}")
def entry(visit: Visiting, number: int) -> Response:
    with visit.snapshot():
        return visit.render("entry.html", live=True, view=entry_views.entry(visit.access, number))


@router.get("/{number}/forgotten")
def forgotten(visit: Visiting, number: int) -> Response:
    visit.only_gm()
    item = entry_views.entry(visit.access, number).item
    return visit.render("forgotten.html", entry=item, menu=menus.forgotten(visit, number))


@router.get("/{number}/amend")
@router.post("/{number}/amend")
def amend(visit: Visiting, number: int, posted: Posted) -> Response:
    return submission.serve(visit, forms.amendment(visit.access, number), posted)
