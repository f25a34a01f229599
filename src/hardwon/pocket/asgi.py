"""Calling the app as a server would, with the whole request in hand and no threads."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from typing import Any, TypedDict
from urllib.parse import unquote

import anyio.to_thread
from starlette.types import ASGIApp, Message, Scope

from hardwon.pocket.interruption import Interruption

_logger = logging.getLogger(__name__)


class HttpResponse(TypedDict, total=False):
    status: int
    headers: list[tuple[str, str]]
    body: bytes
    need: str  # of a request that was interrupted


def do_without_threads() -> None:
    async def run_here(function: Callable[..., Any], *arguments: object, **_: object) -> Any:
        return function(*arguments)

    anyio.to_thread.run_sync = run_here  # type: ignore[assignment]


def scope(method: str, address: str, headers: Iterable[tuple[str, str]]) -> Scope:
    path, _, query = address.partition("?")
    return {
        "type": "http",
        "asgi": {"version": "3.0", "spec_version": "2.4"},
        "http_version": "1.1",
        "scheme": "https",
        "method": method,
        "path": unquote(path),
        "raw_path": path.encode(),
        "query_string": query.encode(),
        "headers": [(name.encode("latin-1"), value.encode("latin-1")) for name, value in headers],
    }


async def call(app: ASGIApp, scope: Scope, body: bytes) -> HttpResponse:
    answer, unread = HttpResponse(status=500, headers=[], body=b""), [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        return unread.pop() if unread else await asyncio.Future()  # nobody disconnects

    async def send(message: Message) -> None:
        if message["type"] == "http.response.start":
            answer["status"] = message["status"]
            answer["headers"] = [
                (name.decode("latin-1"), value.decode("latin-1")) for name, value in message["headers"]
            ]
        else:
            answer["body"] += message.get("body", b"")

    try:
        await app(scope, receive, send)
    except Interruption as interruption:
        answer["need"] = interruption.need
    except Exception:  # the app has sent its error page, and raises the fault for a server's log
        _logger.exception("A request failed.")
    return answer
