"""The export file: JSON Lines, with a header and then one line for each entry.

The first release skips a field that it doesn't know, and so would misread a newer entry. It refuses a file of
version 2, so version 1 is only for a log that the first release could have written itself.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, BinaryIO

import msgspec

from hardwon.core import limits
from hardwon.core.refusal import Refused, refusal
from hardwon.store.rows import EntryRow

FORMAT = "hardwon-campaign"
VERSION = 2

_Number = Annotated[int, msgspec.Meta(ge=1, lt=2**31)]
_Word = Annotated[str, msgspec.Meta(min_length=1, max_length=limits.NAME, pattern="^[^\x00]*$")]
_AnyNumber = Annotated[int, msgspec.Meta(gt=-(2**31), lt=2**31)]


class Rescue(msgspec.Struct):
    """What the header of a damaged campaign adds."""

    game: _Word
    damaged: list[_AnyNumber]  # the entries that are missing, or not as they were written
    faults: list[str]


@dataclass(frozen=True)
class Export:
    id: str
    name: str
    log: list[EntryRow]
    version: int = VERSION
    rescue: Rescue | None = None
    wrong_checksums: dict[int, int] = field(default_factory=dict)  # by entry, so that damage stays known


class _Label(msgspec.Struct, omit_defaults=True):
    format: str
    version: int


class _Header(_Label):
    id: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")]
    name: str
    entries: Annotated[int, msgspec.Meta(ge=0)]  # so that a file cut off between two lines is noticed
    rescue: Rescue | None = None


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


class _RescuedLine(msgspec.Struct, omit_defaults=True, forbid_unknown_fields=True):
    """A row as it was found. Its fact is text, since it may no longer be JSON."""

    number: _AnyNumber
    type: str
    version: _AnyNumber
    fact: str
    at: str
    author: str | None = None
    before: _AnyNumber | None = None
    key: str | None = None
    fingerprint: str | None = None
    wrong_checksum: Annotated[int, msgspec.Meta(ge=-(2**63), le=2**63 - 1)] | None = None


def write(file: BinaryIO, export: Export) -> None:
    header = _Header(FORMAT, export.version, export.id, export.name, len(export.log), export.rescue)
    file.write(msgspec.json.encode(header) + b"\n")
    for row in export.log:
        line = (
            _RescuedLine(**row._asdict(), wrong_checksum=export.wrong_checksums.get(row.number))
            if export.rescue
            else _Line(**{**row._asdict(), "fact": msgspec.Raw(row.fact)})
        )
        file.write(msgspec.json.encode(line) + b"\n")


def read(file: BinaryIO, name: str) -> Export:
    lines = _lines(file)
    header = _header(next(iter(lines), (1, b""))[1], name)
    export = Export(header.id, header.name, [], header.version, header.rescue)
    for place, text in lines:
        try:
            row = _rescued_row(text, export) if header.rescue else _row(text)
        except (ValueError, RecursionError) as error:
            raise _broken(name, f"line {place} is cut off or damaged ({error})") from None
        expected = export.log[-1].number + 1 if export.log else 1
        if row.number < expected or (row.number > expected and not header.rescue):
            raise _broken(name, f"line {place} holds entry {row.number} where entry {expected} belongs")
        export.log.append(row)
    if len(export.log) != header.entries:
        held = f"it holds {len(export.log)} of its {header.entries} entries"
        raise _broken(name, f"{held}, so it was cut off or edited")
    return export


def _row(text: bytes) -> EntryRow:
    line = msgspec.json.decode(text, type=_Line)
    return EntryRow(**{**msgspec.structs.asdict(line), "fact": bytes(line.fact).decode()})


def _rescued_row(text: bytes, export: Export) -> EntryRow:
    fields = msgspec.structs.asdict(msgspec.json.decode(text, type=_RescuedLine))
    if (checksum := fields.pop("wrong_checksum")) is not None:
        export.wrong_checksums[fields["number"]] = checksum
    return EntryRow(**fields)


def _lines(file: BinaryIO) -> Iterable[tuple[int, bytes]]:
    lines = enumerate(iter(lambda: file.readline(limits.FILE_BYTES), b""), start=1)
    return ((place, line.removeprefix(b"\xef\xbb\xbf")) for place, line in lines if line.strip())


def _header(line: bytes, name: str) -> _Header:
    try:
        label = msgspec.json.decode(line, type=_Label)
        if label.format == FORMAT and label.version > VERSION:
            raise refusal("invalid", f"{name} was exported by a newer release. Please upgrade Hardwon.")
        if label.format == FORMAT:
            return msgspec.json.decode(line, type=_Header)
    except (ValueError, RecursionError):
        pass
    raise refusal("invalid", f"{name} is not a campaign that Hardwon exported.")


def _broken(name: str, cause: str) -> Refused:
    return refusal("invalid", f"{name} can't be imported: {cause}. Export the campaign again.")
