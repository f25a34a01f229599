"""Why one number of a sheet is what it is, a page at a time."""

from dataclasses import dataclass

from hardwon.core.fields import checked_name
from hardwon.ledger.access import Access
from hardwon.ledger.results import Sheet, WhyLine
from hardwon.ledger.views import changes, sheets, why
from hardwon.ledger.views.figures import in_words

PAGE = 100


@dataclass(frozen=True)
class Explanation:
    sheet: Sheet
    title: str
    value: str | None  # None where there is no one figure
    formulas: list[str]
    lines: list[WhyLine]  # latest first
    older: int | None  # how many to skip for the next page


def explanation(access: Access, name: str, subject: str, skip: int = 0) -> Explanation:
    """With no subject, it explains the balance."""
    with access.reading() as history:
        state, character = history.state, history.state.find(name)
        lines = why.why(history, character, checked_name(subject) if subject else None, access.person)
        sheet = sheets.sheet(state, character, access.person)
    recorded, skip = [line for line in reversed(lines) if line.entry is not None], max(skip, 0)
    levels = {name: row.level for name, row in sheet.traits.items()}
    figures = {"": sheet.balance, "earned": sheet.earned, "spent": sheet.spent, **sheet.derived, **sheet.accounts}
    value = {**figures, **levels}.get(subject)
    return Explanation(
        sheet=sheet,
        title=subject if subject in levels or subject in sheet.accounts else changes.label(state, subject or "balance"),
        value=None
        if value is None or isinstance(value, dict | list)
        else sheet.derived_text.get(subject) or in_words(value),
        formulas=[line.text for line in lines if line.entry is None],
        lines=recorded[skip : skip + PAGE],
        older=skip + PAGE if len(recorded) > skip + PAGE else None,
    )
