"""The pages, put together as an app. All that it must remember is in the database, so any number can share one."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi.middleware.gzip import GZipMiddleware

from hardwon.ledger.open_ledger import OpenLedger
from hardwon.web import pages, problems, quotas
from hardwon.web.gate import Gate
from hardwon.web.headers import SafeHeaders
from hardwon.web.rate_limit import SignInLimit
from hardwon.web.services import Services
from hardwon.web.settings import Settings
from hardwon.web.static_files import static_files


def create_app(settings: Settings, ledger: OpenLedger, services: Services) -> FastAPI:
    """The pages alone. `server.server_app` adds the API, signing in, and the pages and services of a real server."""
    app = FastAPI(
        lifespan=_running,
        openapi_url=None,  # FastAPI's own docs page loads its scripts from elsewhere
        generate_unique_id_function=lambda route: route.name,
        telemetry={"tracing": False, "metrics": False, "logs": False},  # a traced URL may hold a token
    )
    app.state.settings, app.state.ledger, app.state.services = settings, ledger, services
    app.state.sign_in_limit = SignInLimit()
    app.state.usage = quotas.Usage()

    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", static_files(), name="static")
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
    app.add_middleware(GZipMiddleware, minimum_size=1000, compresslevel=3)
    app.add_middleware(SafeHeaders)
    return app


@asynccontextmanager
async def _running(app: FastAPI) -> AsyncIterator[None]:
    jobs = [asyncio.create_task(job()) for job in app.state.services.jobs]
    try:
        yield
    finally:
        for job in jobs:
            job.cancel()
        await asyncio.gather(*jobs, return_exceptions=True)
        app.state.ledger.close()
