"""How the GM connects Foundry."""

from fastapi import APIRouter, Response

from hardwon.web import foundry
from hardwon.web.visit import CAMPAIGN, Visiting

router = APIRouter(prefix=CAMPAIGN)


@router.get("/foundry")
def connecting_foundry(visit: Visiting) -> Response:
    visit.only_gm()
    origins = visit.request.app.state.settings.origins
    return visit.render("foundry.html", manifest=foundry.address(visit.request, "module.json"), origins=origins)
