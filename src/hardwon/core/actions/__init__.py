"""The actions of every game, each beside the fact that it records."""

from hardwon.core import timeline
from hardwon.core.action import Action
from hardwon.core.actions import (
    awards,
    careers,
    corrections,
    gifts,
    house_rules,
    purchases,
    requests,
    rolls,
    roster,
    sessions,
)
from hardwon.core.fact import Fact

SHARED: tuple[type[Action] | type[Fact], ...] = (
    timeline.Created,
    *(roster.Add, roster.Added, careers.Rename, careers.Renamed),
    *(careers.Assign, careers.Assigned, careers.Retire, careers.Retired),
    *(sessions.StartSession, sessions.SessionStarted, sessions.Attend, sessions.Attended),
    *(rolls.Roll, rolls.Rolled, rolls.Adjust, rolls.Adjusted),
    *(awards.Award, awards.Awarded, awards.Charge, awards.Charged),
    *(sessions.EndSession, sessions.SessionEnded),
    *(purchases.Buy, purchases.Bought, purchases.Spending, purchases.SpendingSet),
    *(gifts.Grant, gifts.Granted, gifts.Remove, gifts.Removed),
    *(house_rules.SetRules, house_rules.RulesSet),
    *(corrections.Strike, timeline.Struck, corrections.Restore, timeline.Restored),
    *(corrections.Amend, timeline.Amended, corrections.Dismiss, corrections.Dismissed),
    *(requests.Requested, requests.Approve, requests.Approved, requests.Decline, requests.Declined),
)
