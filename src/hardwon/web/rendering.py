"""The templates, and the words and figures that they all use."""

import json
import secrets
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from hardwon.core.field_specs import FieldSpec
from hardwon.core.points import show_points, signed
from hardwon.core.refusal import Refused, besides_price
from hardwon.formats import toml
from hardwon.ledger.views.changes import in_words
from hardwon.ledger.views.forms import EVERYONE, mapping
from hardwon.ledger.views.labels import plural as plural
from hardwon.ledger.views.labels import words as words
from hardwon.web.auth import csrf_token, settings_of

_ERROR_TITLES = {401: "You need an invitation", 403: "That isn't yours to do", 404: "There is no such page"}


def _items_of(value: object) -> list[Any]:
    """A field's list, or an empty one where a damaged link gave something else."""
    return list(value) if isinstance(value, list | tuple) else []


def _is_under(path: str, group: str) -> bool:
    return f"{path}.".startswith(f"{group}.")


def _is_unset(spec: FieldSpec, values: Mapping[str, Any]) -> bool:
    value = values.get(spec.name)
    if spec.shape == "group" and isinstance(value, Mapping):
        return all(_is_unset(part, value) for part in spec.parts)
    return not spec.required and (not value or str(value) == str(spec.default))


templates = Environment(
    loader=PackageLoader("hardwon.web"),
    autoescape=True,
    auto_reload=False,  # or each page would ask the disk about every template that it imports
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals.update(new_key=lambda: secrets.token_hex(12), EVERYONE=EVERYONE)
templates.filters.update(
    words=words,
    plural=plural,
    points=show_points,
    signed=signed,
    besides_price=besides_price,
    figure=in_words,
    toml=toml.write,
    mapping=mapping,
    items_of=_items_of,
    json=lambda fields: json.dumps(fields, ensure_ascii=False, default=str),
)
templates.tests.update(is_under=_is_under, is_unset=_is_unset)


def fill(template: Template, /, **context: Any) -> str:
    """`ui` is made once here, since an import with context makes all its macros anew in each template."""
    return template.render(context, ui=templates.get_template("parts/ui.html").make_module(context))


def render(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    shared = {"csrf": csrf_token(request), "settings": settings_of(request)}
    return HTMLResponse(fill(templates.get_template(template), **shared | context), status)


def messages(refused: Refused, rights_too: bool = False) -> list[str]:
    """A refusal's messages, to show beside a form. Lacking the right is no mistake in a form, so it is raised again."""
    if not rights_too and any(reason.code == "not-allowed" for reason in refused.reasons):
        raise refused
    return [reason.message for reason in refused.reasons]


def error_page(request: Request, status: int, messages: list[str]) -> Response:
    # The title says it better than HTTP's own phrase, such as "Not Found".
    messages = [message for message in messages if message != HTTPStatus(status).phrase]
    return render(request, "error.html", status, title=_ERROR_TITLES.get(status, "That didn't work"), messages=messages)
