"""What a receipt leaves unsaid: what a request would change once approved, and all that a new character brings."""

from dataclasses import dataclass, field
from typing import Any

from hardwon.core.character import Character
from hardwon.core.fact import Fact
from hardwon.core.journal import Journal, Line
from hardwon.core.points import as_number
from hardwon.core.state import AnyState
from hardwon.ledger.access import Person
from hardwon.ledger.results import Change, Number, Sheet, WhyLine
from hardwon.ledger.views import changes, sheets


@dataclass(frozen=True)
class NewCharacter:
    """A character as it would join."""

    sheet: Sheet
    chosen: list[str]  # its traits, but for those that everyone has at that level
    prices: dict[str, Number]  # of those that creation charges for
    income: list[WhyLine]  # where its points come from
    other_costs: list[WhyLine]

    @property
    def budget(self) -> Number:
        return sum(line.amount for line in self.income)

    @property
    def cost(self) -> Number:
        return sum(self.prices.values()) - sum(line.amount for line in self.other_costs)


@dataclass(frozen=True)
class Effects:
    changes: list[Change] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    newcomer: NewCharacter | None = None
    listings: dict[str, dict[str, Any]] = field(default_factory=dict)  # unlisted things, and the rules that list each


def effects(state: AnyState, person: Person, fact: Fact) -> Effects:
    """What this fact would do now. It isn't checked, so a character over its budget has a price too."""
    after, out = state.copy(fact.affects(state)), Journal()
    fact.apply(after, out)
    about, notices = fact.about() or "", [notice.text for notice in out.notices]
    added = None if about in state.characters else after.characters.get(about)
    return Effects(
        changes=changes.between(state, after, person.sees_marks(state)),
        notices=notices[1:] if fact.first_notice == "repeats" else notices,
        newcomer=added and _newcomer(after, added, person, out.lines),
        listings=state.game.listings(state, fact) if person.is_gm(state) else {},
    )


def _newcomer(state: AnyState, character: Character, person: Person, lines: list[Line]) -> NewCharacter:
    traits = {trait.id: trait for trait in sheets.shown_traits(state, character, person.sees_marks(state))}
    posted = [line for line in lines if line.pool and not line.account and line.amount]
    prices: dict[str, Number] = {}
    for line in posted:
        if line.amount < 0 and line.subject in traits:
            name = traits[line.subject].name
            prices[name] = prices.get(name, 0) - as_number(line.amount)
    return NewCharacter(
        sheet=sheets.sheet(state, character, person),
        chosen=[
            trait.name
            for trait in traits.values()
            if not (kind := state.kind(trait)).innate
            or kind.level(character, trait) != kind.start
            or trait.id in character.marks
        ],
        prices=prices,
        income=[_told(line) for line in posted if line.amount > 0],
        other_costs=[_told(line) for line in posted if line.amount < 0 and line.subject not in traits],
    )


def _told(line: Line) -> WhyLine:
    return WhyLine(entry=None, text=line.text, amount=as_number(line.amount))
