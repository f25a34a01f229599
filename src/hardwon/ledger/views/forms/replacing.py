"""One form for a fallen character's retirement, its successor, and what carries over."""

from dataclasses import dataclass
from typing import ClassVar

from hardwon.core.accounts import accounts_of
from hardwon.core.field_specs import FieldSpec
from hardwon.core.points import Points, read_points
from hardwon.ledger.access import Access
from hardwon.ledger.views.forms.adding import AddForm
from hardwon.ledger.views.forms.balances import Balance, balances
from hardwon.ledger.views.forms.building import for_action
from hardwon.ledger.views.forms.form import Fields, Step, mapping

_FATE = FieldSpec("fate", role="text")
_SEAT = FieldSpec("takes_the_seat", "It joins the session at once, which ends its creation.", role="yes-no")
_CARRIED = "carried_over"


@dataclass(frozen=True, kw_only=True)
class ReplaceForm(AddForm):
    fallen: str  # its id
    name: str
    is_retired: bool
    table: str | None  # where it sits
    earned: Points
    held: dict[Balance, Points]  # what can carry over. Only a GM can hand it to a character that isn't there yet
    placed: ClassVar[tuple[str, ...]] = (*AddForm.placed, _FATE.name, _SEAT.name, _CARRIED)

    def steps(self, filled: Fields) -> list[Step]:
        heir, leaving, arriving = filled.get("character"), [], [self.own_step(filled)]
        for balance, held in self.held.items():
            if not (amount := balance.amount(mapping(filled.get(_CARRIED)).get(balance.key))):
                continue
            arriving.append(balance.award(amount, f"Carried over from {self.name}", [heir]))
            # Gold changes hands. Points are the fallen character's own record, and stay on its sheet.
            if balance.account and held > 0 and not self.is_retired:
                left = balance.fields(str(min(held, read_points(amount))), f"Left to {heir}")
                leaving.append(Step("charge", {"character": self.fallen, **left}))
        if not self.is_retired:
            leaving.append(Step("retire", {"character": self.fallen, "reason": filled.get(_FATE.name)}))
        if self.table and filled.get(_SEAT.name):
            arriving.append(Step("attend", {"character": heir, "table": self.table}))
        return [*leaving, *arriving]

    def action_fields(self, filled: Fields) -> Fields:
        fields = super().action_fields(filled)
        return {name: value for name, value in fields.items() if name not in (_FATE.name, _SEAT.name, _CARRIED)}


def replacement(access: Access, character: str) -> ReplaceForm:
    with access.reading() as history:
        state, is_gm = history.state, access.person.is_gm(history.state)
        fallen, form = state.find(character), for_action(access, "add")
        session, accounts = state.session_of(fallen) if is_gm else None, accounts_of(state, fallen)
        carried = balances(state) if is_gm else []
        boxes = tuple(FieldSpec(balance.key, role="number") for balance in carried)
        return ReplaceForm.extending(
            form,
            title=f"Replace {fallen.name}",
            specs=[*form.specs, _FATE, *[_SEAT] * bool(session), FieldSpec(_CARRIED, shape="group", parts=boxes)],
            start={"player": fallen.player} if form.spec("player") and fallen.player else {},
            subject={"_replaces": fallen.id},
            reviewed=True,
            sheet_file=None,
            fallen=fallen.id,
            name=fallen.name,
            is_retired=fallen.status == "retired",
            table=session and session.table,
            earned=fallen.earned,
            held={each: accounts[each.account] if each.account else fallen.balance for each in carried},
        )
