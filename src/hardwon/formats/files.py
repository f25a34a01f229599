"""Users' files: reading within the limit, decoding, and writing without leaving half a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hardwon.core import limits
from hardwon.core.refusal import refusal

FilePath = str | os.PathLike[str]

# A few accents are too little to tell code pages apart by, and Inès would often become Inčs.
_SURE_OF_ENCODING = 0.07


def _file(path: FilePath) -> Path:
    if "\x00" in os.fspath(path):
        raise refusal("invalid", "A file's name can't hold a NUL character.")
    if os.path.isdir(path):  # noqa: PTH112, since Path.is_dir raises for a name that is too long
        raise refusal("invalid", f"{path} is a folder. Name a file.")
    return Path(path)


@contextmanager
def opened(path: FilePath) -> Iterator[BinaryIO]:
    try:
        with _file(path).open("rb") as file:
            yield file
    except OSError as error:
        raise refusal("invalid", f"{path} can't be read: {error.strerror}.") from error


def within_limit(data: bytes, name: str, limit: int = limits.FILE_BYTES) -> bytes:
    if len(data) > limit:
        raise refusal("invalid", f"{name} is over the limit of {limit // 1_000_000} MB.")
    return data


def read_bytes(path: FilePath, limit: int = limits.FILE_BYTES) -> bytes:
    with opened(path) as file:
        return within_limit(file.read(limit + 1), str(path), limit)


def encoding_of(data: bytes) -> str:
    from chardet import EncodingEra, detect

    found = detect(data, max_bytes=len(data) + 1, encoding_era=EncodingEra.MODERN_WEB, prefer_superset=True)
    return (found["encoding"] or "utf-8").lower() if found["confidence"] >= _SURE_OF_ENCODING else "windows-1252"


def decode(data: bytes, name: str, encoding: str | None = None) -> str:
    """The text of a file as an editor or a spreadsheet saves it."""
    encoding = encoding or encoding_of(data)
    try:
        return data.decode(encoding).removeprefix("\N{BYTE ORDER MARK}")
    except LookupError:
        raise refusal("invalid", f'"{encoding}" is not an encoding. Name one such as utf-8 or windows-1250.') from None
    except UnicodeError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise refusal("invalid", f"Line {line} of {name} is not text in {encoding}. Save it as UTF-8.") from None


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    partial = Path(f"{_file(path)}.{os.getpid()}.partial")
    try:
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    except OSError as error:
        raise refusal("unavailable", f"{path} can't be written: {error.strerror}.") from error
    finally:
        if partial.exists():
            partial.unlink()
