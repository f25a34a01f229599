"""Files that people send. The server keeps none: one that is previewed comes again with its confirmation."""

import hashlib
from dataclasses import dataclass

from starlette.datastructures import FormData, UploadFile

from hardwon.web.visit import text


@dataclass(frozen=True)
class Upload:
    name: str
    data: bytes
    digest: str
    was_shown: bool  # the form that sent it held the preview of these very bytes
    is_confirmed: bool


def chosen(posted: FormData) -> UploadFile | None:
    file = posted.get("file")
    return file if isinstance(file, UploadFile) and file.filename else None


def received(posted: FormData) -> Upload | None:
    if not (file := chosen(posted)):
        return None
    data = file.file.read()
    digest = hashlib.sha256(data).hexdigest()[:16]
    was_shown = text(posted, "_shown") == digest
    return Upload(file.filename or "", data, digest, was_shown, was_shown and not text(posted, "_step"))
