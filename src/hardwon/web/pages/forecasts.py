"""Looking ahead: a character's plan and forecast, and the party's pace. Each can try house rules side by side."""

from collections.abc import Callable
from typing import Any

from fastapi import APIRouter, Response
from starlette.datastructures import FormData

from hardwon.core.refusal import Refused
from hardwon.ledger import forecasts
from hardwon.ledger.access import Access
from hardwon.web.forms import parsing
from hardwon.web.pages.characters import window
from hardwon.web.rendering import messages
from hardwon.web.services import forecast_runner
from hardwon.web.visit import CAMPAIGN, Posted, Visit, Visiting, text

router = APIRouter(prefix=CAMPAIGN)

SEED = 1  # so that a page says the same until something is recorded
FORECAST_RUNS = 400
SPANS = (5, 10, 20, 50)  # the sessions that a page offers to look ahead

Question = Callable[[Access, dict[str, Any], forecasts.Runner], Any]


@router.get("/characters/{character}/plan")
@router.post("/characters/{character}/plan")
def plan(visit: Visiting, character: str, posted: Posted) -> Response:
    goal = forecasts.GoalText(text(posted, "goal"), text(posted, "kind"), text(posted, "price"))
    answer = _ask(visit, posted, forecasts.plan if goal.text else None, character=character, goal=goal)
    ideas = forecasts.goal_ideas(visit.access, character)
    steps = [(each.action, each.fields) for each in answer["answer"].purchases] if answer["answer"] else []
    return window(visit, character, "forecasts/plan.html", goal=goal, ideas=ideas, steps=steps, **answer)


@router.get("/characters/{character}/forecast")
@router.post("/characters/{character}/forecast")
def forecast(visit: Visiting, character: str, posted: Posted) -> Response:
    sessions = text(posted, "sessions") or "20"
    answer = _ask(visit, posted, forecasts.forecast, character=character, sessions=sessions, runs=FORECAST_RUNS)
    return window(visit, character, "forecasts/forecast.html", sessions=sessions, **answer)


@router.get("/pace")
@router.post("/pace")
def pace(visit: Visiting, posted: Posted) -> Response:
    sessions = text(posted, "sessions") or "10"
    answer = _ask(visit, posted, forecasts.party_pace, sessions=sessions)
    return visit.render("forecasts/pace.html", sessions=sessions, **answer)


def _ask(visit: Visit, posted: FormData, question: Question | None, **asked: object) -> dict[str, Any]:
    """The context that all these pages share. House rules on trial travel from one to the next in a form."""
    rules = parsing.carried(posted).get("rules") or None
    trial, answer, refusal = rules and forecasts.trial_rules(visit.access, rules), None, None
    if question:
        try:
            with forecast_runner(visit.request, visit.access) as runner:
                answer = question(visit.access, {**asked, "seed": SEED, "rules": rules}, runner)
        except Refused as refused:
            refusal = messages(refused)
    return {
        "answer": answer,
        "refusal": refusal,
        "trial": trial,
        "spans": SPANS,
        "charts": forecasts.charts,
        "has_pace": forecasts.has_pace(visit.access),
    }
