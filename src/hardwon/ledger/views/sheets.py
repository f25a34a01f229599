"""Sheets and their explanations, as one person may see them. Hidden marks are left out here."""

from collections.abc import Iterable
from typing import Any

from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.core.journal import Line
from hardwon.core.names import slug, unknown
from hardwon.core.points import as_number
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.ledger.access import Person
from hardwon.ledger.results import PartyView, ProgressBar, Sheet, TraitRow, WhyLine, plain


def shown_traits(state: AnyState, character: Character, sees_marks: bool) -> list[Trait]:
    innate = (trait.id for trait in state.rulebook.listed.values() if state.kind(trait).inborn(character, trait))
    marked: Iterable[str] = character.marks if sees_marks else ()
    shown = dict.fromkeys((*innate, *character.levels, *state.game.also_shown(state, character), *marked))
    kinds = list(state.rulebook.kinds)
    traits = [state.held(character, trait) for trait in shown]
    return sorted(traits, key=lambda trait: (kinds.index(trait.kind), "" if state.kind(trait).innate else trait.id))


def trait_row(state: AnyState, character: Character, trait: Trait, sees_marks: bool) -> dict[str, Any]:
    kind = state.kind(trait)
    return {
        "kind": trait.kind,
        "level": kind.show(state, character, trait, kind.level(character, trait)),
        "marks": as_number(character.marks.get(trait.id, 0)) if sees_marks else None,
        **plain(kind.columns(state, character, trait)),
    }


def derived(state: AnyState, character: Character) -> dict[str, Any]:
    seat = state.session.seats.get(character.id)
    meters = {meter: seat.meters.get(meter, 0) if seat else 0 for meter in state.game.meters(state.rules)}
    return {**plain(state.game.derived(state, character)), **meters}


def sheet(state: AnyState, character: Character, person: Person) -> Sheet:
    sees_marks = person.sees_marks(state)
    return Sheet(
        id=character.id,
        name=character.name,
        player=character.player,
        status=character.status,
        balance=as_number(character.balance),
        earned=as_number(character.earned),
        spent=as_number(character.spent),
        traits={
            trait.name: TraitRow(**trait_row(state, character, trait, sees_marks))
            for trait in shown_traits(state, character, sees_marks)
        },
        derived=derived(state, character),
        progress=[
            ProgressBar(label=bar.label, have=as_number(bar.have), need=as_number(bar.need), subject=bar.subject)
            for bar in state.game.progress(state, character)
        ],
    )


def party(state: AnyState) -> PartyView:
    return PartyView(
        session=state.session.number,
        in_session=state.session.open,
        present=[character.name for character in state.present()],
        spending_open=state.spending_open,
        characters=[character.name for character in state.characters.values()],
        derived=plain(state.game.party_derived(state)),
    )


def why(history: History, character: Character, subject: str | None, person: Person) -> list[WhyLine]:
    """The lines behind the balance, a trait, `earned`, `spent` or a derived number."""
    state = history.state
    sees_marks = person.sees_marks(state)
    lines = [line for line in history.journal.lines if line.character == character.id and (sees_marks or not line.mark)]
    key = "balance" if subject is None else slug(subject).replace("-", "_")
    if subject is None or not state.lookup(character, subject):
        if key == "balance":
            return _told(line for line in lines if line.balance)
        if key in ("earned", "spent"):
            return _told((line for line in lines if line.total == key and line.amount), -1 if key == "spent" else 1)
        for figure in derived(state, character):
            if key in (figure, slug(state.game.label(figure)).replace("-", "_")):
                return _formula(state, character, figure) + _told(line for line in lines if line.subject == figure)
    assert subject is not None
    if not (trait := state.lookup(character, subject)):
        names = [*(each.name for each in state.traits(character)), *map(state.game.label, derived(state, character))]
        raise unknown("trait or number", subject, [*names, "earned", "spent"])
    return _told(line for line in lines if line.subject == trait.id) + _formula(state, character, trait.id)


def _told(lines: Iterable[Line], sign: int = 1) -> list[WhyLine]:
    return [WhyLine(entry=line.entry, text=line.text, amount=as_number(sign * line.amount)) for line in lines]


def _formula(state: AnyState, character: Character, subject: str) -> list[WhyLine]:
    meters = {
        meter: f"Each session starts with {start}, and adjust moves it."
        for meter, start in state.game.meters(state.rules).items()
    }
    text = {**meters, **state.game.explanations(state, character)}.get(subject)
    return [WhyLine(entry=None, text=text, amount=0)] if text else []
