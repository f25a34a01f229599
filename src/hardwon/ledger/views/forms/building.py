"""An action's form, made from its declaration and from the campaign as it stands."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from hardwon.core.action import Action, CharacterAction, find_action
from hardwon.core.actions.purchases import Buy
from hardwon.core.actions.roster import Add
from hardwon.core.actions.session_end import EndSession
from hardwon.core.actions.sessions import StartSession
from hardwon.core.character import Character
from hardwon.core.field_specs import FieldSpec
from hardwon.core.session import Session
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access, Person
from hardwon.ledger.deciding import may_do, only_for_gm
from hardwon.ledger.views import declarations, log
from hardwon.ledger.views.forms import amending
from hardwon.ledger.views.forms.adding import add_form
from hardwon.ledger.views.forms.balances import balances
from hardwon.ledger.views.forms.ending import EndForm, as_it_stands, end_form
from hardwon.ledger.views.forms.form import WHY_AMENDED, Amendment, Form
from hardwon.ledger.views.forms.pickers import Pickers
from hardwon.ledger.views.forms.starting import start_form
from hardwon.ledger.views.forms.steps import StepsForm


def for_action(access: Access, verb: str, given: Mapping[str, Any] | None = None, before: int | None = None) -> Form:
    """`given` may say which `character`, `table` or `kind` it is about. With `before` it is recorded late."""
    with access.reading() as history:
        state, person = history.state, access.person
        action = find_action(state.game, verb)
        form = _form(action, state, access, given or {})
        if not may_do(action, state, person):
            if not action.askable:
                raise only_for_gm(action)
            return replace(form, title=f"Ask the GM: {form.title}", reviewed=True)
        if isinstance(form, EndForm) and issubclass(action, EndSession):
            return as_it_stands(form, action, history, person, balances(state))
        return replace(form, before=before, reviewed=True) if before else form


def amendment(access: Access, number: int) -> Form:
    """The form of an earlier entry, filled in as that now stands."""
    access.only_gm("amend an entry")
    with access.reading() as history:
        original = amending.original(history, number)
        form = _form(original.action, original.state, access, original.fields)
        specs = [spec for spec in form.specs if spec.name != "table"]  # nothing moves to another table
        return replace(
            form,
            title=f"Amend entry {number}",
            help=log.text_of(history, history.timeline.entry(number), access.person),
            specs=[*specs, WHY_AMENDED],
            start={spec.name: original.fields[spec.name] for spec in specs if spec.name in original.fields},
            fixed={},
            reviewed=True,
            amends=Amendment(
                number, any((each.entry, each.code) == (number, "waiting") for each in history.findings())
            ),
        )


def custom(access: Access, specs: list[FieldSpec]) -> Form:
    """Fields that are no action's."""
    with access.reading() as history:
        return Form(verb="", title="", help="", specs=specs, pickers=Pickers(history.state, access.person))


def of_steps(access: Access) -> Form:
    return StepsForm.extending(custom(access, []), reviewed=True)


def _form(action: type[Action], state: AnyState, access: Access, given: Mapping[str, Any]) -> Form:
    person = access.person
    spec = declarations.spec_of(action, state, person)
    pickers = Pickers(state, person, action, _about(action, state, person, given))
    hidden: tuple[str, ...] = () if person.is_gm(state) else _gm_fields(action, pickers, given)
    hidden += _unused_facts(spec.choices["kind"], state) if "kind" in spec.choices else ()
    shown = (each for each in spec.fields if each.role != "document" and each.name not in hidden)
    form = Form(
        verb=spec.verb,
        title=spec.title,
        help=spec.help,
        specs=sorted(_with_accounts(shown, state.rules.accounts), key=_place),
        pickers=pickers,
        reviewed=spec.reviewed,
        trait_facts=spec.trait_facts,
        rare=action.rare_fields,
        asked=action.asked_fields,
    )
    if issubclass(action, EndSession):
        return end_form(form, action, state, access, given.get("table"))
    if issubclass(action, StartSession):
        return start_form(form, state, access)
    return add_form(form, state) if issubclass(action, Add) else _for_own_table(form, state, person)


def _about(action: type[Action], state: AnyState, person: Person, given: Mapping[str, Any]) -> Character | None:
    """The character that is named, or else a player's only one."""
    own = state.played_by(person.name) if issubclass(action, CharacterAction) and not person.is_gm(state) else []
    return state.named(str(given.get("character"))) or (own[0] if len(own) == 1 else None)


def _gm_fields(action: type[Action], pickers: Pickers, given: Mapping[str, Any]) -> tuple[str, ...]:
    """A request's dice are rolled when it is approved, and only the GM may replace a listed price."""
    has_price = issubclass(action, Buy) and pickers.is_always_priced(given.get("kind"))
    return action.gm_fields + ("dice",) * action.askable + ("price",) * has_price


def _unused_facts(offered: Container[str], state: AnyState) -> tuple[str, ...]:
    """The trait facts that only other kinds keep than those which an action is for."""
    kinds = state.rulebook.kinds.values()
    used = {fact for kind in kinds if kind.name in offered for fact in kind.facts}
    return tuple(fact for kind in kinds for fact in kind.facts if fact not in used)


def _for_own_table(form: Form, state: AnyState, person: Person) -> Form:
    """Where a default of "everyone" or "the session" could surprise, the form shows whom and which it means."""
    if not (form.spec("table") or form.spec("characters")):
        return form
    session = _own_session(state, person)
    if form.spec("table") and not form.spec("characters") and state.has_tables:
        return replace(form, start={"table": session.table} if session else {}, rare=())
    form = replace(form, specs=[spec for spec in form.specs if spec.name != "table"])
    if not form.spec("characters"):
        return form
    if not person.is_gm(state):
        own = list(form.pickers.own)
        return replace(form, group="characters", start={"characters": own if len(own) == 1 else []})
    if form.pickers.are_many or state.has_tables:
        return replace(form, group="characters", start={"characters": list(session.present if session else ())})
    return form


def _own_session(state: AnyState, person: Person) -> Session | None:
    """The open session that this person started, or else the only one."""
    own = [each for each in state.open.values() if person.is_called(each.gm)] or [*state.open.values()]
    return own[0] if len(own) == 1 and (own[0].is_main or person.is_called(own[0].gm)) else None


def _with_accounts(specs: Iterable[FieldSpec], accounts: list[str]) -> Iterator[FieldSpec]:
    """A box for each account that the campaign has, and no word of accounts where it has none."""
    for spec in specs:
        if (spec.key or spec).role != "account":
            yield replace(spec, parts=tuple(_with_accounts(spec.parts, accounts)))
        elif accounts and spec.item:
            boxes = tuple(replace(spec.item, name=name) for name in accounts)
            yield FieldSpec(spec.name, shape="group", parts=boxes)
        elif accounts:
            yield spec


def _place(spec: FieldSpec) -> tuple[bool, ...]:
    """Whose and which account come first, since they give the amount its meaning. Ticks come last."""
    return spec.name != "character", spec.role != "account", spec.role == "yes-no" and not spec.required
