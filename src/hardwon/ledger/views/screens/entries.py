"""One entry of the log, with what this person can do about it."""

from dataclasses import dataclass

from hardwon.core.action import actions_of, title_of
from hardwon.core.actions.corrections import amendable_fact
from hardwon.core.actions.house_rules import RulesSet
from hardwon.core.actions.requests import Settled
from hardwon.core.actions.session_end import SessionEnded
from hardwon.core.character import character_id
from hardwon.core.display import SheetFile
from hardwon.core.field_specs import field_specs
from hardwon.core.history import History
from hardwon.core.refusal import Refused
from hardwon.core.rule_changes import RuleChange
from hardwon.core.timeline import Correction, Created, Entry
from hardwon.ledger import deciding
from hardwon.ledger.access import Access, Person
from hardwon.ledger.envelope import Call
from hardwon.ledger.results import FeedItem
from hardwon.ledger.views import log_search
from hardwon.ledger.views.feed import feed
from hardwon.ledger.views.forms import Step
from hardwon.ledger.views.forms.pickers import MOST_LISTED
from hardwon.ledger.views.screens import desk


@dataclass(frozen=True)
class ChangedRule:
    label: str
    outcome: str
    undoing: Step | None  # the amendment that takes this one out of the entry, and leaves the others


@dataclass(frozen=True)
class EntryView:
    item: FeedItem
    earlier: list[str]  # its text before each amendment, latest first
    rules: list[ChangedRule]
    findings: list[desk.OpenFinding]
    request: desk.Request | None  # while it waits
    settles: int | None  # the request that it approves, declines or withdraws
    has_recap: bool
    may_amend: bool
    may_strike: bool
    may_restore: bool
    may_precede: bool  # something forgotten can be put just before it


def entry(access: Access, number: int) -> EntryView:
    with access.reading() as history:
        found, person = history.timeline.entry(number), access.person
        is_gm, is_fixed = person.is_gm(history.state), isinstance(found.fact, Correction | Created)
        is_shown = number in history.state.requests and (is_gm or person.is_called(found.author))
        return EntryView(
            item=feed(access, number - 1, 1)[0],
            earlier=[
                fact.tell(history.wording(is_gm)) for fact in reversed(found.earlier) if is_gm or not found.is_blind
            ],
            rules=_changed_rules(history, found, is_gm),
            findings=desk.findings(history, person, [each for each in history.findings() if each.entry == number]),
            request=desk.request(access, history, number) if is_shown else None,
            settles=found.fact.entry if isinstance(found.fact, Settled) else None,
            has_recap=isinstance(found.fact, SessionEnded) and not found.struck,
            may_amend=is_gm and not is_fixed and _has_a_form(history, found),
            may_strike=_is_accepted(history, person, "strike", number),
            may_restore=_is_accepted(history, person, "restore", number),
            may_precede=is_gm and not is_fixed,
        )


def _changed_rules(history: History, found: Entry, is_gm: bool) -> list[ChangedRule]:
    changes: tuple[RuleChange, ...] = (
        history.state.notes.get(found.number, ()) if isinstance(found.fact, RulesSet) else ()
    )
    return [
        ChangedRule(each.label, each.outcome, _undoing(found, each) if is_gm and len(changes) > 1 else None)
        for each in changes
    ]


def _undoing(found: Entry, change: RuleChange) -> Step:
    return Step("amend", {"entry": found.number, "fields": {"rules": change.undoing}})


def _is_accepted(history: History, person: Person, verb: str, number: int) -> bool:
    try:
        deciding.decide(history, person, Call.read(verb, {"entry": number}), rng=None)
    except Refused:
        return False
    return True


def _has_a_form(history: History, found: Entry) -> bool:
    """Whether it can be amended, by fields that a form can show."""
    try:
        action = actions_of(history.state.game).get(amendable_fact(found).verb)
    except Refused:
        return False
    file = history.state.game.sheet_file
    if action is None or (file and file.verb == action.verb):
        return False
    return any(spec.role != "document" for spec in field_specs(action))


@dataclass(frozen=True)
class Found:
    """A page of the log, and what it can be narrowed to."""

    page: log_search.LogPage
    characters: dict[str, str]  # empty where there are too many to list
    actions: dict[str, str]
    mistakes: list[str]  # in the filters


def search(access: Access, filters: log_search.Filters, start: int | None) -> Found:
    with access.reading() as history:
        characters, mistakes = history.state.characters, []
        try:
            page = log_search.page(history, access.person, filters, start)
        except Refused as refused:
            page, mistakes = log_search.LogPage([], None), [reason.message for reason in refused.reasons]
        titles = {verb: title_of(action) for verb, action in actions_of(history.state.game).items()}
        return Found(
            page=page,
            characters={key: each.name for key, each in characters.items()} if len(characters) <= MOST_LISTED else {},
            actions=dict(sorted(titles.items(), key=lambda pair: pair[1])),
            mistakes=mistakes,
        )


def sheet_file(access: Access) -> SheetFile | None:
    """The character builder's file that this game brings in, if it has one."""
    with access.reading() as history:
        return history.state.game.sheet_file


def added_by(access: Access, number: int) -> str | None:
    """The id of the character that this entry added, if it added one."""
    with access.reading() as history:
        return added if (added := character_id(number)) in history.state.characters else None
