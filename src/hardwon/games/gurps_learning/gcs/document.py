"""The parts of a .gcs file that matter here, in data versions 2 to 5. GCS leaves out whatever is zero or empty."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from hardwon.core import limits
from hardwon.core.names import tidy
from hardwon.core.refusal import Refused, refusal
from hardwon.games.gurps_learning.gcs.rows import LONGEST_NAME

OLDEST, NEWEST = 2, 5
CONVERT = "Open and save it in GCS 4.37, then in today's GCS."
RESAVE = "Open it in GCS, save it, and bring it again."

Fields = dict[str, Any]  # a row, as the action `import-sheet` takes it
Number = Annotated[float, Meta(ge=-limits.AMOUNT, le=limits.AMOUNT)]


class Calc(Struct):
    """What GCS worked out when it saved the file."""

    points: Number | None = None
    value: float | None = None
    level: float | None = None


class Criterion(Struct):
    qualifier: str = ""


class Default(Struct):
    """What a technique or a weapon is rolled against: a skill, or the attribute whose id is the `type`."""

    type: str = ""
    name: str | Criterion = ""
    specialization: str | Criterion = ""
    modifier: float = 0


class Weapon(Struct):
    usage: str = ""
    defaults: list[Default] = []


class Bonus(Struct):
    """Something that a trait does to the sheet. Only its bonus to the size modifier matters here."""

    type: str = ""
    attribute: str = ""
    amount: Number = 0
    per_level: bool = False


class Node(Struct):
    """A trait, modifier, skill, spell or piece of equipment, or a container of them."""

    id: str = ""
    type: str = ""  # up to version 4. After it, the id's first letter
    name: str = ""
    description: str = ""  # the name of a piece of equipment
    specialization: str = ""
    optional_specialization: str = ""
    tech_level: str | None = None
    replacements: dict[str, str] = {}
    disabled: bool = False
    container_type: str = ""
    children: list["Node"] | None = None
    points: Number = 0
    levels: Number = 0
    base_points: Number = 0
    points_per_level: Number = 0
    use_level_from_trait: bool = False
    modifiers: list["Node"] = []
    features: list[Bonus] = []
    limit: Number | None = None  # how far above its base a technique can go
    difficulty: str = ""
    default: Default = field(default_factory=Default)
    base_skill: str = ""
    college: list[str] | str = []
    weapons: list[Weapon] = []
    calc: Calc = field(default_factory=Calc)

    def is_a(self, ending: str, letters: str) -> bool:
        """Whether its `type` has this ending or, where it has no type, its id begins with one of the letters."""
        return self.type.endswith(ending) if self.type else self.id.startswith(tuple(letters))

    @property
    def is_container(self) -> bool:
        return self.children is not None or self.is_a("_container", letters="TSP")

    def filled(self, text: str | Criterion) -> str:
        """The text with its @placeholders@ replaced."""
        parts = (text if isinstance(text, str) else text.qualifier)[: limits.TEXT].split("@")
        for at in range(1, len(parts) - 1, 2):
            key = parts[at]
            parts[at] = self.replacements[key][: limits.NAME] if key in self.replacements else f"@{key}@"
        if len(parts) % 2 == 0:
            parts[-1] = f"@{parts[-1]}"
        return "".join(parts)


class AttributeRow(Struct):
    attr_id: str
    adj: Number = 0
    calc: Calc = field(default_factory=Calc)


class Definition(Struct):
    id: str
    type: str = ""
    name: str = ""
    full_name: str = ""
    cost_per_point: Number | None = None
    cost_adj_percent_per_sm: Number = 0


class Settings(Struct):
    attributes: list[Definition] = []
    damage_progression: str = ""


class Profile(Struct):
    name: str = ""
    size_modifier: Number = field(default=0, name="SM")


class Header(Struct):
    version: int
    type: Literal["character"] = "character"


class Document(Struct):
    attributes: list[AttributeRow]
    total_points: Number = 0
    profile: Profile = field(default_factory=Profile)
    settings: Settings = field(default_factory=Settings)
    traits: list[Node] = []
    advantages: list[Node] = []  # the traits of version 2
    skills: list[Node] = []
    spells: list[Node] = []
    equipment: list[Node] = []

    @property
    def all_traits(self) -> list[Node]:
        return [*self.traits, *self.advantages]


def clean(text: str) -> str:
    """Text as a name. GCS takes any, and some quirks run to a paragraph."""
    name = tidy(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text[: limits.TEXT]))
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def opened(data: bytes) -> Document:
    """The sheet in a file, or a refusal that says what else the file is."""
    found = _parsed(data)
    try:
        version = msgspec.convert(found, Header, strict=False).version
    except (msgspec.ValidationError, UnicodeError):
        raise _no_sheet() from None
    if version > NEWEST:
        raise refusal("invalid", f"This sheet has GCS data version {version}, which is too new. Upgrade Hardwon.")
    if version < OLDEST:
        raise refusal("invalid", f"This sheet has GCS data version {version}, which is too old. {CONVERT}")
    if "attributes" not in found:
        raise _no_sheet()
    try:
        return msgspec.convert(found, Document, strict=False)
    except RecursionError:
        raise _too_deep() from None
    except (msgspec.ValidationError, UnicodeError) as error:
        raise refusal("invalid", f"This sheet is damaged ({error}). {RESAVE}") from None


def _parsed(data: bytes) -> Any:
    try:
        return json.loads(data, object_pairs_hook=lambda pairs: {key: it for key, it in pairs if it is not None})
    except RecursionError:
        raise _too_deep() from None
    except json.JSONDecodeError as error:
        text = error.doc.strip()
        if text.startswith("<") and "<character" in text[:1000]:
            advice = f"Open and save it in GCS 4.22 first. {CONVERT}"
            raise refusal(
                "invalid", f"This is an XML sheet from GCS 4.19 or before, which is too old. {advice}"
            ) from None
        if text and not text.startswith("{"):
            raise _no_sheet() from None
        if error.pos >= len(text) or error.msg.startswith("Unterminated") or not text.endswith("}"):
            raise refusal("invalid", "This file is cut short. Save the sheet in GCS, and copy it again.") from None
        advice = "Undo any edit made by hand, or save the sheet again in GCS."
        raise refusal("invalid", f"This file is damaged at line {error.lineno}. {advice}") from None
    except ValueError:
        raise refusal("invalid", f"This file is not the UTF-8 JSON that GCS writes. {RESAVE}") from None


def _no_sheet() -> Refused:
    advice = "Bring the .gcs file that GCS saves for the character, not a template, a library or an export."
    return refusal("invalid", f"This file is not a GCS character sheet. {advice}")


def _too_deep() -> Refused:
    return refusal("invalid", f"This file is nested more than {limits.NESTING} levels deep. Use fewer containers.")


def walk(nodes: list[Node], closed: str | None = None, depth: int = 1) -> Iterator[Node]:
    """Every node that is switched on. A container of the type `closed` is not opened."""
    if nodes and depth > limits.NESTING:
        raise _too_deep()
    for node in nodes:
        if not node.disabled:
            yield node
            if node.children and node.container_type != closed:
                yield from walk(node.children, closed, depth + 1)
