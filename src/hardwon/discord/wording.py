"""The ledger's results as lines of a message."""

from collections.abc import Iterable, Iterator
from itertools import groupby

from hardwon.core.points import signed
from hardwon.discord.text import Line
from hardwon.ledger.discord.news import News
from hardwon.ledger.results import FindingView, Receipt, SessionView, Sheet, TraitRow
from hardwon.ledger.views.changes import in_words
from hardwon.ledger.views.forms.reviews import Part
from hardwon.ledger.views.recap import Recap


def receipt(told: Receipt) -> list[Line]:
    lines = [Line(lead=told.text)]
    for character, totals in told.details.get("dice", {}).items():
        lines.append(Line(f"{character} rolled {_dice(totals)}"))
    for character, purposes in told.details.get("dice_needed", {}).items():
        lines.append(Line(f"Hardwon will roll {character}'s {in_words(purposes)}"))
    lines += map(Line, told.news)
    for table in told.tables:
        lines.append(Line(lead=table.title))
        lines += [Line(f"• {row.label}: {row.value}{row.note and f' ({row.note})'}") for row in table.rows]
    for character, changes in groupby((each for each in told.changes if not each.minor), lambda each: each.character):
        steps = (f"{each.label} {each.shown()}" for each in changes)
        lines.append(Line(f"• {character or 'The party'}: {'; '.join(steps)}"))
    if told.repeats:
        lines.append(Line(f"You have asked for this already, in request {told.repeats}.", "Note:"))
    return lines + findings(told.findings)


def reviewed(part: Part, currency: str) -> list[Line]:
    """A request is shown with all that its approval would do, and a new character whole."""
    lines = receipt(part.as_approved)
    if new := part.effects.newcomer:
        costs = {name: f" ({in_words(price)} {currency})" for name, price in new.prices.items()}
        lines += [Line(f"• {trait(name, new.sheet.traits[name])}{costs.get(name, '')}") for name in new.chosen]
        lines += [Line(f"• {each.text}: {signed(each.amount)}") for each in (*new.income, *new.other_costs)]
        lines.append(Line(points(new.sheet, currency), "Begins with"))
    return lines


def findings(found: Iterable[FindingView]) -> list[Line]:
    return [Line(f"{each.message} (entry {each.entry})", "Look at this:") for each in found]


def news(item: News) -> list[Line]:
    """An entry, for the channel."""
    logged = item.logged
    if item.recap:
        return list(_recap(item.recap))
    if logged.pending:
        return [Line(lead=logged.text), Line(f"{logged.by} is waiting for the GM.")]
    texts = logged.notices if logged.retold else [logged.text, *logged.news]
    return [Line(f"★ {text}" if text in logged.rises else text) for text in texts]


def announcement(item: News) -> list[Line]:
    """An entry, for a webhook. A rise is told without the entry that brought it."""
    return news(item) if item.recap or item.logged.pending else [Line(f"★ {rise}") for rise in item.logged.rises]


def session(view: SessionView, verb: str = "") -> str:
    table = "" if view.table == "main" else f"at {view.table}"
    return " ".join(filter(None, [f"Session {view.number}", view.title and f"({view.title})", verb, table]))


def points(sheet: Sheet, currency: str) -> str:
    """All that a character has to spend."""
    held = [(currency, sheet.balance), *sheet.other_balances()]
    return " · ".join(f"{in_words(amount)} {name}" for name, amount in held)


def trait(name: str, row: TraitRow) -> str:
    marks = f"({in_words(row.marks)} mark{'' if row.marks == 1 else 's'})" if row.marks else ""
    return " ".join(filter(None, [name, "" if row.level is None else in_words(row.level), marks]))


def _recap(recap: Recap) -> Iterator[Line]:
    yield Line(lead=session(recap.session, "ends"))
    for each in recap.characters:
        totals = {**({recap.currency: each.total} if each.gains else {}), **each.accounts}
        yield Line()
        yield Line(" · ".join(f"{signed(amount)} {unit}" for unit, amount in totals.items()) or "took part", each.name)
        yield from (Line(f"• {reason}: {signed(amount)}") for reason, amount in each.gains.items())
        if each.dice:
            yield Line(f"• Rolled {_dice(each.dice)}")
    yield Line()
    yield from (Line(f"★ {text}") for text in recap.news)


def _dice(totals: dict[str, int]) -> str:
    return ", ".join(f"{total} for {purpose}" for purpose, total in totals.items())
