"""What waits to be settled: each request with all that it would change, and each finding with its remedies."""

from dataclasses import dataclass

from hardwon.core.history import History
from hardwon.core.journal import Finding
from hardwon.core.refusal import Refused
from hardwon.ledger.access import Access, Person
from hardwon.ledger.results import FindingView, LogEntry
from hardwon.ledger.views import log
from hardwon.ledger.views.forms import Remedy, Review, Step, review

MOST_LISTED = 30  # of the requests, and of the findings


@dataclass(frozen=True)
class Request:
    entry: LogEntry
    is_own: bool  # this person made it, and may withdraw it
    same_as: int | None  # an earlier request that asks for the same, and still waits
    approval: Review | None  # for a GM, unless there are obstacles
    obstacles: list[str]


@dataclass(frozen=True)
class OpenFinding:
    finding: FindingView
    entry_text: str
    lacks_a_die: bool
    corrections: list[Remedy]  # ready to review
    forms: list[Remedy]  # still to be filled in


@dataclass(frozen=True)
class Desk:
    requests: list[Request]
    findings: list[OpenFinding]
    unlisted: int  # the requests and findings that come after these


def desk(access: Access) -> Desk:
    """A GM's desk has everything, and a player's their own."""
    with access.reading() as history:
        state, person = history.state, access.person
        entries = map(history.timeline.entry, state.requests)
        waiting = [entry.number for entry in entries if person.is_gm(state) or person.is_called(entry.author)]
        found = [each for each in history.findings() if log.findings(state, [each], person)]
        return Desk(
            requests=[request(access, history, number) for number in waiting[:MOST_LISTED]],
            findings=findings(history, person, found[:MOST_LISTED]),
            unlisted=len(waiting[MOST_LISTED:]) + len(found[MOST_LISTED:]),
        )


def request(access: Access, history: History, number: int) -> Request:
    state, person, entry = history.state, access.person, history.timeline.entry(number)
    approval, obstacles = None, []
    try:
        approval = review(access, [Step("approve", {"entry": number})]) if person.is_gm(state) else None
    except Refused as refused:
        obstacles = [reason.message for reason in refused.reasons]
    twins = (other for other, asked in state.requests.items() if other < number and asked == state.requests[number])
    told = log.log_entry(history, entry, person)
    return Request(told, person.is_called(entry.author), next(twins, None), approval, obstacles)


def findings(history: History, person: Person, found: list[Finding]) -> list[OpenFinding]:
    return [
        OpenFinding(
            finding=view,
            entry_text=log.text_of(history, history.timeline.entry(view.entry), person),
            lacks_a_die=each.code == "waiting",
            corrections=_corrections(each),
            forms=_forms(each),
        )
        for each in found
        for view in log.findings(history.state, [each], person)
    ]


def _corrections(finding: Finding) -> list[Remedy]:
    strike = Remedy("Strike the entry", Step("strike", {"entry": finding.entry}))
    is_about_the_entry = finding.code == "overdrawn" or not (finding.trait or finding.code == "mismatch")
    return [strike] if is_about_the_entry else []


def _forms(finding: Finding) -> list[Remedy]:
    about = {"character": finding.character, "trait": finding.trait}
    if finding.code == "unmet" and finding.trait:
        return [Remedy("Give its level", Step("grant", about))]
    if finding.code == "mismatch" and finding.trait:
        return [Remedy("Grant it", Step("grant", about)), Remedy("Take it away", Step("remove", about))]
    if finding.code == "overdrawn":
        award = {"characters": [finding.character], "amount": str(finding.debt), "account": finding.trait}
        return [Remedy("Award the difference", Step("award", award))]
    return []
