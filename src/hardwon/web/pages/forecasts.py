"""Looking ahead: a character's plan and forecast, and the party's pace. Each can try house rules side by side."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Response
from starlette.datastructures import FormData

from hardwon.core.refusal import Refused
from hardwon.forecast.goal_parsing import Typed
from hardwon.forecast.runner import Runner
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.forecasts import charts, predictions
from hardwon.ledger.forecasts.pace import pace as party_pace
from hardwon.web.forms import parsing
from hardwon.web.pages.characters import window
from hardwon.web.rendering import messages
from hardwon.web.simulations import SIMULATIONS
from hardwon.web.visit import CAMPAIGN, Posted, Visit, Visiting, text

router = APIRouter(prefix=CAMPAIGN)

SEED = 1  # so that a page says the same until something is recorded
FORECAST_RUNS = 400
SPANS = (5, 10, 20, 50)  # the sessions that a page offers to look ahead

Question = Callable[[Access, dict[str, Any], Runner], Any]


@dataclass(frozen=True)
class Trial:
    """House rules that the GM is trying. They travel from page to page in a form."""

    rules: dict[str, Any]
    text: str  # the entry that adopting them would make
    merged: dict[str, Any]  # over the rules in force


@router.get("/characters/{character}/plan")
@router.post("/characters/{character}/plan")
def plan(visit: Visiting, character: str, posted: Posted) -> Response:
    goal = Typed(text(posted, "goal"), text(posted, "kind"), text(posted, "price"))
    answer = _ask(visit, posted, predictions.plan if goal.text else None, character=character, goal=goal)
    ideas = predictions.goal_ideas(visit.access, character)
    return window(visit, character, "forecasts/plan.html", goal=goal, ideas=ideas, **answer)


@router.get("/characters/{character}/forecast")
@router.post("/characters/{character}/forecast")
def forecast(visit: Visiting, character: str, posted: Posted) -> Response:
    sessions = text(posted, "sessions") or "20"
    answer = _ask(visit, posted, predictions.forecast, character=character, sessions=sessions, runs=FORECAST_RUNS)
    return window(visit, character, "forecasts/forecast.html", sessions=sessions, **answer)


@router.get("/pace")
@router.post("/pace")
def pace(visit: Visiting, posted: Posted) -> Response:
    sessions = text(posted, "sessions") or "10"
    return visit.render("forecasts/pace.html", sessions=sessions, **_ask(visit, posted, party_pace, sessions=sessions))


def _ask(visit: Visit, posted: FormData, question: Question | None, **asked: object) -> dict[str, Any]:
    """What every one of these pages is drawn from. The campaign is not held meanwhile."""
    trial, answer, refusal = _trial(visit, posted), None, None
    if question:
        try:
            with SIMULATIONS.runner() as runner:
                answer = question(visit.access, {**asked, "seed": SEED, "rules": trial and trial.rules}, runner)
        except Refused as refused:
            refusal = messages(refused)
    return {"answer": answer, "refusal": refusal, "trial": trial, "spans": SPANS, "charts": charts}


def _trial(visit: Visit, posted: FormData) -> Trial | None:
    if not (rules := parsing.carried(posted).get("rules")):
        return None
    receipt = recording.preview(visit.access, "set-rules", {"rules": rules})
    with visit.access.reading() as history:
        return Trial(rules, receipt.text, history.state.rulebook.changed(rules).document)
