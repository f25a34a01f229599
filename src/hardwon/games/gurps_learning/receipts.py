"""How a receipt shows a course's terms and a GCS sheet's statement."""

from collections.abc import Iterator, Mapping
from typing import Any

from hardwon.core.display import DetailRow, DetailTable
from hardwon.core.names import label_of, listing
from hardwon.core.points import show_points
from hardwon.games.gurps_learning.student import GurpsState
from hardwon.games.gurps_learning.wording import counted, points_record_advice, signed

_SHEET_TOTALS = ("point_total", "unspent", "charged", "refunded", "gcs_total")


def tables(state: GurpsState, details: Mapping[str, Any]) -> Iterator[DetailTable]:
    if "calendar" in details:
        yield DetailTable("The course", [*_terms(details)])
    if "statement" in details:
        totals = [
            DetailRow(state.game.label(key), show_points(details[key])) for key in _SHEET_TOTALS if details.get(key)
        ]
        if entry := details.get("points_record"):
            totals.append(DetailRow("Points Record", signed(entry), points_record_advice(entry)))
        yield DetailTable("Totals", totals)
        rows = [_statement_row(line, state.rules.currency) for line in details["statement"]]
        yield DetailTable("Statement", rows, replaces_changes=bool(rows))


def _terms(details: Mapping[str, Any]) -> Iterator[DetailRow]:
    fee = f"${float(details['fee']):,.0f}" if details["fee"] else label_of(details["paid_in"] or "none")
    months = f"{float(details['months']):.1f} months of pay after living costs" if details["months"] else ""
    yield DetailRow("Fee", fee, months)
    banked = f", with {counted(details['banked'], 'hour')} banked already" if details["banked"] else ""
    yield DetailRow("Time", details["calendar"], counted(details["hours"], "hour") + banked)
    if details["teacher"]:
        yield DetailRow("Teacher", label_of(details["teacher"]))
    basis = f"{details['attribute']}, {details['difficulty'].replace('-', ' ')}"
    if assumed := details["assumed"]:
        basis += f". That is assumed: give the {listing(assumed)} if it is wrong"
    yield DetailRow("Toward level", str(details["toward"]), basis)


def _statement_row(line: Mapping[str, Any], currency: str) -> DetailRow:
    """A first import has a line for each kind, and a later one for each row that differs."""
    if "kind" in line:
        return DetailRow(f"{label_of(line['kind'])}s", counted(line["points"]), counted(line["rows"], "row"))
    before = "none" if line["before"] is None else show_points(line["before"])
    after = "none" if line["after"] is None else counted(line["after"])
    paid = ", ".join(
        f"{show_points(abs(line[pool]))} {pool} {currency}" for pool in ("restricted", "general") if line[pool]
    )
    result = line["result"][:1].upper() + line["result"][1:]
    return DetailRow(line["trait"], f"{before} → {after}", f"{result}: {paid}" if paid else result)
