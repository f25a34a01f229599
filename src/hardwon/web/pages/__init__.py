"""The web table's pages. They parse and show, and hold no rule. Each module with a `router` is served."""

import pkgutil
from importlib import import_module

from fastapi import APIRouter

from hardwon.web.rendering import error_page

__all__ = ["error_page", "router"]

router = APIRouter(include_in_schema=False)
for _module in pkgutil.iter_modules(__path__):
    if _routes := getattr(import_module(f"{__name__}.{_module.name}"), "router", None):
        router.include_router(_routes)
