"""The actions of every game, each beside the fact that it records."""

from hardwon.core import timeline
from hardwon.core.action import Action
from hardwon.core.actions import (
    answers,
    asking,
    awards,
    corrections,
    grants,
    house_rules,
    identity,
    point_corrections,
    purchases,
    requests,
    rolls,
    roster,
    session_end,
    sessions,
)
from hardwon.core.fact import Fact

SHARED: tuple[type[Action] | type[Fact], ...] = (
    timeline.Created,
    *(roster.Add, roster.Added, identity.Rename, identity.Renamed),
    *(identity.Assign, identity.Assigned, identity.Retire, identity.Retired),
    *(sessions.StartSession, sessions.SessionStarted, sessions.Attend, sessions.Attended),
    *(rolls.Roll, rolls.Rolled, rolls.Adjust, rolls.Adjusted),
    *(awards.Award, awards.Awarded, awards.Charge, awards.Charged),
    *(point_corrections.CorrectPoints, point_corrections.PointsCorrected),
    *(answers.Answer, answers.Answered, session_end.EndSession, session_end.SessionEnded),
    *(purchases.Buy, purchases.Bought, purchases.Spending, purchases.SpendingSet),
    *(grants.Grant, grants.Granted, grants.Remove, grants.Removed),
    *(house_rules.SetRules, house_rules.RulesSet),
    *(corrections.Strike, timeline.Struck, corrections.Restore, timeline.Restored),
    *(corrections.Amend, timeline.Amended, corrections.Dismiss, corrections.Dismissed),
    *(requests.Requested, requests.Approve, requests.Approved, requests.Decline, requests.Declined),
    *(requests.Withdraw, requests.Withdrawn, asking.Ask, asking.Asked),
)
