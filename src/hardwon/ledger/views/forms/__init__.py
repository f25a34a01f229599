"""Forms for any door: the fields that one person fills in, their pickers, and the review of what they ask for."""

from hardwon.ledger.views.forms.adding import AddForm, cost_so_far
from hardwon.ledger.views.forms.building import amendment, custom, for_action, of_steps
from hardwon.ledger.views.forms.dice import dice_due
from hardwon.ledger.views.forms.ending import EndForm
from hardwon.ledger.views.forms.form import EVERYONE, Fields, Form, Step, mapping
from hardwon.ledger.views.forms.merging import rebased
from hardwon.ledger.views.forms.pickers import matching
from hardwon.ledger.views.forms.replacing import ReplaceForm, replacement
from hardwon.ledger.views.forms.reviews import Review, needs_a_look, of_receipt, review
from hardwon.ledger.views.forms.rules import RulesForm, corrections, house_rules
from hardwon.ledger.views.forms.steps import Remedy, remedies, steps_in, without_expectations

__all__ = [
    "EVERYONE",
    "AddForm",
    "EndForm",
    "Fields",
    "Form",
    "Remedy",
    "ReplaceForm",
    "Review",
    "RulesForm",
    "Step",
    "amendment",
    "corrections",
    "cost_so_far",
    "custom",
    "dice_due",
    "for_action",
    "house_rules",
    "mapping",
    "matching",
    "needs_a_look",
    "of_receipt",
    "of_steps",
    "rebased",
    "remedies",
    "replacement",
    "review",
    "steps_in",
    "without_expectations",
]
