"""Recording and previewing: any action, a character builder's file, and prices for training."""

import json
from typing import Annotated, Any

from fastapi import APIRouter, Depends, Form, Query, Request, UploadFile
from pydantic import Field

from hardwon.core import limits
from hardwon.core.fields import Model, Name, check_size, read
from hardwon.core.refusal import refusal
from hardwon.formats.files import within_limit
from hardwon.ledger import recording
from hardwon.ledger.campaign import Campaign
from hardwon.ledger.recording import Step
from hardwon.ledger.results import Quote, Receipt
from hardwon.ledger.transfer import sheet_files
from hardwon.web.api import CAMPAIGN
from hardwon.web.api.acting import AS_PLAYER, Acting
from hardwon.web.schemas import ANY_ACTION, BATCH, Schema, reference

router = APIRouter(prefix=CAMPAIGN, tags=["Recording"])

Preview = Annotated[bool, Query(description="Give the receipt that it would get, and record and roll nothing.")]


async def _body(request: Request) -> bytes:
    return within_limit(await request.body(), "The request", limits.REQUEST_BYTES)


# An action's model depends on the campaign, so FastAPI can't read the body for us.
Body = Annotated[bytes, Depends(_body)]


def _object(text: bytes | str, what: str = "The body") -> dict[str, Any]:
    try:
        document = json.loads(text)
    except RecursionError:
        raise refusal("invalid", f"{what} is nested more than {limits.NESTING} levels deep.") from None
    except ValueError as error:
        raise refusal("invalid", f"{what} is not JSON: {error}.") from None
    if not isinstance(document, dict):
        raise refusal("invalid", f"{what} must be a JSON object.")
    check_size(document)
    return document


class _Batch(Model):
    actions: Annotated[list[dict[str, Any]], Field(min_length=1)]
    key: Name | None = None


def _step(fields: dict[str, Any]) -> Step:
    if "do" not in fields:
        raise refusal("invalid", 'Name the action in "do", as in {"do": "start-session"}.')
    return fields["do"], {name: value for name, value in fields.items() if name != "do"}


def _takes(schema: Schema) -> dict[str, Any]:
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


@router.post("/actions", openapi_extra=_takes(reference(ANY_ACTION)))
def do(body: Body, access: Acting, preview: Preview = False) -> Receipt:
    """Record an action as one entry. `do` names the action, and the rest are its fields."""
    return (recording.preview if preview else recording.do)(access, *_step(_object(body)))


@router.post("/batch", openapi_extra=_takes(BATCH))
def do_all(body: Body, access: Acting, preview: Preview = False) -> list[Receipt]:
    """Record several actions in order, all or none: a session's rewards with its end, or a plan's `purchases`."""
    batch = read(_Batch, _object(body))
    steps = [_step(each) for each in batch.actions]
    return recording.preview_all(access, steps) if preview else recording.do_all(access, steps, batch.key)


@router.post("/sheet-file")
def sheet_file(
    access: Acting,
    file: UploadFile,
    character: Annotated[str | None, Form(description="Whose it is, if not the name in the file.")] = None,
    matches: Annotated[str | None, Form(description="A JSON object: the file's names, to the sheet's.")] = None,
    renamed: Annotated[bool, Form(description="It is the character's own under a new name, and no copy.")] = False,
    key: Annotated[str | None, Form(description="As for any action.")] = None,
    preview: Preview = False,
) -> Receipt:
    """Bring in a character builder's file, in a game that has one."""
    fields = {"character": character, "matches": matches and _object(matches, "matches"), "key": key}
    return sheet_files.import_sheet(access, file.file.read(), {**fields, "renamed": renamed or None}, preview)


@router.get("/quote")
def quote(request: Request, access: Acting, character: str, trait: str) -> list[Quote]:
    """Every way to train a trait, with its price or why it is closed. Other parameters fix the training's fields."""
    given = {
        name: value for name, value in request.query_params.items() if name not in ("character", "trait", AS_PLAYER)
    }
    return Campaign(access).quote(character, trait, **given)
