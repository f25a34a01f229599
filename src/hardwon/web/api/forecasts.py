"""Forecasts, plans and the party's pace. They are POSTed for the sake of their bodies, and record nothing."""

from fastapi import APIRouter

from hardwon.forecast.parameters import ForecastAsked, PaceAsked, PlanAsked
from hardwon.ledger.forecasts import predictions
from hardwon.ledger.forecasts.pace import pace as party_pace
from hardwon.ledger.forecasts.results import Forecast, Pace, Plan
from hardwon.web.api import CAMPAIGN
from hardwon.web.api.acting import Acting
from hardwon.web.simulations import SIMULATIONS

router = APIRouter(prefix=CAMPAIGN, tags=["Looking ahead"])


@router.post("/forecast")
def forecast(access: Acting, asked: ForecastAsked) -> Forecast:
    """The points that a character is likely to earn. With `rules`, also the forecast without them."""
    with SIMULATIONS.runner() as runner:
        return predictions.forecast(access, asked.model_dump(), runner)


@router.post("/plan")
def plan(access: Acting, asked: PlanAsked) -> Plan:
    """The purchases that lead to a goal, what they cost, and the sessions that it will take."""
    with SIMULATIONS.runner() as runner:
        return predictions.plan(access, asked.model_dump(), runner)


@router.post("/pace")
def pace(access: Acting, asked: PaceAsked) -> Pace:
    """For the GM: each character's points past and to come, who is behind, and the next Rank, Tier or level."""
    with SIMULATIONS.runner() as runner:
        return party_pace(access, asked.model_dump(), runner)
