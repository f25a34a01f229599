"""Finding every mistake of a game file at once, each with its key and how to mend it."""

import copy
import difflib
import json
import re
from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any, Self, get_args, get_origin

from pydantic import BaseModel, ModelWrapValidatorHandler, ValidationError, model_validator
from pydantic_core import ErrorDetails

from hardwon.core.names import listing, slug
from hardwon.core.refusal import Reason, Refused, refusal
from hardwon.games.custom.consistency import ConsistencyCheck
from hardwon.games.custom.definition import FORMAT, GameFile
from hardwon.games.custom.kind_checks import Key, Mistake

MOST = 50
# While one of these is wrong, whatever refers to it would be blamed as well.
_DEFINING = {"kinds", "traits", "levels", "lowest", "outcomes", "rolled", "level", "title", "become"}
_STAND_INS = {("format",): FORMAT, ("name",): "A game"}
_WHOLE, _YES_NO = "must be a whole number, such as 5", "must be true or false, without quotes"
_TABLE = "must be a table: a [heading] of its own, or { key = value }"
_MENDS = {
    **dict.fromkeys(["int_type", "int_parsing", "int_from_float"], _WHOLE),
    **dict.fromkeys(["bool_type", "bool_parsing"], _YES_NO),
    **dict.fromkeys(["dict_type", "model_type"], _TABLE),
    "string_type": 'must be text in quotes, such as "this"',
    "list_type": "must be a list in square brackets, with commas between its items",
}


class CheckedFile(GameFile):
    """A game file without a mistake. House rules pass through here too."""

    @model_validator(mode="wrap")
    @classmethod
    def _has_no_mistake(cls, document: Any, handler: ModelWrapValidatorHandler[Self]) -> Self:
        document = _respelt(document, GameFile)
        version = document.get("format")
        if isinstance(version, int) and version > FORMAT:
            raise refusal("invalid", f"format = {version} is newer than this release reads. Please upgrade Hardwon.")
        try:
            rules = handler(document)
        except ValidationError:
            mistakes = list(islice(_all_mistakes(copy.deepcopy(document)), MOST))
        else:
            if not (mistakes := list(islice(ConsistencyCheck(rules).mistakes(), MOST))):
                return rules
        raise Refused(*(Reason("invalid", f"{dotted(key)} {text}") for key, text in mistakes))


def _respelt(value: Any, annotation: Any) -> Any:
    """A document with the format's own keys in their proper spelling, whatever their letter case, hyphens or spaces."""
    if isinstance(value, list):
        return [_respelt(item, annotation) for item in value]
    if not isinstance(value, dict) or not (table := _table_in(annotation)):
        return value
    if get_origin(table):
        return {name: _respelt(each, get_args(table)[1]) for name, each in value.items()}
    fields = {field.alias or name: field.annotation for name, field in table.model_fields.items()}
    respelt: dict[str, Any] = {}
    for key, each in value.items():
        proper = slug(str(key)).replace("-", "_")
        key = proper if proper in fields and proper not in value and proper not in respelt else key
        respelt[key] = _respelt(each, fields.get(key))
    return respelt


def dotted(key: Key) -> str:
    """A key as TOML spells it, with the items of a list counted from 1."""
    spelt = ""
    for part in key:
        if isinstance(part, int):
            spelt += f"[{part + 1}]"
        else:
            spelt += "." + (part if re.fullmatch(r"[\w-]+", part, re.ASCII) else json.dumps(part, ensure_ascii=False))
    return spelt.removeprefix(".")[:500]


def _all_mistakes(document: dict[str, Any]) -> Iterator[Mistake]:
    """Set each malformed value aside until the rest can be read, then check how that hangs together."""
    set_aside: list[Key] = []
    while True:
        try:
            rules = GameFile.model_validate(document)
            break
        except ValidationError as invalid:
            errors = invalid.errors(include_url=False)
        for error in errors:
            if not (error["type"] == "missing" and _touches(error["loc"], set_aside)):
                yield _explained(error)
        before = copy.deepcopy(document)
        set_aside += [key for error in errors if (key := _work_around(document, error))]
        if document == before:
            return
    if not any(key[-1] in _DEFINING or key[:-1] == ("kinds",) for key in set_aside):
        yield from (mistake for mistake in ConsistencyCheck(rules).mistakes() if not _touches(mistake[0], set_aside))


def _touches(key: Key, others: list[Key]) -> bool:
    return any(other[: len(key)] == key for other in others)


def _key(error: ErrorDetails) -> Key:
    return tuple(part for part in error["loc"] if part != "[key]")


def _explained(error: ErrorDetails) -> Mistake:
    key = _key(error)
    if error["type"] == "missing":
        return key, f"is missing. Add it: {_keys_of(key[:-1]).get(str(key[-1]))}"
    if key == ("format",):
        return key, f"must be {FORMAT}, without quotes."
    if error["type"] != "extra_forbidden":
        complaint = re.sub(r"^(Value error, |Input |String |List |Dictionary )", "", error["msg"])
        complaint = complaint.replace(" after validation", "").replace("'", '"').replace("should", "must")
        return key, f"{_MENDS.get(error['type'], complaint)}."
    if len(key) > 1 and key[-1] in _keys_of(()) and not isinstance(error["input"], Mapping):
        return key, "is not a key here. Move it above the first [heading]."
    if meant := _meant(key):
        return key, f"is not a key here. Did you mean {meant}?"
    return key, f"is not a key here. Remove it, or use {listing(_keys_of(key[:-1]), 'or')}."


def _meant(key: Key) -> str | None:
    return next(iter(difflib.get_close_matches(str(key[-1]).lower(), _keys_of(key[:-1]), 1, 0.7)), None)


def _work_around(document: dict[str, Any], error: ErrorDetails) -> Key | None:
    """Respell a key, or take out the value that holds the mistake and say which that was."""
    key = _key(error)
    if key in _STAND_INS:
        document[str(key[0])] = _STAND_INS[key]
        return None
    table, holder, depth = document, document, 0
    for at, part in enumerate(key):
        if not isinstance(table, dict) or part not in table:
            break
        holder, table, depth = table, table[part], at + 1
    if not depth:
        return None
    value = holder.pop(key[depth - 1])  # type: ignore[arg-type]
    if depth == len(key) and error["type"] == "extra_forbidden" and (meant := _meant(key)):
        holder.setdefault(meant, value)
        return None
    return key[:depth]


def _keys_of(table: Key) -> dict[str, str | None]:
    """The keys that a table of the file takes, each with its help."""
    annotation: Any = GameFile
    for part in table:
        if isinstance(part, str):
            found = _table_in(annotation)
            annotation = get_args(found)[1] if get_origin(found) else found.model_fields[part].annotation
    return dict(_table_in(annotation).field_help())


def _table_in(annotation: Any) -> Any:
    if get_origin(annotation) is dict or (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return annotation
    return next(filter(None, map(_table_in, get_args(annotation))), None)
