"""The web server, put together. All that it must remember is in the database, so any number can share one."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from hardwon.ledger.shelf import Shelf
from hardwon.web import api, pages, problems, signin
from hardwon.web.gate import Gate
from hardwon.web.guesses import Guesses
from hardwon.web.headers import SafeHeaders
from hardwon.web.settings import Settings


def create_app(settings: Settings) -> FastAPI:
    shelf = Shelf(settings.db)

    @asynccontextmanager
    async def running(_: FastAPI) -> AsyncIterator[None]:
        yield
        shelf.database.close()

    app = FastAPI(lifespan=running, docs_url=None, redoc_url=None)
    app.state.settings, app.state.shelf, app.state.guesses = settings, shelf, Guesses()
    app.include_router(api.routes())
    app.include_router(signin.router)
    app.include_router(pages.router, include_in_schema=False)
    app.mount("/static", StaticFiles(packages=[("hardwon.web", "static")]), name="static")
    problems.answer_errors(app)
    app.add_middleware(Gate)
    app.add_middleware(SafeHeaders)

    @app.get("/healthz")
    def health() -> dict[str, str]:
        return {"status": "ok"}

    return app
