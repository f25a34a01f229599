"""The templates, and the words and figures that they all use."""

import json
import secrets
from collections.abc import Iterable
from typing import Any

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from jinja2 import Environment, PackageLoader, StrictUndefined

from hardwon.core.points import show_points
from hardwon.core.refusal import Refused
from hardwon.formats import toml
from hardwon.ledger.results import Change, FeedItem, Receipt
from hardwon.ledger.views.changes import in_words
from hardwon.web.auth import csrf_token, settings_of

_ERROR_TITLES = {401: "You need an invitation", 403: "That isn't yours to do", 404: "There is no such page"}
_SHORT_FORMS = {"xp", "cp", "tn", "gm", "npc"}


def words(keyword: object) -> str:
    """A verb, a field's name or a choice, as a label: "career_xp" is "Career XP"."""
    if (text := str(keyword)) != text.lower():
        return text
    if text == "gm_less":
        return "No GM"
    parts = [
        part.upper() if part in _SHORT_FORMS else part for part in text.replace("_", " ").replace("-", " ").split()
    ]
    text = " ".join(parts)
    return text[:1].upper() + text[1:]


def plural(kind: str) -> str:
    if kind.endswith("y") and kind[-2:-1] not in "aeiou":
        return f"{kind[:-1]}ies"
    return kind if kind.endswith("s") else f"{kind}s"


def _signed(amount: float) -> str:
    return ("+" if amount > 0 else "−") + show_points(abs(amount))


def _by_character(changes: Iterable[Change]) -> list[list[Change]]:
    groups: dict[str | None, list[Change]] = {}
    for change in changes:
        if change.what not in ("earned", "spent", "in_session"):  # they only echo the balance or the heading
            groups.setdefault(change.character, []).append(change)
    return list(groups.values())


def _news(told: FeedItem | Receipt) -> list[str]:
    """The notices that say more than the entry's own text."""
    return [notice for notice in told.notices if notice not in told.text]


def _is_retold(line: FeedItem) -> bool:
    """Whether the chat can do without an entry's text, since its notices tell it better."""
    news = _news(line)
    return bool(news) and (line.action == "end-session" or news[0].startswith(line.text))


templates = Environment(
    loader=PackageLoader("hardwon.web"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.globals["new_key"] = lambda: secrets.token_hex(12)
templates.filters.update(
    words=words,
    plural=plural,
    points=show_points,
    signed=_signed,
    figure=in_words,
    toml=toml.write,
    news=_news,
    is_retold=_is_retold,
    by_character=_by_character,
    json=lambda fields: json.dumps(fields, ensure_ascii=False, default=str),
)


def render(request: Request, template: str, status: int = 200, **context: Any) -> Response:
    shared = {"csrf": csrf_token(request), "settings": settings_of(request)}
    return HTMLResponse(templates.get_template(template).render({**shared, **context}), status)


def messages(refused: Refused, rights_too: bool = False) -> list[str]:
    """A refusal's messages, to show beside a form. Lacking the right is no mistake in a form, so it is raised again."""
    if not rights_too and any(reason.code == "not-allowed" for reason in refused.reasons):
        raise refused
    return [reason.message for reason in refused.reasons]


def error_page(request: Request, status: int, messages: list[str]) -> Response:
    return render(request, "error.html", status, title=_ERROR_TITLES.get(status, "That didn't work"), messages=messages)
