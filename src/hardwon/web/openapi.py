"""The OpenAPI document, and the page that shows it."""

from collections.abc import Iterator
from importlib.metadata import version
from typing import Any

from fastapi import APIRouter, FastAPI, Request
from fastapi.openapi.utils import get_openapi
from fastapi.responses import HTMLResponse, JSONResponse
from jinja2 import Environment, PackageLoader
from markupsafe import Markup, escape
from pydantic.json_schema import models_json_schema

from hardwon.ledger.results import FeedItem
from hardwon.web import problems
from hardwon.web.schemas import Schema, action_components, reference

router = APIRouter(include_in_schema=False)

_ABOUT = (
    "Send `Authorization: Bearer TOKEN` with a token from `hardwon token NAME`. Answers are in that person's view,"
    " and may gain fields. A refusal records nothing, and is a `Problem` that lists every reason."
)
_REFUSALS = {
    "401": "There is no valid token.",
    "403": "This person may not do it, or the token is for another campaign.",
    "404": "There is no such route.",
    "422": "Refused, for the `reasons` given.",
    "503": "The database can't be used just now.",
}


@router.get("/openapi.json")
def openapi(request: Request) -> JSONResponse:
    return JSONResponse(document(request.app))


@router.get("/docs")
def docs(request: Request) -> HTMLResponse:
    templates = Environment(loader=PackageLoader("hardwon.web"), autoescape=True, trim_blocks=True, lstrip_blocks=True)
    templates.filters.update(type_of=_type_of, prose=_prose)
    return HTMLResponse(templates.get_template("api_reference.html").render(api=document(request.app)))


def document(app: FastAPI) -> dict[str, Any]:
    """Made at the first call, since it loads every game."""
    if app.openapi_schema is None:
        app.openapi_schema = _document(app)
    return app.openapi_schema


def _document(app: FastAPI) -> dict[str, Any]:
    api = get_openapi(title="Hardwon", version=version("hardwon"), description=_ABOUT, routes=app.routes)
    content = {problems.MEDIA_TYPE: {"schema": reference("Problem")}}
    refusals = {status: {"description": meaning, "content": content} for status, meaning in _REFUSALS.items()}
    for path, operations in api["paths"].items():
        for operation in operations.values():
            if path.startswith("/api/"):
                operation["responses"].update(refusals)
                operation["security"] = [{"token": []}]
            else:
                operation["responses"]["503"] = {"description": _REFUSALS["503"]}
            for parameter in operation.get("parameters", ()):
                parameter["schema"] = _never_null(parameter["schema"])
    unrouted = [(model, "serialization") for model in (problems.ProblemDetails, FeedItem)]
    _, extra = models_json_schema(unrouted, ref_template=reference("{model}")["$ref"])  # type: ignore[arg-type]
    extra["$defs"]["Problem"] = {**extra["$defs"].pop("ProblemDetails"), "title": "Problem"}  # its published name
    routed = {name: schema for name, schema in api["components"]["schemas"].items() if "ValidationError" not in name}
    api["components"] = {
        "schemas": {**routed, **extra["$defs"], **action_components()},
        "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
    }
    return api


def _never_null(schema: Schema) -> Schema:
    """A parameter can be left out, but a URL has no way to say null."""
    forms = [form for form in schema.get("anyOf", ()) if form != {"type": "null"}]
    return forms[0] if len(forms) == 1 else schema


def _type_of(schema: Schema | bool) -> Markup:
    return Markup(" or ").join(dict.fromkeys(_forms(schema if isinstance(schema, dict) else {})))


def _forms(schema: Schema) -> Iterator[str]:
    if "$ref" in schema:
        yield Markup('<a href="#{0}">{0}</a>').format(schema["$ref"].rpartition("/")[2])
    elif "anyOf" in schema:
        yield from map(_type_of, schema["anyOf"])
    elif "enum" in schema or "const" in schema:
        yield from (Markup("<code>{}</code>").format(each) for each in schema.get("enum") or [schema["const"]])
    elif "items" in schema:
        yield Markup("list of ({})").format(_type_of(schema["items"]))
    elif "properties" in schema:
        parts = (Markup("{}: {}").format(name, _type_of(part)) for name, part in schema["properties"].items())
        yield Markup("{{{}}}").format(Markup(", ").join(parts))
    elif schema.get("additionalProperties"):
        yield Markup("map of ({})").format(_type_of(schema["additionalProperties"]))
    else:
        kinds = schema.get("type", "anything")
        yield from [kinds] if isinstance(kinds, str) else kinds


def _prose(text: str) -> Markup:
    """A docstring, with what it has in backticks as code."""
    parts = text.split("`")
    return Markup().join(
        Markup("<code>{}</code>").format(part) if at % 2 else escape(part) for at, part in enumerate(parts)
    )
