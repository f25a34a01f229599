"""The types that actions and rules are declared with. Each reads what people type, and says what is wrong."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import date
from typing import Annotated, Any, ClassVar, Literal, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    PlainSerializer,
    PlainValidator,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
)
from pydantic_core import ErrorDetails, PydanticCustomError

from hardwon.core import limits
from hardwon.core.described import Described
from hardwon.core.names import label_of, nearest_or_all, slug, tidy
from hardwon.core.points import Points, as_stored, read_points
from hardwon.core.refusal import Reason, Refused, refusal

RoleName = Literal[
    "character", "trait", "level", "entry", "text", "number", "dice", "traits", "document", "account", "table", "date"
]


@dataclass(frozen=True)
class FieldRole:
    """Tells the doors what a field stands for, so that each can offer the right picker."""

    name: RoleName


class Model(Described):
    """Checked input. A misspelt key is an error, and a field's docstring is its help text."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


def _name(given: str) -> str:
    if not (name := tidy(given)):
        raise ValueError("must not be empty")
    if len(name) > limits.NAME:
        raise ValueError(f"should have at most {limits.NAME} characters")
    if any(unicodedata.category(letter) == "Cc" for letter in name):
        raise ValueError("must not hold control characters")
    return name


def _text(given: str) -> str:
    if not (text := given.strip()):
        raise ValueError("must not be empty")
    return text


def _not_bool(given: object) -> object:
    if isinstance(given, bool):
        raise ValueError("must be a number")
    return given


def _above_zero(points: Points) -> Points:
    if points <= 0:
        raise ValueError("must be above 0")
    return points


def _not_negative(points: Points) -> Points:
    if points < 0:
        raise ValueError("must not be below 0")
    return points


def _character_id(given: str, info: ValidationInfo) -> str:
    assert info.context is not None
    try:
        return str(info.context.find(given).id)
    except Refused as refused:
        raise PydanticCustomError("unknown", "{message}", {"message": str(refused)}) from None


def _each_once(given: Any, validate: ValidatorFunctionWrapHandler) -> Any:
    if len(by_id := validate(given)) < len(given):
        raise ValueError("names one character twice, in two spellings")
    return by_id


def _day(given: object) -> str:
    try:
        return date.fromisoformat(str(given).strip()).isoformat()
    except ValueError:
        raise ValueError("must be a day such as 2026-03-04") from None


def _level(given: object) -> int | str:
    if isinstance(given, str) and re.fullmatch(r"\s*[+-]?\d{1,9}\s*", given):
        given = int(given)
    if isinstance(given, float):
        given = int(given) if given.is_integer() else str(given)
    if isinstance(given, str) and len(given) <= limits.NAME and given.isprintable():
        return _name(given)
    if isinstance(given, int) and not isinstance(given, bool) and abs(given) <= limits.AMOUNT:
        return given
    raise ValueError(f"must be the name of a level, or a whole number up to {limits.AMOUNT:,}")


# The limit counts the letters that are kept, which may be fewer or more than those that were typed.
Name = Annotated[str, Field(json_schema_extra={"maxLength": limits.NAME}), AfterValidator(_name)]
Text = Annotated[str, Field(max_length=limits.TEXT), AfterValidator(_text), FieldRole("text")]
Whole = Annotated[int, Field(ge=-limits.AMOUNT, le=limits.AMOUNT), BeforeValidator(_not_bool)]
Count = Annotated[int, Field(ge=0, le=limits.AMOUNT), BeforeValidator(_not_bool)]
Positive = Annotated[int, Field(ge=1, le=limits.AMOUNT), BeforeValidator(_not_bool)]
EntryNumber = Annotated[int, Field(ge=-(2**62), le=2**62), BeforeValidator(_not_bool), FieldRole("entry")]

SignedPoints = Annotated[
    Points,
    PlainValidator(read_points),
    PlainSerializer(as_stored),
    WithJsonSchema({"type": ["number", "string"], "examples": [3, 2.5, "10/3"]}),
    FieldRole("number"),
]
Amount = Annotated[SignedPoints, AfterValidator(_above_zero)]
Price = Annotated[SignedPoints, AfterValidator(_not_negative)]

