"""Users' files: reading within the limit, decoding, and writing without leaving half a file."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from hardwon.core import limits
from hardwon.core.refusal import refusal

FilePath = str | os.PathLike[str]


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


def decode(data: bytes, name: str) -> str:
    """The text of a file as an editor or a spreadsheet saves it."""
    from charset_normalizer import from_bytes

    # With one letter to judge by, the first encoding that fits wins. Given more, a table of numbers looks like
    # chaos, and good UTF-8 can lose to Windows-1252.
    match = from_bytes(data, steps=1, chunk_size=1, threshold=100, cp_isolation=["utf_8", "utf_16", "cp1252"]).best()
    if match is None:
        raise refusal("invalid", f"{name} is not text. Save it as UTF-8.")
    return str(match)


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
