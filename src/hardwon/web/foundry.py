"""The Foundry VTT module, as Foundry installs it: a manifest that names a zip. Both are the same for everyone."""

import json
from importlib.metadata import version
from io import BytesIO
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from fastapi import APIRouter, Request, Response

PREFIX = "/foundry"

_IN_WHEEL = Path(__file__).with_name("foundry_module")
_FOLDER = _IN_WHEEL if _IN_WHEEL.is_dir() else Path(__file__).parents[3] / "foundry"

router = APIRouter(prefix=PREFIX, include_in_schema=False)


@router.get("/module.json")
def manifest(request: Request) -> dict[str, Any]:
    return {
        **json.loads((_FOLDER / "module.json").read_bytes()),
        "version": version("hardwon"),
        "manifest": address(request, "module.json"),
        "download": address(request, "hardwon.zip"),
    }


@router.get("/hardwon.zip")
def archive(request: Request) -> Response:
    zipped = BytesIO()
    with ZipFile(zipped, "w", ZIP_DEFLATED, strict_timestamps=False) as files:
        files.writestr("module.json", json.dumps(manifest(request), indent=2))
        for path in (_FOLDER / "hardwon.css", *sorted(_FOLDER.glob("scripts/**/*.js"))):
            files.write(path, path.relative_to(_FOLDER).as_posix())
    return Response(zipped.getvalue(), media_type="application/zip")


def address(request: Request, file: str) -> str:
    """By the way that the request came, which is known to work. A TLS proxy may hide that way."""
    settings = request.app.state.settings
    origin = settings.url if settings.behind_tls else str(request.base_url).rstrip("/")
    return f"{origin}{PREFIX}/{file}"
