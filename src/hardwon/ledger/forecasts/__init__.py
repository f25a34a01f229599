"""Forecasts, plans and the party's pace, as one person may see them. A door needs nothing but these names."""

from hardwon.forecast.chart import Chart
from hardwon.forecast.goal_parsing import GoalText
from hardwon.forecast.habits import about
from hardwon.forecast.parameters import ForecastAsked, PaceAsked, PlanAsked
from hardwon.forecast.runner import Runner, new_pool, using
from hardwon.ledger.forecasts import charts
from hardwon.ledger.forecasts.pace import has_pace
from hardwon.ledger.forecasts.pace import pace as party_pace
from hardwon.ledger.forecasts.predictions import GoalIdeas, TrialRules, forecast, goal_ideas, plan, trial_rules
from hardwon.ledger.forecasts.results import Forecast, Pace, Plan

__all__ = [
    "Chart",
    "Forecast",
    "ForecastAsked",
    "GoalIdeas",
    "GoalText",
    "Pace",
    "PaceAsked",
    "Plan",
    "PlanAsked",
    "Runner",
    "TrialRules",
    "about",
    "charts",
    "forecast",
    "goal_ideas",
    "has_pace",
    "new_pool",
    "party_pace",
    "plan",
    "trial_rules",
    "using",
]
