"""Saying no over HTTP: problem+json under /api, and a page anywhere else."""

from collections.abc import Iterator, Mapping
from http import HTTPStatus

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect

from hardwon.core.refusal import Code, Reason, Refused
from hardwon.web import headers, pages

MEDIA_TYPE = "application/problem+json"

_CODES: dict[int, Code] = {401: "not-allowed", 403: "not-allowed", 404: "unknown", 429: "not-allowed"}


class ProblemDetails(BaseModel):
    """Why nothing was done, in the form of RFC 9457."""

    title: str
    status: int
    detail: str
    reasons: list[Reason]


def is_api(request: Request) -> bool:
    return f"{request.scope['path']}/".startswith("/api/")


def answer_errors(app: FastAPI) -> None:
    for kind in (Refused, HTTPException, RequestValidationError, ClientDisconnect, Exception):
        app.add_exception_handler(kind, answer)


def answer(request: Request, error: Exception) -> Response:
    status, reasons, own_headers = _explained(error)
    if is_api(request):
        detail = " ".join(reason.message for reason in reasons)
        problem = ProblemDetails(title=HTTPStatus(status).phrase, status=status, detail=detail, reasons=reasons)
        response = Response(problem.model_dump_json(), status, media_type=MEDIA_TYPE)
    else:
        response = pages.error_page(request, status, [reason.message for reason in reasons])
    # The answer to a crash is sent from outside all middleware, so it brings its own safe headers.
    response.headers.update({**headers.for_path(request.scope["path"]), **own_headers})
    return response


def _explained(error: Exception) -> tuple[int, list[Reason], Mapping[str, str]]:
    match error:
        case Refused():
            codes = {reason.code for reason in error.reasons}
            return 503 if "unavailable" in codes else 403 if "not-allowed" in codes else 422, error.reasons, {}
        case HTTPException(status_code=400):  # FastAPI's word for a body that it can't parse
            return 422, [Reason("invalid", error.detail)], {}
        case HTTPException():
            reason = Reason(_CODES.get(error.status_code, "invalid"), error.detail)
            return error.status_code, [reason], error.headers or {}
        case RequestValidationError():
            return 422, list(_mistakes(error)), {}
        case ClientDisconnect():
            return 400, [Reason("invalid", "The request was cut off.")], {}
    return 500, [Reason("unavailable", "Hardwon hit a fault of its own. The server's output has the details.")], {}


def _mistakes(error: RequestValidationError) -> Iterator[Reason]:
    for mistake in error.errors()[:20]:
        place = ".".join(map(str, mistake["loc"][1:] or mistake["loc"]))
        yield Reason("invalid", f"{place}: {mistake['msg']}.")
