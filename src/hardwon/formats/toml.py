"""House rules and games as TOML."""

import tomllib
from collections.abc import Mapping
from typing import Any

from hardwon.core import limits
from hardwon.core.fields import check_size
from hardwon.core.refusal import refusal
from hardwon.formats.files import FilePath, decode, read_bytes


def parse(text: str, name: str) -> dict[str, Any]:
    check_size(text)
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise refusal("invalid", f"{name} is not valid TOML: {error}.") from None
    except RecursionError:
        raise refusal("invalid", f"{name} is nested more than {limits.NESTING} levels deep.") from None
    check_size(document)
    return document


def read(path: FilePath) -> dict[str, Any]:
    return parse(decode(read_bytes(path, limits.REQUEST_BYTES), str(path)), str(path))


def write(document: Mapping[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(document)
