"""From one person's call to the fact to record: their rights, its place in the log, and whether it waits."""

from dataclasses import replace
from random import Random

from hardwon.core.action import Action, Draft, find_action, read_action, title_of
from hardwon.core.actions.asking import Ask, Asked
from hardwon.core.actions.requests import Requested
from hardwon.core.actions.sessions import Attend
from hardwon.core.fact import Enclosed, Fact, Purchase
from hardwon.core.history import History
from hardwon.core.points import Points, show_points
from hardwon.core.refusal import Problems, Refused, refusal, refuse_any, refuses_new
from hardwon.core.session import Session
from hardwon.core.state import AnyState
from hardwon.ledger.access import Person
from hardwon.ledger.envelope import Call

_PRICED_REFUSALS = ("cannot-afford", "requirement", "wrong-time")  # the purchase exists, and so has a price


def may_do(action: type[Action], state: AnyState, person: Person, previewing: bool = False) -> bool:
    """Whether this person may do such a thing at all. The action may still turn down the particulars."""
    return person.is_gm(state) or action.open_to_players(state) or (previewing and action.players_may_preview)


def only_for_gm(action: type[Action]) -> Refused:
    return refusal("not-allowed", f"{title_of(action)} is for the GM.{' You can ask for it.' * action.askable}")


def decide(history: History, person: Person, call: Call, rng: Random | None) -> Draft:
    """Without `rng` it is a preview, which rolls nothing and goes by what the person sees.

    What is recorded is checked against the true sheet. Its refusal and figures still come from the person's own
    view wherever that has them, so that they tell no more of a blind roll than they must.
    """
    seen = person.view_of(history)
    if seen is history or rng is None or find_action(history.state.game, call.verb).decided_as_seen:
        return _decide(seen, person, call, rng)
    try:
        shown = _decide(seen, person, call, rng=None)
    except Refused as as_seen:
        try:
            return _decide(history, person, call, rng)
        except Refused:
            raise as_seen from None
    return replace(_decide(history, person, call, rng), details=shown.details)


def _decide(history: History, person: Person, call: Call, rng: Random | None) -> Draft:
    state = history.state
    state.author = person.name
    action = _permitted(history, person, call, previewing=rng is None)
    refuse_any(_two_places(call))
    before, ended = call.envelope.before, None
    if before is not None:
        if not state.game.facts[action.verb].can_be_late:
            late = "takes effect when it is recorded, so it can't be put before an entry"
            raise refusal("forbidden", f"{title_of(type(action))} {late}.")
        before = history.timeline.standing_for(before)
    if call.envelope.session is not None:
        session = _own_session(state, action, call)
        if isinstance(action, Attend) and action.table is None:
            action = action.model_copy(update={"table": session.table})
        before, ended = session.end, None if session.open else session.number
    expected = call.envelope.expect_price
    draft = (
        action.draft(history, rng, before) if expected is None else _at_price(history, action, expected, rng, before)
    )
    is_gm = person.is_gm(state)
    if action.waits(state, is_gm) or (ended and not is_gm):
        request = Asked if isinstance(action, Ask) else Requested
        return replace(draft, fact=request(asked=Enclosed(draft.fact), session=ended))
    return draft


def _permitted(history: History, person: Person, call: Call, previewing: bool) -> Action:
    state, fields = history.state, call.fields
    declared = find_action(state.game, call.verb)
    if not may_do(declared, state, person, previewing):
        raise only_for_gm(declared)
    if declared.names_player and not person.gm and fields.get("player") is None:
        fields = {**fields, "player": person.name}
    action = read_action(declared, fields, state)
    if not person.is_gm(state):
        if call.envelope.before is not None:
            late = refusal("not-allowed", "Only the GM may record something late.")
            raise Refused(*late.reasons, *(problem.reason for problem in _two_places(call)))
        refuse_any(action.denied(history, person.name or ""))
    return action


def _two_places(call: Call) -> Problems:
    if call.envelope.before is not None and call.envelope.session is not None:
        yield refuses_new("invalid", "Give the session or the entry to go before, but not both.")


def _own_session(state: AnyState, action: Action, call: Call) -> Session:
    """The session that a call says it happened in, if it can have."""
    fact, title = state.game.facts[action.verb], title_of(type(action))
    if not fact.needs_session:
        raise refusal("invalid", f"{title} needs no open session, so it takes no session's number.")
    session = state.session_numbered(call.envelope.session or 0)
    if not (session.open or fact.can_be_late):
        raise refusal("wrong-time", f"Session {session.number} has ended, so it is too late for that.")
    character = None if isinstance(action, Attend) else dict(action).get("character")
    if character and character not in session.attended:
        was = "is" if session.open else "was"
        raise refusal("wrong-time", f"{state.characters[character].name} {was} not in session {session.number}.")
    return session


def _at_price(history: History, action: Action, expected: Points, rng: Random | None, before: int | None) -> Draft:
    """The draft, if its price is the one that was seen. A purchase that is refused anyway says that too."""
    state = history.state
    try:
        draft = action.draft(history, rng, before)
    except Refused as refused:
        is_purchase = issubclass(state.game.facts[action.verb], Purchase)
        if is_purchase and all(reason.code in _PRICED_REFUSALS for reason in refused.reasons):
            fact = action.decide(state)
            changed = (problem.reason for problem in _other_price(state, fact, fact.details(state)["price"], expected))
            raise Refused(*changed, *refused.reasons) from None
        raise
    if (price := draft.details.get("price")) is None:
        raise refusal("invalid", f"{title_of(type(action))} has no price to expect here.")
    refuse_any(_other_price(state, draft.fact.inner(), price, expected))
    return draft


def _other_price(state: AnyState, fact: Fact, price: Points, expected: Points) -> Problems:
    if price != expected:
        unit = getattr(fact, "account", None) or state.rules.currency
        yield refuses_new("changed", f"The price is now {show_points(price)} {unit}, not {show_points(expected)}.")
