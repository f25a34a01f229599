"""The values of a game file that can be written in more than one way."""

import re
from functools import cache
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import AfterValidator, ConfigDict, Field, PlainSerializer, PlainValidator, TypeAdapter

from hardwon.core.fields import Count, Model, Name, Price, SignedPoints
from hardwon.core.names import slug
from hardwon.core.points import Points, exact

_DICE = re.compile(r"(\d{1,2})? ?d ?(\d{1,4})(?: ?([+-]) ?(\d{1,4}))?", re.IGNORECASE)


ASK = "ask"  # in place of a starting level that the rules don't give


class Section(Model):
    """A table of a game file."""

    model_config = ConfigDict(serialize_by_alias=True)


@cache
def _adapter(annotation: Any) -> TypeAdapter[Any]:
    return TypeAdapter(annotation)


class _Forms:
    """Picks a value's form by how it is written, so that a mistake is reported once and not for every form."""

    def __init__(self, **forms: Any) -> None:
        self.forms = forms

    def _of(self, value: object) -> TypeAdapter[Any]:
        written = "table" if isinstance(value, dict | Model) else "text" if isinstance(value, str) else "number"
        written = "row" if isinstance(value, list) else written
        return _adapter(self.forms.get(written) or next(iter(self.forms.values())))

    def read(self, given: object) -> Any:
        return self._of(given).validate_python(given)

    def write(self, value: object) -> Any:
        return self._of(value).dump_python(value, mode="json", exclude_defaults=True)

    def __get_pydantic_core_schema__(self, source: Any, handler: Any) -> Any:
        return handler(Annotated[Any, PlainValidator(self.read, source), PlainSerializer(self.write)])


def written_as(**forms: Any) -> _Forms:
    """The type of a value that is written as a `number`, `text`, `row` or `table`. The first form takes the rest."""
    return _Forms(**forms)


def _band(level: str) -> str:
    if not re.fullmatch(r"0|[1-9][0-9]{0,5}", level):
        raise ValueError("must be the first level of a band, as in { 1 = 25, 6 = 30 }")
    return level


class Growth(Section):
    """A number that grows with the level: the parts are added up."""

    base: SignedPoints = 0
    """The fixed part."""
    per_new_level: SignedPoints = 0
    """So much for each level of the one being reached."""
    per_present_level: SignedPoints = 0
    """So much for each level that the trait has now."""
    bands: dict[Annotated[str, AfterValidator(_band)], Price] | None = None
    """So much from each of these levels up: { 1 = 25, 6 = 30 } is 25 to reach 1 to 5, and 30 from then on."""
    first: Price | None = None
    """In place of the sum, for the step up from the lowest level."""


Steps = Annotated[list[Price], Field(min_length=1)]
Scale = Annotated[Price | Steps | Growth, written_as(number=Price, row=Steps, table=Growth)]


def _own_level(given: str) -> str:
    if slug(given) != "level":
        raise ValueError(f'must be "level", or a number without quotes, not "{given[:50]}"')
    return "level"


Target = Annotated[
    Literal["level"] | Price | Steps | Growth,
    written_as(number=Price, text=Annotated[str, AfterValidator(_own_level)], row=Steps, table=Growth),
]


def for_step(scale: Scale, to: int, lowest: int) -> Points:
    """A scale's number for the step that reaches `to`."""
    if isinstance(scale, list):
        return scale[max(0, min(to - lowest, len(scale)) - 1)]
    if not isinstance(scale, Growth):
        return scale
    if scale.first is not None and to == lowest + 1:
        return scale.first
    _, band = max(((int(low), part) for low, part in (scale.bands or {}).items() if int(low) <= to), default=(0, 0))
    return max(0, exact(scale.base + band + scale.per_new_level * to + scale.per_present_level * (to - 1)))


class Dice(NamedTuple):
    number: int
    sides: int
    bonus: int

    @property
    def lowest(self) -> int:
        return self.number + self.bonus

    @property
    def highest(self) -> int:
        return self.number * self.sides + self.bonus


@cache
def dice_of(text: str) -> Dice:
    written = _DICE.fullmatch(text)
    if not written or int(written[1] or 1) < 1 or int(written[2]) < 2:
        raise ValueError(f'must be dice such as "1d100", "2d6" or "1d4-1", not "{text}"')
    return Dice(int(written[1] or 1), int(written[2]), int(written[3] + written[4]) if written[3] else 0)


def _dice(text: str) -> str:
    dice_of(text)
    return text


DiceText = Annotated[Name, AfterValidator(_dice)]
Gain = Annotated[Count | DiceText, written_as(number=Count, text=DiceText)]
