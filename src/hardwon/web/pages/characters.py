"""The Advancement window: a character's sheet, what it can buy, its history, and why each number is what it is."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from hardwon.ledger.views.screens import characters, own_end
from hardwon.ledger.views.screens.buy_list import buy_list
from hardwon.ledger.views.screens.characters import CharacterWindow
from hardwon.ledger.views.screens.explanation import explanation
from hardwon.ledger.views.screens.sheet_layout import layout
from hardwon.web.pages import menus
from hardwon.web.visit import CAMPAIGN, Visit, Visiting

router = APIRouter(prefix=CAMPAIGN + "/characters/{character}")


def window(visit: Visit, character: str, template: str, **context: Any) -> Response:
    """A page that extends character.html."""
    return render_window(visit, characters.window(visit.access, character), template, **context)


def render_window(visit: Visit, view: CharacterWindow, template: str, **context: Any) -> Response:
    return visit.render(template, shows=[view.card.id], window=view, card=view.card, **context)


@router.get("")
def sheet(visit: Visiting, character: str) -> Response:
    with visit.snapshot():
        view = characters.window(visit.access, character)
        laid_out, frame = layout(visit.access, view.card), visit.frame()
        return render_window(
            visit,
            view,
            "sheet.html",
            live=True,
            frame=frame,
            layout=laid_out,
            result=own_end.own_result(visit.access, view.card.id) if frame.is_own(view.card.id) else None,
            menu=menus.about(visit, view.card.sheet) if view.is_played and not frame.chat.after else None,
        )


@router.get("/buy")
def buy(visit: Visiting, character: str) -> Response:
    with visit.snapshot():
        view = characters.window(visit.access, character)
        return render_window(visit, view, "buy.html", live=True, offers=buy_list(visit.access, view.card.sheet))


@router.get("/history")
def history(visit: Visiting, character: str, start: Annotated[int | None, Query(ge=1)] = None) -> Response:
    with visit.snapshot():
        page = characters.log_page(visit.access, character, start)
        return window(visit, character, "history.html", live=not start, page=page, start=start)


@router.get("/why")
def why(visit: Visiting, character: str, of: str = "", skip: int = 0) -> Response:
    return visit.render("why.html", why=explanation(visit.access, character, of, skip), of=of)
