"""The export file: JSON Lines, with a header and then one line for each entry."""

from collections.abc import Iterable
from typing import Annotated, BinaryIO

import msgspec

from hardwon.core import limits
from hardwon.core.refusal import Refused, refusal
from hardwon.store.rows import EntryRow

FORMAT = "hardwon-campaign"
VERSION = 1

_Number = Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
_Word = Annotated[str, msgspec.Meta(min_length=1, max_length=limits.NAME, pattern="^[^\x00]*$")]


class _Label(msgspec.Struct):
    format: str
    version: int


class Header(_Label):
    id: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")]
    name: str
    entries: _Number  # so that a file cut off between two lines is noticed


class _Line(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    number: _Number
    type: _Word
    version: _Number
    fact: msgspec.Raw
    at: _Word
    author: _Word | None = None
    before: _Number | None = None
    key: _Word | None = None
    fingerprint: _Word | None = None


def write(file: BinaryIO, campaign_id: str, name: str, rows: list[EntryRow]) -> None:
    file.write(msgspec.json.encode(Header(FORMAT, VERSION, campaign_id, name, len(rows))) + b"\n")
    for row in rows:
        file.write(msgspec.json.encode(_Line(**{**row._asdict(), "fact": msgspec.Raw(row.fact)})) + b"\n")


def read(file: BinaryIO, name: str) -> tuple[Header, list[EntryRow]]:
    lines = _lines(file)
    header = _header(next(iter(lines), (1, b""))[1], name)
    rows = []
    for place, text in lines:
        try:
            line = msgspec.json.decode(text, type=_Line)
            rows.append(EntryRow(**{**msgspec.structs.asdict(line), "fact": bytes(line.fact).decode()}))
        except (ValueError, RecursionError) as error:
            raise _broken(name, f"line {place} is cut off or damaged ({error})") from None
        if line.number != len(rows):
            raise _broken(name, f"line {place} holds entry {line.number} where entry {len(rows)} belongs")
    if len(rows) != header.entries:
        raise _broken(name, f"it holds {len(rows)} of its {header.entries} entries, so it was cut off or edited")
    return header, rows


def _lines(file: BinaryIO) -> Iterable[tuple[int, bytes]]:
    lines = enumerate(iter(lambda: file.readline(limits.FILE_BYTES), b""), start=1)
    return ((place, line.removeprefix(b"\xef\xbb\xbf")) for place, line in lines if line.strip())


def _header(line: bytes, name: str) -> Header:
    try:
        label = msgspec.json.decode(line, type=_Label)
        if label.format == FORMAT and label.version > VERSION:
            raise refusal("invalid", f"{name} was exported by a newer release. Please upgrade Hardwon.")
        if label.format == FORMAT:
            return msgspec.json.decode(line, type=Header)
    except (ValueError, RecursionError):
        pass
    raise refusal("invalid", f"{name} is not a campaign that Hardwon exported.")


def _broken(name: str, cause: str) -> Refused:
    return refusal("invalid", f"{name} can't be imported: {cause}. Export the campaign again.")
