"""What a session's end hands out besides the game's routine: the same for all, shared, or different for each."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Any

from hardwon.core.field_specs import FieldSpec
from hardwon.core.refusal import refusal
from hardwon.ledger.views.forms.balances import Balance
from hardwon.ledger.views.forms.form import Step, mapping

WAYS = {"same": "Each", "shared": "Shared", "different": "Different"}

_AMOUNT = FieldSpec("amount", role="number")
_PARTS = (
    FieldSpec("way", choices=tuple(WAYS)),
    _AMOUNT,
    FieldSpec("each", shape="map", key=FieldSpec(role="character"), item=_AMOUNT),
    FieldSpec("for_gm", role="number"),
)


@dataclass(frozen=True)
class Rewards:
    balances: list[Balance]
    present: dict[str, str]
    gm_characters: dict[str, str]  # the GM's own, which may be rewarded for running the session
    reason: str  # unless another is typed
    ways = WAYS

    @property
    def spec(self) -> FieldSpec:
        each = (FieldSpec(balance.key, shape="group", parts=_PARTS) for balance in self.balances)
        return FieldSpec("rewards", shape="group", parts=(FieldSpec("reason"), FieldSpec("gm_character"), *each))

    def are_given(self, filled: object) -> bool:
        boxes = (mapping(mapping(filled).get(balance.key)) for balance in self.balances)
        return any(set(each) - {"way"} for each in boxes)

    def steps(self, filled: Mapping[str, Any]) -> Iterator[Step]:
        reason, gm_character = filled.get("reason") or self.reason, filled.get("gm_character")
        for balance in self.balances:
            given = mapping(filled.get(balance.key))
            yield from self._for_those_present(balance, given, reason)
            if amount := balance.amount(given.get("for_gm"), "the GM's character"):
                if not gm_character:
                    raise refusal("invalid", f"Choose the GM's character that gets {amount} {balance.title}.")
                yield balance.award(amount, f"{reason}, as its GM", [gm_character])

    def _for_those_present(self, balance: Balance, given: Mapping[str, Any], reason: object) -> Iterator[Step]:
        if given.get("way") == "different":
            by_amount: dict[str, list[str]] = {}
            for character, name in self.present.items():
                if amount := balance.amount(mapping(given.get("each")).get(character), name):
                    by_amount.setdefault(amount, []).append(character)
            yield from (balance.award(amount, reason, characters) for amount, characters in by_amount.items())
        elif amount := balance.amount(given.get("amount")):
            yield balance.award(amount, reason, self.present, split=given.get("way") == "shared")
