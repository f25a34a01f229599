"""What every request passes before it is routed: who is asking, and how much they may send."""

from urllib.parse import unquote

import anyio
from fastapi import HTTPException, Request
from starlette.concurrency import run_in_threadpool
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from hardwon.core import limits
from hardwon.core.refusal import Refused
from hardwon.ledger.access import Person
from hardwon.ledger.admin import people
from hardwon.web import problems, quotas, signin
from hardwon.web.auth import Visitor, ledger_of, settings_of, stranger
from hardwon.web.rate_limit import address_of

_PUBLIC = ("/static/", "/healthz", "/openapi.json", "/docs", "/foundry/", signin.JOIN)  # none of these reads a body
_OPEN_TO_VISITORS = ("/", "/new", "/demo", "/import")  # on an open host
_DRAIN_SECONDS = 1


class Gate:
    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http" or scope["path"].startswith(_PUBLIC):
            return await self._app(scope, receive, send)
        request = Request(scope)
        try:
            request.state.visitor = visitor = await _identify(request)
            if problems.is_api(request):
                scope["path"] = _with_names_whole(scope["raw_path"])
                if not visitor.holders:  # here, so that it holds for routes that don't exist too
                    raise stranger()
        except (Refused, HTTPException) as error:
            response = await run_in_threadpool(problems.answer, request, error)
            return await response(scope, receive, send)
        limit = _most_bytes(request, visitor)
        if settings_of(request).open and not visitor.owner:
            length = int(request.headers.get("Content-Length", limit))
            request.state.metered = quotas.Metered(address_of(request), min(length, limit), _is_upload(request))
        return await self._app(scope, _limited(request, receive, limit), send)


async def _identify(request: Request) -> Visitor:
    if not settings_of(request).sign_in:
        return Visitor((people.Holder("", Person(), None),))
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    by_cookie = scheme.lower() != "bearer"  # a proxy's own Basic password is none of our business
    presented = sorted(signin.our_cookies(request.cookies).values()) if by_cookie else [token.strip()]
    if not presented:
        return Visitor()
    holders = await run_in_threadpool(people.holders, ledger_of(request), presented)
    if not (holders or (by_cookie and _welcomes_strangers(request))):
        message = "Your sign-in has been revoked or has expired, or the token is wrong. Ask the GM for a new one."
        await request.app.state.sign_in_limit.refuse(request, " ".join(presented), message, 401)
    return Visitor(tuple(holders), by_cookie)


def _welcomes_strangers(request: Request) -> bool:
    """Whether a browser whose cookies have all lapsed is let through, since here it can get new ones."""
    path: str = request.scope["path"]
    return path.startswith(signin.TABLE) or (settings_of(request).open and path in _OPEN_TO_VISITORS)


def _with_names_whole(raw_path: bytes) -> str:
    """The path with each name's own slashes still escaped, so that "A/B" stays one segment until it is routed."""
    segments = (unquote(segment) for segment in raw_path.split(b"/"))
    return "/".join(segment.replace("%", "%25").replace("/", "%2F") for segment in segments)


def _most_bytes(request: Request, visitor: Visitor) -> int:
    may_upload = visitor.holders or (settings_of(request).open and request.scope["path"] in _OPEN_TO_VISITORS)
    if not (may_upload and _is_upload(request)):
        return limits.REQUEST_BYTES
    is_whole_campaign = visitor.owner and request.scope["path"] == "/import"
    return limits.UNPACKED_BYTES if is_whole_campaign else limits.FILE_BYTES


def _is_upload(request: Request) -> bool:
    return request.headers.get("Content-Type", "").lower().startswith("multipart/form-data")


def _limited(request: Request, receive: Receive, limit: int) -> Receive:
    """Count the body as it comes, since a chunked request declares no length."""
    declared = int(request.headers.get("Content-Length", 0))
    room = limit + (limits.TEXT if _is_upload(request) else 0)  # for the form around a file
    received = 0

    async def counted() -> Message:
        nonlocal received
        message: Message = {"more_body": True}
        if declared <= room:
            message = await receive()
            received += len(message.get("body", b""))
            if received <= room:
                return message
        # A client that is still sending would see a broken connection and not the reason.
        with anyio.move_on_after(_DRAIN_SECONDS):
            while message.get("more_body"):
                message = await receive()
        raise HTTPException(422, f"The request is over the limit of {limit // 1_000_000} MB.")

    return counted
