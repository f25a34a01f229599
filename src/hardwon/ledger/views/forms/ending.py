"""The form that ends a session: who was there, the game's questions in the rulebook's order, and any rewards."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import takewhile

from hardwon.core.actions.answers import Answer
from hardwon.core.actions.session_end import EndSession, Prompt
from hardwon.core.actions.sessions import Attended
from hardwon.core.history import History
from hardwon.core.refusal import Refused
from hardwon.core.session import Session
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access, Person
from hardwon.ledger.views.forms.balances import Balance
from hardwon.ledger.views.forms.form import Fields, Form, Step, mapping
from hardwon.ledger.views.forms.pickers import MOST_LISTED
from hardwon.ledger.views.forms.rewards import Rewards
from hardwon.ledger.views.vocabulary import session_meant


@dataclass(frozen=True, kw_only=True)
class EndForm(Form):
    session: Session | None  # None if none is open, or it could be any of several
    prompts: list[Prompt] = field(default_factory=list)
    present: dict[str, str] = field(default_factory=dict)
    open_sessions: list[Session] = field(default_factory=list)
    asks_players: bool = False  # someone else's character has a part in this end
    answered: list[str] = field(default_factory=list)  # the names of those that have given theirs
    leaving: dict[str, Step] = field(default_factory=dict)  # for each, the correction that says it was away after all
    rewards: Rewards | None = None

    @property
    def is_shared(self) -> bool:
        return True

    def steps(self, filled: Fields) -> list[Step]:
        """The rewards come first, so that they are part of the session."""
        rewards = self.rewards.steps(mapping(filled.get("rewards"))) if self.rewards else ()
        return [*rewards, self.own_step(filled)]

    def action_fields(self, filled: Fields) -> Fields:
        fields = {name: value for name, value in filled.items() if name != "rewards"}
        for grid in (prompt.field for prompt in self.prompts if prompt.style == "grid" and not self.amends):
            # A character with no ticks is named too, or its player's yeses would stand against the GM's word.
            fields[grid] = {character: mapping(fields.get(grid)).get(character, []) for character in self.present}
        return fields


def end_form(form: Form, action: type[EndSession], state: AnyState, access: Access, table: object) -> EndForm:
    session = None
    with suppress(Refused):
        session = session_meant(access, state, None if table is None else str(table))
    form = replace(form, specs=[spec for spec in form.specs if spec.name != "table"])
    if session is None:
        return EndForm.extending(form, session=None, open_sessions=[*state.open.values()], fixed={"table": table})
    prompts = action.prompts(state, session)
    return EndForm.extending(
        form,
        session=session,
        start={prompt.field: prompt.suggested for prompt in prompts if prompt.suggested},
        fixed={"table": session.table},
        prompts=prompts if any(each.style == "dice" for each in prompts) else [*prompts, Prompt("dice", "dice", "")],
        present={each.id: each.name for each in state.present(session)},
        open_sessions=[each for each in state.open.values() if each is not session],
    )


def as_it_stands(
    form: EndForm, action: type[EndSession], history: History, person: Person, balances: list[Balance]
) -> EndForm:
    """The form for an open session, with what its players and a struck end have answered already."""
    if not (session := form.session):
        return form
    state, present = history.state, history.state.present(session)
    start = {**form.start, **action.earlier_answers(history, session)}
    if answers := {each.id: list(each.answers) for each in present if each.answers is not None}:
        start["answers"] = {**answers, **start.get("answers", {})}
    rewards = _rewards(form, session, state, person, balances) if balances and present else None
    return replace(
        form,
        specs=[*form.specs, rewards.spec] if rewards else form.specs,
        start={name: value for name, value in start.items() if form.spec(name)},
        asks_players=Answer.is_useful(state) and any(each.player and not person.owns(each) for each in present),
        answered=[each.name for each in present if each.answers is not None or each.dice],
        leaving=_leaving(history, session),
        rewards=rewards,
    )


def _rewards(form: Form, session: Session, state: AnyState, person: Person, balances: list[Balance]) -> Rewards:
    # The ledger's owner has no name, so any character may be theirs.
    own = state.played_by(person.name) if person.name else state.in_play()
    return Rewards(
        balances=balances,
        present=form.pickers.named(session.present),
        gm_characters={each.id: each.name for each in own[:MOST_LISTED] if each.id not in session.present},
        reason=f"Session {session.number}" + (f": {session.title}" if session.title else ""),
    )


def _leaving(history: History, session: Session) -> dict[str, Step]:
    at_the_start = list(history.timeline.entry(session.start).fact.named())
    steps = {}
    for character in at_the_start:
        rest = [each for each in at_the_start if each != character]
        steps[character] = Step("amend", {"entry": session.start, "fields": {"present": rest}})
    for entry in takewhile(lambda entry: entry.number != session.start, history.timeline.backward()):
        if isinstance(fact := entry.fact.inner(), Attended) and entry.fact.about():
            steps.setdefault(fact.character, Step("strike", {"entry": entry.number}))
    return steps
