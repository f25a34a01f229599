"""Posting one message to a webhook, and what Discord's answer means."""

import json
import math
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPException
from importlib.metadata import version
from typing import Any
from urllib.error import HTTPError
from urllib.request import HTTPRedirectHandler, Request, build_opener

from hardwon.discord.text import COLOURS

API = "https://discord.com/api/v10"
TIMEOUT_SECONDS = 10

_LONGEST_WAIT_SECONDS = 3600
_GONE = "Discord no longer knows this webhook. Make a new one in the channel's settings, and paste its address."
_REJECTED = "Discord rejects the posts. In a forum, add ?thread_id= and a post's id to the address."
_LASTING = {400: _REJECTED, 401: _GONE, 404: _GONE}
_MODERATED = (200000, 200001, 240000)  # Discord's codes for a message that a server's filters have blocked


@dataclass(frozen=True)
class Delivery:
    done: bool  # it is posted, or the server's filters will never let it be
    wait: float = 0  # the seconds that Discord wants before the next post
    fault: str | None = None  # for the GM. A rate limit is no fault
    lasting: bool = False  # Discord asks not to be tried again


class _NoRedirects(HTTPRedirectHandler):
    def redirect_request(self, *_: Any, **__: Any) -> None:
        return None


def post(route: str, markdown: str) -> Delivery:
    """The route holds the webhook's secret, so no fault quotes an error's own text."""
    body = {"embeds": [{"description": markdown, "color": COLOURS["plain"]}], "allowed_mentions": {"parse": []}}
    headers = {"Content-Type": "application/json", "User-Agent": f"DiscordBot (hardwon, {version('hardwon')})"}
    # Without `wait`, Discord answers before it knows whether the message was saved.
    request = Request(f"{API}{route}{'&' if '?' in route else '?'}wait=true", json.dumps(body).encode(), headers)
    try:
        with build_opener(_NoRedirects).open(request, timeout=TIMEOUT_SECONDS) as answer:
            used_up = answer.headers["X-RateLimit-Remaining"] == "0"
            return Delivery(True, _seconds(answer.headers, "X-RateLimit-Reset-After") if used_up else 0)
    except HTTPError as error:
        with error:
            if error.code == 429:
                return Delivery(False, _seconds(error.headers, "Retry-After"))
            if error.code == 400 and _error_code(error) in _MODERATED:
                return Delivery(True)
            fault = _LASTING.get(error.code, f"Discord answers with error {error.code}. Hardwon keeps trying.")
            return Delivery(False, fault=fault, lasting=error.code in _LASTING)
    except (OSError, HTTPException):
        return Delivery(False, fault="Discord can't be reached from this computer. Hardwon keeps trying.")


def _error_code(error: HTTPError) -> object:
    try:
        return json.load(error)["code"]
    except (OSError, HTTPException, ValueError, LookupError, TypeError):
        return None


def _seconds(headers: Message, name: str) -> float:
    try:
        seconds = float(headers.get(name, ""))
    except ValueError:
        seconds = math.nan
    return min(seconds, _LONGEST_WAIT_SECONDS) if seconds >= 0 else 5
