"""House rules and games as TOML."""

import re
import tomllib
from collections.abc import Mapping
from typing import Any

from hardwon.core import limits
from hardwon.core.fields import check_size
from hardwon.core.refusal import refusal
from hardwon.formats.files import FilePath, decode, read_bytes

# What people who are new to TOML get wrong: how tomllib complains, what the line then holds, and the mend.
_SLIPS = [
    ("", r"^\{\\rtf", "This is rich text. Save it as plain text."),
    ("", r"^```", "Remove the lines that start with ```."),
    ("", r"(^|[=\[{,.]\s*)[“”„‘’]|[“”]\s*($|[=\]},])", 'Use straight quotes ("), not curly ones.'),
    ("twice|overwrite|Duplicate|mutate|redefine", "", "This key or [heading] is there already. Keep just one."),
    ("", r"=\s*([Yy]es|[Nn]o|True|False|YES|NO|TRUE|FALSE)\s*($|[,}#])", "Write true or false, in small letters."),
    ("", r"\d,\d{3}\b|=\s*\d+,\d+$", "Write numbers like 14000 or 2.5, with no comma inside."),
    ("", r"\{[^}]*$", "Close the { on the same line."),
    ("", r"^[\w\"' -]+:", "Write = between a key and its value."),
    (
        "Expected '[=\\]]|key part",
        "",
        'Write key = value, and put quotes around a name with spaces or accents: "Spot Hidden".',
    ),
    ("Unclosed array", "", "Put a comma between the items of a list, and a ] after the last."),
    ("Illegal character|Unterminated", "", "Close the quotes."),
    ("Invalid value|Expected newline", "", 'Put quotes around text, dice and fractions: "1d6".'),
]


def parse(text: str, name: str) -> dict[str, Any]:
    check_size(text)
    # Text copied from a web page brings no-break spaces along.
    text = re.sub(r"\r\n?", "\n", text).replace("\N{NO-BREAK SPACE}", " ")
    try:
        document = tomllib.loads(text)
    except ValueError as error:
        raise refusal("invalid", f"{name} is not valid TOML: {_explained(str(error), text)}") from None
    except RecursionError:
        raise refusal("invalid", f"{name} is nested more than {limits.NESTING} levels deep.") from None
    check_size(document)
    return document


def _explained(complaint: str, text: str) -> str:
    place = re.search(r"\(at line (\d+)", complaint)
    line = (text.split("\n")[int(place[1]) - 1] if place else text.rstrip().rpartition("\n")[2]).strip()[:120]
    mends = (mend for said, seen, mend in _SLIPS if re.search(said, complaint) and re.search(seen, line))
    return f"{complaint[:300]}. The line is `{line}`. {next(mends, '')}".rstrip()


def read(path: FilePath) -> dict[str, Any]:
    return parse(decode(read_bytes(path, limits.REQUEST_BYTES), str(path)), str(path))


def write(document: Mapping[str, Any]) -> str:
    import tomli_w

    return tomli_w.dumps(document)
