"""The lines behind each number of a sheet, as one person may see them."""

from collections.abc import Iterable

from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.core.journal import Line
from hardwon.core.names import fold, slug, unknown
from hardwon.core.points import as_number
from hardwon.core.state import AnyState
from hardwon.ledger.access import Person
from hardwon.ledger.results import WhyLine
from hardwon.ledger.views.sheets import derived

BLIND_ROLL = "A blind roll"  # all that a player reads of one, since its own lines may name its outcome


def why(history: History, character: Character, subject: str | None, person: Person) -> list[WhyLine]:
    """The lines behind the balance, a trait, an account, `earned`, `spent` or a derived number."""
    state = history.state
    sees_marks, is_gm = person.sees_marks(state), person.is_gm(state)
    lines = [line for line in history.journal.lines if line.character == character.id and (sees_marks or not line.mark)]

    def told(chosen: Iterable[Line], sign: int = 1, one_pool: bool = False) -> list[WhyLine]:
        return [
            WhyLine(entry=each.entry, text=text(each, one_pool), amount=as_number(sign * each.amount))
            for each in chosen
        ]

    def text(line: Line, one_pool: bool) -> str:
        if not is_gm and history.timeline.entry(line.entry).is_blind:
            return BLIND_ROLL
        return line.text + (line.pool.spent_note if line.pool and line.total == "spent" and not one_pool else "")

    if subject is not None and (trait := state.lookup(character, subject)):
        return told(line for line in lines if line.subject == trait.id) + _formula(state, character, trait.id)
    key = "balance" if subject is None else _key(subject)
    if key == "balance":
        return told(line for line in lines if line.balance)
    if key in ("earned", "spent"):
        return told((line for line in lines if line.total == key and line.amount), -1 if key == "spent" else 1)
    for account in state.rules.accounts:
        if key == _key(account):
            return told(line for line in lines if line.account == fold(account))
    for figure in derived(state, character):
        if key in (figure, _key(state.game.label(figure))):
            own = (line for line in lines if figure in (line.subject, line.pool and line.pool.name))
            return _formula(state, character, figure) + told(own, one_pool=True)
    names = [*(each.name for each in state.traits(character)), *map(state.game.label, derived(state, character))]
    raise unknown("trait or number", subject or "", [*names, *state.rules.accounts, "earned", "spent"])


def _key(name: str) -> str:
    return slug(name).replace("-", "_")


def _formula(state: AnyState, character: Character, subject: str) -> list[WhyLine]:
    meters = {
        meter: f"Each session starts with {start}, and adjust moves it."
        for meter, start in state.game.meters(state.rules).items()
    }
    text = {**meters, **state.game.explanations(state, character)}.get(subject)
    return [WhyLine(entry=None, text=text, amount=0)] if text else []
