"""The dice that a form's action calls for, as it is filled in so far."""

from contextlib import suppress
from dataclasses import dataclass, replace

from hardwon.core.refusal import Refused
from hardwon.ledger import recording
from hardwon.ledger.access import Access
from hardwon.ledger.views.forms.form import Fields, Form, mapping


@dataclass(frozen=True)
class DieField:
    character: str  # its id
    name: str
    purpose: str
    dice: str
    lowest: int
    highest: int
    typed: object  # the total in the form
    kept: int | None  # the total that stands if none is typed: a player's own, or that of a struck end


def dice_due(access: Access, form: Form, filled: Fields) -> list[DieField]:
    if not form.spec("dice"):
        return []
    totals = mapping(filled.get("dice"))
    if form.amends:  # which is refused while nothing is changed
        form = replace(form, amends=replace(form.amends, lacks_dice=True))
    # A mistake elsewhere in the form must not make the dice vanish.
    for attempt in (filled, {**form.start, "dice": totals}, form.start):
        with suppress(Refused):
            details = recording.preview(access, *form.own_step(attempt)).details
            return [
                DieField(
                    character=(character := str(form.pickers.id_of(die["character"]))),
                    name=die["character"],
                    **{key: die[key] for key in ("purpose", "dice", "lowest", "highest")},
                    typed=mapping(totals.get(character)).get(die["purpose"]),
                    kept=details["dice"].get(die["character"], {}).get(die["purpose"]),
                )
                for die in details.get("dice_due", [])
            ]
    return []
