"""The GM's People page: the table's link, those who ask to join, and private invitations."""

from typing import Any

from fastapi import APIRouter, Response

from hardwon.core.refusal import Refused
from hardwon.ledger.admin import joining, people
from hardwon.web import signin
from hardwon.web.auth import holder_of
from hardwon.web.qr import SharedLink
from hardwon.web.reach import origin_for_links, reach_of
from hardwon.web.rendering import messages, render
from hardwon.web.visit import CAMPAIGN, Posted, Visit, Visiting, text

router = APIRouter(prefix=CAMPAIGN + "/people")


@router.get("")
def everyone(visit: Visiting) -> Response:
    return _page(visit)


@router.get("/waiting")
def waiting(visit: Visiting, whole: bool = False) -> Response:
    """The parts of a GM's page that change with no entry being recorded, for joining.js to fetch."""
    news = _news(visit, whole)
    return render(visit.request, "people_news.html", url=visit.url, campaign=visit.access.campaign, whole=whole, **news)


@router.post("")
def invite(visit: Visiting, posted: Posted) -> Response:
    """The answer shows the link, since only its hash is kept and no address may hold it."""
    name = text(posted, "name")
    try:
        use = people.name_use(visit.access, name)
        if use and use.is_invited and not text(posted, "same_person"):
            return _page(visit, typed=posted, namesake=use)
        token = people.invite(visit.access, name, text(posted, "role") == "gm")
    except Refused as refused:
        return _page(visit, 422, typed=posted, refusal=messages(refused))
    link = SharedLink(signin.invite_link(visit.request, token))
    return _page(visit, fresh={"name": name, "link": link, "characters": use.characters if use else []})


@router.post("/revoke")
def revoke(visit: Visiting, posted: Posted) -> Response:
    for invitation in text(posted, "invitation").split():
        people.revoke(visit.access, invitation)
    return visit.go(visit.url("people"))


@router.post("/link")
def set_table_link(visit: Visiting, posted: Posted) -> Response:
    joining.set_link(visit.access, on=text(posted, "link") != "off", replace=text(posted, "link") == "new")
    return visit.go(visit.url("people"))


@router.post("/answer")
def answer(visit: Visiting, posted: Posted) -> Response:
    asked, choice = text(posted, "request").split(), text(posted, "answer")
    try:
        if choice in ("player", "gm"):
            joining.let_in(visit.access, "".join(asked), choice == "gm", bool(text(posted, "taken")))
        else:
            joining.turn_away(visit.access, asked)
    except Refused as refused:
        return _page(visit, 422, answer_refusal=messages(refused))
    return visit.go(visit.url("people"))


def _news(visit: Visit, whole: bool) -> dict[str, Any]:
    news: dict[str, Any] = {
        "join_requests": joining.waiting(visit.access),
        "code": joining.link_code(visit.access),
        "may_make_gms": visit.access.person.gm,
    }
    if whole:
        is_owner = bool((holder := holder_of(visit.request)) and holder.campaign is None)
        news.update(invitations=people.invitations(visit.access), reach=reach_of(visit.request), is_owner=is_owner)
    return news


def _page(visit: Visit, status: int = 200, **context: Any) -> Response:
    news = _news(visit, whole=True)
    table_link = news["code"] and SharedLink(f"{origin_for_links(visit.request)}{signin.TABLE}{news['code']}")
    nothing = dict.fromkeys(("fresh", "namesake", "refusal", "answer_refusal"))
    context = {"typed": {}, **nothing, **news, **context}
    uninvited = people.uninvited(visit.access)
    return visit.render("people.html", status, table_link=table_link, uninvited=uninvited, **context)
