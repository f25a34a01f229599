"""A new character may be called Gold or Sum. What was passed over for such a word, and could be one, is refused."""

from collections import Counter, defaultdict

from hardwon.core.names import fold
from hardwon.formats.spreadsheets import words
from hardwon.formats.spreadsheets.amounts import Amounts
from hardwon.formats.spreadsheets.cells import letters
from hardwon.formats.spreadsheets.hints import AMOUNTS
from hardwon.formats.spreadsheets.moves import Log
from hardwon.formats.spreadsheets.totals import TotalRow


def advice(name: str) -> str:
    return f'If {name} is a character, set “Name” to "{name}={name}"'


def check_columns(log: Log, wrong_totals: set[int], amounts: Amounts, currency: str) -> None:
    """Among the characters' columns, one with figures like theirs. A total that adds up is a total."""
    layout = log.layout
    if layout.first("character") or not any(each.whose and each.whose in each.heading for each in layout.columns):
        return
    headings, largest = Counter(fold(column.heading) for column in layout.columns), _largest(log)
    for column in layout.having("ignore", "reason", "date", "player", "total"):
        name = words.owner(column.heading, currency)
        if column.is_told or column.says.rest or headings[fold(column.heading)] > 1 or not _may_be_a_name(name):
            continue
        labels_the_rows = column is layout.columns[0] and column.role != "ignore"  # "Day" or "Quest", over 1, 2, 3
        if labels_the_rows or (column.role == "total" and column.index not in wrong_totals):
            continue
        if layout.first("present"):
            is_alike = column.is_ticked
        else:
            is_alike = column.mostly(lambda cell: (points := amounts.peek(cell)) is not None and points <= largest)
        if is_alike:
            otherwise = f"If not, set column {letters(column.index)} to {column.role}"
            log.refuse(f"The heading of {column.name} could be a name. {advice(name)}. {otherwise}.")
        elif column.role == "ignore" and column.has_numbers:
            log.warn(f"The numbers in {column.name} were left out. {advice(name)}.")


def check_rows(log: Log, totals: list[TotalRow], wrong_totals: set[int], amounts: Amounts) -> None:
    """In the column of names, a total's word whose rows mostly don't sum up several others."""
    if not (names := log.layout.first("character")):
        return
    by_name: dict[str, list[TotalRow]] = defaultdict(list)
    doubted, before = set(wrong_totals), 0
    for total in totals:
        if not total.label.rest and _may_be_a_name(name := total.row.at(names.index)):
            by_name[name].append(total)
        if not total.moves_above or total.moves_above == before + 1:
            doubted.add(total.row.number)
        before = total.moves_above
    for name, own in by_name.items():
        row, _, above = own[0]
        figures = [amounts.peek(row.at(column.index)) or 0 for column in log.layout.having(*AMOUNTS)]
        is_grand_total = len(own) == 1 and above in (0, len(log.moves)) and max(figures) > _largest(log)
        if any(figures) and not is_grand_total and 2 * sum(each.row.number in doubted for each in own) > len(own):
            remark = f'could be a total or a name. {advice(name)}. If not, change it to "Total"'
            log.problems.append(log.about(row, names, remark))


def _may_be_a_name(text: str) -> bool:
    return bool(said := words.of(text)) and words.NEVER_NAMES.isdisjoint(said)


def _largest(log: Log) -> float:
    return float(max((move.amount for move in log.moves), default=0))
