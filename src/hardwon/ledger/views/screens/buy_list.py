"""A character's next purchases, sorted for choosing: what is within reach, and then what is nearest."""

from dataclasses import dataclass
from typing import NamedTuple

from hardwon.core.refusal import Reason
from hardwon.ledger.access import Access
from hardwon.ledger.results import Option, Sheet
from hardwon.ledger.views.forms.steps import Remedy, remedies
from hardwon.ledger.views.options import options


class OptionGroup(NamedTuple):
    kind: str
    held: list[Option]  # next steps of what the sheet has
    new: list[Option]

    @property
    def size(self) -> int:
        return len(self.held) + len(self.new)


@dataclass(frozen=True)
class BuyList:
    open: list[OptionGroup]
    closed: list[OptionGroup]
    common: list[Reason]  # what stands against every purchase, to be said once
    remedies: list[Remedy]
    odds_assume: str | None  # what the odds rest on besides the published rules
    unlisted_kinds: list[str]  # of which one may buy a trait that no list has
    other_verbs: list[str]  # the game's own ways to buy


def buy_list(access: Access, sheet: Sheet) -> BuyList:
    with access.reading() as history:
        state = history.state
        offered = options(state, state.characters[sheet.id])
        kinds = [kind.name for kind in state.rulebook.kinds.values() if not (kind.never_sold or kind.innate)]
    within_reach = [option for option in offered if not option.reasons]
    closed = [option for option in offered if option.reasons]
    common = (
        [reason for reason in closed[0].reasons if all(reason in each.reasons for each in offered)]
        if closed[1:]
        else []
    )
    closed.sort(key=lambda option: (option.trait not in sheet.traits, len(option.reasons), option.short))
    return BuyList(
        open=_by_kind(within_reach, sheet),
        closed=_by_kind(closed, sheet),
        common=common,
        remedies=remedies(access, (reason for option in closed for reason in option.reasons), sheet.id),
        odds_assume=next((option.odds.assumed for option in offered if option.odds), None),
        unlisted_kinds=kinds,
        other_verbs=list(dict.fromkeys(option.action for option in within_reach if option.action != "buy")),
    )


def _by_kind(offered: list[Option], sheet: Sheet) -> list[OptionGroup]:
    groups: dict[str, OptionGroup] = {}
    for option in offered:
        group = groups.setdefault(option.kind, OptionGroup(option.kind, [], []))
        (group.held if option.trait in sheet.traits else group.new).append(option)
    return list(groups.values())
