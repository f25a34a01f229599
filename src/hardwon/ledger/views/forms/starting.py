"""The form that starts a session. Five friends get a tick each, and a community a title, a table and a search."""

from dataclasses import replace

from hardwon.core.session import table_key
from hardwon.core.state import AnyState
from hardwon.ledger.access import Access, Person
from hardwon.ledger.admin import people
from hardwon.ledger.views.forms.form import Form

_ORDER = ("title", "date", "table", "present")


def start_form(form: Form, state: AnyState, access: Access) -> Form:
    # A table that starts is named, and not chosen among the open ones.
    specs = [replace(spec, role="name") if spec.role == "table" else spec for spec in form.specs]
    specs.sort(key=lambda spec: _ORDER.index(spec.name) if spec.name in _ORDER else len(_ORDER))
    shares_the_night = state.has_tables or state.open or (form.pickers.are_many and _has_other_gms(access))
    start = {"present": [] if form.pickers.are_many else list(form.pickers.free)}
    return replace(
        form,
        specs=specs,
        group="present",
        start={**start, "table": _usual_table(state, access.person)} if shares_the_night else start,
        rare=("number",) if shares_the_night or form.pickers.are_many else form.rare,
    )


def _has_other_gms(access: Access) -> bool:
    """Then even a first session gets a table of its own, since the main table's would count for everyone."""
    invited = people.invitations(access) if access.person.gm else []
    return any(each.gm and not access.person.is_called(each.name) for each in invited)


def _usual_table(state: AnyState, person: Person) -> str:
    """The table that this GM ran last, or else one called after them. It is empty if that one is in use."""
    own = (each.table for each in reversed(state.ended) if person.is_called(each.gm) and each.key not in state.open)
    table = next(own, None) or f"{person.name or 'The GM'}'s table"
    return "" if table_key(table) in state.open else table
