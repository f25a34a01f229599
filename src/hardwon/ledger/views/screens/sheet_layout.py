"""A sheet laid out for a screen: its traits by kind, the buttons that roll them, and its other figures."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from hardwon.core.actions.rolls import Roll
from hardwon.core.character import Character
from hardwon.core.field_specs import FieldSpec, field_specs
from hardwon.core.kinds import Kind
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access
from hardwon.ledger.results import Number, Sheet, TraitRow
from hardwon.ledger.views.figures import in_words
from hardwon.ledger.views.screens.characters import Card
from hardwon.ledger.views.screens.quick_actions import roll_action


class TraitLine(NamedTuple):
    name: str
    level: Number | str | None = None
    marks: Number | None = None
    pool: Number = 0  # the points that only this trait can use
    notes: tuple[str, ...] = ()  # the game's own figures, in a few words each


@dataclass(frozen=True)
class TraitGroup:
    kind: str
    is_rolled: bool  # it has buttons just now
    counts_marks: bool  # rather than being marked or not
    is_stat_block: bool  # no more than short names and short levels, as attributes are
    held: list[TraitLine]
    others: list[TraitLine]  # that could be rolled, though the sheet leaves them out


@dataclass(frozen=True)
class RollButtons:
    outcomes: list[str]
    switches: list[FieldSpec]  # the ticks that hold for one roll
    kinds: list[str]  # of which an unlisted trait may be, the likeliest first
    names: list[str]  # of unlisted traits that the game knows
    facts: dict[str, list[str]]  # the fields that describe such a trait, with their choices


@dataclass(frozen=True)
class SheetLayout:
    groups: list[TraitGroup]  # in the sheet's order. While a session runs, what is rolled most comes first
    buttons: RollButtons | None
    figures: dict[str, str]  # the derived values that have something to say, and no other place to say it


def layout(access: Access, card: Card) -> SheetLayout:
    with access.reading() as history:
        state = history.state
        return layout_of(state, state.characters[card.id], card)


def layout_of(state: AnyState, character: Character, card: Card) -> SheetLayout:
    rolling = rolls_traits(state) and card.quick is not None
    kinds = state.rulebook.kinds.values()
    groups = [_group(state, character, card.sheet, kind, rolling and kind.rolled) for kind in kinds]
    if rolling:
        groups.sort(key=lambda group: (not group.is_rolled, not group.held, -len(group.held) - len(group.others)))
    return SheetLayout(
        groups=[group for group in groups if group.held or group.others],
        buttons=_buttons(state, state.rulebook.kinds[groups[0].kind]) if rolling else None,
        figures=_figures(state, card),
    )


def rolls_traits(state: AnyState) -> bool:
    """Whether a roll is no more than a trait and its outcome, and so can be a button beside the trait."""
    roll = roll_action(state)
    return bool(roll.is_useful(state) and roll.choices(state).get("kind") and not roll.quick_rolls(state))


def _group(state: AnyState, character: Character, sheet: Sheet, kind: Kind, is_rolled: bool) -> TraitGroup:
    pools = {pool.trait: pool.amount for pool in sheet.pools}
    pool_keys = {pool.key for pool in sheet.pools}
    held = [
        TraitLine(name, row.level, row.marks, pools.get(name, 0), tuple(_notes(state, row, pool_keys)))
        for name, row in sheet.traits.items()
        if row.kind == kind.name
    ]
    known = (trait.name for trait in state.traits(character) if trait.kind == kind.name) if is_rolled else ()
    is_short = all(len(str(line.level)) < 4 and not (line.marks or line.pool) for line in held)
    return TraitGroup(
        kind=kind.name,
        is_rolled=is_rolled,
        counts_marks=kind.most_marks != 1,
        is_stat_block=kind.innate and is_short and not is_rolled,
        held=held,
        others=[TraitLine(name) for name in sorted(known) if name not in sheet.traits],
    )


def _notes(state: AnyState, row: TraitRow, shown_elsewhere: set[str]) -> Iterator[str]:
    for key, value in (row.model_extra or {}).items():
        if not value or key in shown_elsewhere:
            continue
        if own_words := state.game.figure_words(key, value):
            yield own_words
        elif value is True:
            yield state.game.label(key)
        elif isinstance(value, str | list):
            yield in_words(value)
        else:
            yield f"{state.game.label(key)} {in_words(value)}"


def _buttons(state: AnyState, likeliest: Kind) -> RollButtons:
    roll = roll_action(state)
    specs, choices = _roll_fields(roll), roll.choices(state)
    offered = {name: list(choices.get(name) or spec.choices) for name, spec in specs.items()}
    for trait in state.rulebook.listed.values():  # a field that is called like a kind names a trait of that kind
        if trait.kind in likeliest.facts and not choices.get(trait.kind):
            offered[trait.kind].append(trait.name)
    return RollButtons(
        outcomes=offered["outcome"],
        switches=[spec for spec in specs.values() if spec.role == "yes-no"],
        kinds=sorted(offered["kind"], key=lambda kind: kind != likeliest.name),
        names=list(state.game.recognised_names(state)),
        facts={name: offered[name] for name in likeliest.facts if offered.get(name) and name not in likeliest.personal},
    )


@lru_cache(maxsize=64)
def _roll_fields(roll: type[Roll]) -> dict[str, FieldSpec]:
    return {spec.name: spec for spec in field_specs(roll)}


def _figures(state: AnyState, card: Card) -> dict[str, str]:
    sheet = card.sheet
    elsewhere: set[str | None] = {badge.subject for badge in sheet.badges}
    elsewhere |= {bar.subject for bar in sheet.progress if isinstance(sheet.derived.get(bar.subject or ""), dict)}
    if card.quick or card.session is None:  # only an onlooker sees a meter as a figure
        elsewhere |= state.game.meters(state.rules).keys()
    return {
        key: sheet.derived_text[key]
        for key, value in sheet.derived.items()
        if key not in elsewhere and value is not False and value not in (None, "", [], {})
    }
