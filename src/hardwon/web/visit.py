"""One person's request for a page of one campaign, and the frame that every such page has."""

import json
import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from functools import partial
from typing import Annotated, Any
from urllib.parse import quote, quote_plus

from fastapi import Depends, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from hardwon.ledger.access import Access
from hardwon.ledger.campaign import Campaign
from hardwon.ledger.views import declarations
from hardwon.ledger.views.screens.frame import Frame, frame_of
from hardwon.web import rendering
from hardwon.web.auth import MOST_FORM_FIELDS, SignedIn, visitor_of
from hardwon.web.services import services_of

CAMPAIGN = "/c/{campaign}"
_PLAIN = re.compile(r"[\w-]*", re.ASCII).fullmatch


def campaign_url(campaign: str, /, *path: object, **query: object) -> str:
    """An empty value is left out of the query."""
    given = "&".join(
        f"{name}={_escaped(value, quote_plus)}" for name, value in query.items() if value not in (None, "")
    )
    parts = [f"/c/{campaign}", *(_escaped(part, quote) for part in path)]
    return "/".join(parts) + (f"?{given}" if given else "")


def _escaped(value: object, escape: Callable[..., str]) -> str:
    """A page has dozens of addresses, and most of their parts are plain words."""
    part = str(value)
    return part if _PLAIN(part) else escape(part, safe="")


@dataclass(frozen=True)
class Visit:
    request: Request
    access: Access

    @property
    def campaign(self) -> Campaign:
        return Campaign(self.access)

    @property
    def overview(self) -> declarations.Overview:
        return declarations.overview(self.access)

    @property
    def has_other_campaigns(self) -> bool:
        visitor = visitor_of(self.request)
        return visitor.owner is not None or len(visitor.holders) > 1

    @property
    def here(self) -> str:
        query = self.request.url.query
        return quote(self.request.scope["path"]) + (f"?{query}" if query else "")

    def url(self, *path: object, **query: object) -> str:
        """An address in this campaign."""
        return campaign_url(self.access.campaign.id, *path, **query)

    def frame(self, table: str = "") -> Frame:
        """A page that fetches itself again says how much of the chat it has (static/live.js)."""
        had = self.request.headers.get("X-Chat-Had", "")
        return frame_of(self.access, table, int(had) if had.isdecimal() and len(had) < 10 else 0)

    def form_url(self, verb: str, fields: dict[str, Any] | None = None, **query: object) -> str:
        """An action's form, with some fields filled in. It leads back to this page."""
        came_from = self.here if self.request.method == "GET" else None
        return self.url("do", verb, **{"_fields": fields and json.dumps(fields), "_next": came_from, **query})

    def inside(self, url: str) -> str:
        """An address that came with the request, unless it leads out of this campaign."""
        return url if url.startswith(self.url()) and url.isprintable() else self.url()

    def go(self, url: str) -> Response:
        return RedirectResponse(self.inside(url), 303)

    def only_gm(self) -> None:
        self.access.only_gm("open this page")

    def snapshot(self) -> AbstractContextManager[object]:
        """Nothing is recorded inside it, so a live page and its chat show the same moment."""
        return self.access.snapshot()

    def render(
        self,
        template: str,
        status: int = 200,
        live: bool = False,
        shows: list[str] | None = None,
        frame: Frame | None = None,
        **context: Any,
    ) -> Response:
        """A page in the campaign's frame.

        A `live` one is drawn again whenever something is recorded, or only for entries about those that it `shows`.
        """
        with self.snapshot():
            overview, frame = self.overview, frame or self.frame()
            return rendering.render(
                self.request,
                template,
                status,
                visit=self,
                campaign=self.access.campaign,
                person=self.access.person,
                overview=overview,
                is_gm=overview.is_gm,
                currency=overview.currency,
                label=frame.label,
                frame=frame,
                has_stream=services_of(self.request).feeds is not None,
                live=live,
                shows=shows if live else [],
                here=self.here,
                url=self.url,
                form_url=self.form_url,
                review_url=partial(self.form_url, _step="review"),
                **context,
            )


async def _visit(request: Request, access: SignedIn) -> Visit:
    return Visit(request, access)


async def _posted(request: Request) -> FormData:
    if request.method == "GET":
        return FormData([*request.query_params.multi_items()])
    return await request.form(max_fields=MOST_FORM_FIELDS)


Visiting = Annotated[Visit, Depends(_visit)]
Posted = Annotated[FormData, Depends(_posted)]  # a POST's form, or a GET's query. List it after the sign-in


def text(posted: FormData, name: str) -> str:
    value = posted.get(name)
    return value.replace("\r\n", "\n").strip() if isinstance(value, str) else ""
