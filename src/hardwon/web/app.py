"""The web server, put together. All that it must remember is in the database, so any number can share one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request
from fastapi.middleware.cors import CORSMiddleware
from fastapi.staticfiles import StaticFiles

from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web import api, foundry, openapi, pages, problems, signin
from hardwon.web.auth import ledger_of
from hardwon.web.feed_watcher import FeedWatcher
from hardwon.web.gate import Gate
from hardwon.web.headers import SafeHeaders
from hardwon.web.rate_limit import SignInLimit
from hardwon.web.settings import Settings


def create_app(settings: Settings) -> FastAPI:
    app = FastAPI(
        lifespan=_running,
        openapi_url=None,  # FastAPI's own docs page loads its scripts from elsewhere
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # a traced URL may hold a token
    )
    app.state.settings, app.state.ledger = settings, OpenLedger(settings.db)
    app.state.sign_in_limit, app.state.feed_watcher = SignInLimit(), FeedWatcher(app.state.ledger)

    app.include_router(api.routes())
    app.add_api_route("/healthz", health, tags=["The server"])
    app.include_router(openapi.router)
    app.include_router(signin.router)
    app.include_router(foundry.router)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("hardwon.web", "static")]), name="static")
    problems.answer_errors(app)

    # A request meets these from the last to the first.
    app.add_middleware(Gate)
    if settings.origins:
        # Without credentials: another site's script gets in by a bearer token, never by a cookie.
        app.add_middleware(
            CORSMiddleware,
            allow_origins=settings.origins,
            allow_methods=("GET", "POST"),
            allow_headers=("Authorization", "Last-Event-ID"),
            allow_private_network=True,
        )
    app.add_middleware(SafeHeaders)
    return app


def health(request: Request) -> dict[str, str]:
    """Whether the server is up and can reach its database. It needs no token."""
    with ledger_of(request).database.reading():
        return {"status": "ok"}


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    watching = asyncio.create_task(app.state.feed_watcher.watch())
    try:
        yield
    finally:
        watching.cancel()
        app.state.ledger.database.close()
