"""The web table's pages. They parse and show, and hold no rule."""

from fastapi import APIRouter

router = APIRouter(include_in_schema=False)