# Typed as a name or an id, and validated into the id. An amendment can then use today's names in an old entry.
CharacterName = Annotated[Name, AfterValidator(_character_id), FieldRole("character")]
Characters = Annotated[
    list[CharacterName], Field(max_length=limits.CHARACTERS), AfterValidator(lambda ids: list(dict.fromkeys(ids)))
]
AccountName = Annotated[Name, FieldRole("account")]
TableName = Annotated[Name, FieldRole("table")]
Day = Annotated[str, PlainValidator(_day), WithJsonSchema({"type": "string", "format": "date"}), FieldRole("date")]
TraitName = Annotated[Name, FieldRole("trait")]
Level = Annotated[
    int | str, PlainValidator(_level), WithJsonSchema({"type": ["integer", "string"]}), FieldRole("level")
]
T = TypeVar("T")
ByCharacter = Annotated[dict[CharacterName, T], WrapValidator(_each_once)]
DiceTotals = Annotated[ByCharacter[dict[Name, Whole]], FieldRole("dice")]
Document = Annotated[dict[str, Any], FieldRole("document")]

# For a Literal of lower-case keywords: Annotated[Literal["very-hard", ...], Loosely].
Loosely = BeforeValidator(lambda given: slug(given) if isinstance(given, str) else given)

M = TypeVar("M", bound=BaseModel)


def read(model: type[M], given: object, context: object = None, like: object = None, no_such: str | None = None) -> M:
    """Validate `given`, or refuse it with a reason for each mistake.

    `like` is a good document, for suggesting keys, and `no_such` leads the message about a key that it lacks.
    """
    try:
        return model.model_validate(given, context=context)
    except ValidationError as error:
        keys, in_form = like or dict.fromkeys(model.model_fields), getattr(model, "is_form", False)
        raise Refused(
            *(_reason(each, keys, no_such, in_form) for each in error.errors(include_url=False)[:20])
        ) from None


def _reason(mistake: ErrorDetails, like: Any, no_such: str | None, in_form: bool) -> Reason:
    path = [part for part in mistake["loc"] if part != "[key]"]
    field = ".".join(str(part)[: limits.NAME] for part in path)
    place = _label(path) if in_form else field
    if mistake["type"] == "unknown":
        return Reason("unknown", mistake["msg"], field)
    if mistake["type"] == "missing":
        message = f"{place} is missing."
    elif mistake["type"] == "literal_error" and isinstance(typed := mistake["input"], str):
        choices = mistake["ctx"]["expected"].replace("'", "")
        message = f'{place} can\'t be "{typed[: limits.NAME]}". Choose {choices}.'
    elif mistake["type"] == "extra_forbidden":
        siblings = like
        for part in path[:-1]:
            siblings = siblings.get(part) if isinstance(siblings, Mapping) else None
        offer = nearest_or_all(str(path[-1]), list(siblings) if isinstance(siblings, Mapping) else [])
        message = f"{no_such} {field}.{offer}" if no_such else f"There is no {field} here.{offer}"
    else:
        complaint = re.sub(r"^(Value error, |Input |String |List )", "", mistake["msg"]).rstrip(".")
        message = f"{place} {complaint}.".strip()
    return Reason("invalid", message, field or None)


def _label(path: Sequence[int | str]) -> str:
    """A field as its form labels it. Keys that people typed, such as a character's name, follow in brackets."""
    names = [part[: limits.NAME] for part in path if isinstance(part, str)]
    fields = [at for at, name in enumerate(names) if re.fullmatch("[a-z_]+", name)]
    if not fields:
        return ", ".join(names)
    keys = names[fields[-1] + 1 :]
    return label_of(names[fields[-1]]) + (f" ({', '.join(keys)})" if keys else "")


def check_size(document: object) -> None:
    """Refuse a document that is too big or too deep, before anything walks it recursively."""
    size, level = 0, [document]
    for _ in range(limits.NESTING + 1):
        inner: list[object] = []
        for value in level:
            if isinstance(value, str):
                size += len(value)
                if not value.isascii() and re.search("[\ud800-\udfff]", value):
                    raise refusal("invalid", "The text holds a broken Unicode character.")
            elif isinstance(value, Mapping):
                inner += [*value, *value.values()]
            elif isinstance(value, list | tuple | set):
                inner += value
            if size + len(inner) > limits.REQUEST_BYTES:
                raise refusal("invalid", f"The request is over the limit of {limits.REQUEST_BYTES:,} bytes.")
        if not (level := inner):
            return
        size += len(inner)
    raise refusal("invalid", f"The request is nested more than {limits.NESTING} levels deep.")


class _Named(Model):
    is_form: ClassVar[bool] = True
    name: Name


def checked_name(name: object) -> str:
    check_size(name)
    return read(_Named, {"name": name}).name
