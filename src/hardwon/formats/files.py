"""Users' files: reading within the limit, decoding, and writing without leaving half a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hardwon.core import limits
from hardwon.core.refusal import refusal

FilePath = str | os.PathLike[str]


@contextmanager
def opened(path: FilePath) -> Iterator[BinaryIO]:
    try:
        with Path(path).open("rb") as file:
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


def decode(data: bytes, name: str) -> str:
    """The text of a file as an editor or a spreadsheet saves it."""
    from charset_normalizer import from_bytes

    # Chaos is no sign of the wrong encoding here: a table of numbers is mostly punctuation.
    match = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=100, language_threshold=1).best()
    if match is None:
        raise refusal("invalid", f"{name} is not text. Save it as UTF-8.")
    return str(match)


@contextmanager
def replacing(path: FilePath) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` only once it is whole."""
    partial = Path(f"{os.fspath(path)}.{os.getpid()}.partial")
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
