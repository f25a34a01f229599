"""The HTTP API. Any module of this package that has a `router` is served under /api/v1."""

import pkgutil
from importlib import import_module

from fastapi import APIRouter

CAMPAIGN = "/campaigns/{campaign}"


def routes() -> APIRouter:
    api = APIRouter(prefix="/api/v1")
    for found in pkgutil.iter_modules(__path__):
        if router := getattr(import_module(f"{__name__}.{found.name}"), "router", None):
            api.include_router(router)
    return api
