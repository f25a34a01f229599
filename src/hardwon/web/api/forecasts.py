"""Forecasts, plans and the party's pace. They are POSTed for the sake of their bodies, and record nothing."""

from fastapi import APIRouter, Request

from hardwon.ledger import forecasts
from hardwon.ledger.forecasts import Forecast, ForecastAsked, Pace, PaceAsked, Plan, PlanAsked
from hardwon.web.api import CAMPAIGN
from hardwon.web.api.acting import Acting
from hardwon.web.services import forecast_runner

router = APIRouter(prefix=CAMPAIGN, tags=["Looking ahead"])


@router.post("/forecast")
def forecast(request: Request, access: Acting, asked: ForecastAsked) -> Forecast:
    """The points that a character is likely to earn. With `rules`, also the forecast without them."""
    with forecast_runner(request, access) as runner:
        return forecasts.forecast(access, asked.model_dump(), runner)


@router.post("/plan")
def plan(request: Request, access: Acting, asked: PlanAsked) -> Plan:
    """The purchases that lead to a goal, what they cost, and the sessions that it will take."""
    with forecast_runner(request, access) as runner:
        return forecasts.plan(access, asked.model_dump(), runner)


@router.post("/pace")
def pace(request: Request, access: Acting, asked: PaceAsked) -> Pace:
    """For the GM: each character's points past and to come, who is behind, and the next milestones."""
    with forecast_runner(request, access) as runner:
        return forecasts.party_pace(access, asked.model_dump(), runner)
