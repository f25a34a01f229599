"""Sheets, as one person may see them. Hidden marks are left out here."""

from collections.abc import Iterable
from typing import Any

from hardwon.core.accounts import accounts_of
from hardwon.core.character import Character
from hardwon.core.points import as_number
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait
from hardwon.ledger.access import Person
from hardwon.ledger.results import Badge, PartyView, PoolView, ProgressBar, Sheet, TraitRow, plain
from hardwon.ledger.views.figures import figure_text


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
    meters = {meter: character.meters.get(meter, 0) for meter in state.game.meters(state.rules)}
    return {**plain(state.game.derived(state, character)), **meters}


def sheet(state: AnyState, character: Character, person: Person) -> Sheet:
    sees_marks, figures = person.sees_marks(state), derived(state, character)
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
        derived=figures,
        derived_text={key: figure_text(state, key, value) for key, value in figures.items()},
        progress=[
            ProgressBar(label=bar.label, have=as_number(bar.have), need=as_number(bar.need), subject=bar.subject)
            for bar in state.game.progress(state, character)
        ],
        accounts=plain(accounts_of(state, character)),
        pools=[PoolView(**plain(vars(pool))) for pool in state.game.pools(state, character)],
        badges=[
            Badge(text=value if isinstance(value, str) else f"{state.game.label(key)} {value}", subject=key)
            for key in state.game.badges
            if (value := figures.get(key))
        ],
    )


def party(state: AnyState) -> PartyView:
    return PartyView(
        session=state.latest_session,
        in_session=bool(state.open),
        present=[character.name for character in state.present()],
        spending_open=state.spending_open,
        characters=[character.name for character in state.characters.values()],
        derived=plain(state.game.party_derived(state)),
    )
