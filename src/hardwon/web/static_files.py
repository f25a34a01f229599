"""The pages' scripts, styles and icon."""

import mimetypes

from fastapi.staticfiles import StaticFiles

# Python takes media types from the Windows registry, where another program may have made .js text/plain.
# Browsers refuse a script or a stylesheet of the wrong type.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def static_files() -> StaticFiles:
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    return StaticFiles(packages=[("hardwon.web", "static")])
