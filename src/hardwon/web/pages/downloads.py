"""The campaign, its log and its rules, as files."""

import io
from urllib.parse import quote

from fastapi import APIRouter, HTTPException, Response

from hardwon.formats import toml
from hardwon.ledger.transfer import campaign_files, log_table
from hardwon.web.visit import CAMPAIGN, Visit, Visiting

router = APIRouter(prefix=CAMPAIGN)


@router.get("/export.jsonl")
def export(visit: Visiting) -> Response:
    file = io.BytesIO()
    rescue = campaign_files.write_export(visit.access, file)
    return _download(visit, file.getvalue(), " (damaged).jsonl" if rescue else ".jsonl")


@router.get("/export.{suffix}")
def log_as_spreadsheet(visit: Visiting, suffix: str) -> Response:
    if f".{suffix}" not in log_table.SUFFIXES:
        raise HTTPException(404, "A campaign is exported as .jsonl, and its log as .csv, .tsv or .xlsx.")
    file = io.BytesIO()
    log_table.write_log(visit.access, file, f".{suffix}")
    return _download(visit, file.getvalue(), f".{suffix}")


@router.get("/rules.toml")
def rules_file(visit: Visiting) -> Response:
    return _download(visit, toml.write(visit.campaign.rules()).encode(), ".toml")


def _download(visit: Visit, data: bytes, suffix: str) -> Response:
    disposition = f"attachment; filename*=UTF-8''{quote(visit.campaign.name + suffix, safe='')}"
    return Response(data, media_type="application/octet-stream", headers={"Content-Disposition": disposition})
