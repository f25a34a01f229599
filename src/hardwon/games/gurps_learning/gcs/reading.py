"""From a .gcs file to the fields of an import. GCS's own costs and levels are trusted."""

from collections.abc import Iterator
from fractions import Fraction
from math import ceil

from hardwon.core import limits
from hardwon.core.names import fold, tidy
from hardwon.core.points import read_points
from hardwon.core.refusal import refusal
from hardwon.games.gurps_learning.basic_set import without_tech_level
from hardwon.games.gurps_learning.gcs.document import (
    RESAVE,
    AttributeRow,
    Default,
    Definition,
    Document,
    Fields,
    Node,
    clean,
    opened,
    walk,
)
from hardwon.games.gurps_learning.gcs.rows import MOST_ROWS, PATH_OF
from hardwon.games.gurps_learning.gcs.weapons import Weapons
from hardwon.games.gurps_learning.skills import TECHNIQUE, WILDCARD

ALTERNATIVES = "alternative_abilities"
DIFFICULTIES = {"e": "easy", "a": "average", "h": "hard", "vh": "very-hard", "w": "very-hard"}
MOST_DISCOUNT = 80  # percent


def read(data: bytes) -> Fields:
    sheet = opened(data)
    traits = sheet.all_traits
    skills, spells = ([node for node in walk(nodes) if not node.is_container] for nodes in (sheet.skills, sheet.spells))
    if len(sheet.attributes) + len(skills) + len(spells) + len([*walk(traits)]) > MOST_ROWS:
        raise refusal("invalid", f"This sheet has more than {MOST_ROWS:,} rows, which is over the limit.")
    rolled = _RolledRows(sheet, skills)
    rows = [*rolled.attributes.values(), *rolled.skills, *map(rolled.spell, spells)]
    weapons = Weapons(rolled.find)
    for node in (*walk(sheet.equipment), *spells):
        weapons.add(node)
    for node in walk(traits):
        weapons.add(node, by_usage=True)
    for node in skills:
        weapons.add(node, by_owner=False, by_usage=True)
    rows += _features(traits)
    return {
        "name": clean(sheet.profile.name) or None,
        "total_points": sheet.total_points,
        "rows": [{key: value for key, value in row.items() if value not in (None, "", [])} for row in rows],
        "untrained_weapons": weapons.untrained,
    }


def _name(node: Node, with_optional: bool = True) -> str:
    """As GCS prints it."""
    name = clean(node.filled(node.name)) or "Unnamed"
    tech_level = "" if node.tech_level is None else f"/TL{node.tech_level}"
    specializations = node.specialization, node.optional_specialization if with_optional else ""
    narrow = ", ".join(filter(None, (tidy(node.filled(each)) for each in specializations)))
    return clean(f"{name}{tech_level} ({narrow})" if narrow else f"{name}{tech_level}")


def _row(node: Node, kind: str, points: float) -> Fields:
    return {"kind": kind, "name": _name(node), "id": clean(node.id), "points": points}


def _stored(figure: float | None, name: str) -> float:
    if figure is None:
        raise refusal("invalid", f"This sheet lacks the figures that GCS stores for {name}. {RESAVE}")
    return figure


def _features(traits: list[Node]) -> Iterator[Fields]:
    """Alternative abilities are one row, since only their container knows the discount."""
    for node in walk(traits, closed=ALTERNATIVES):
        if node.container_type == ALTERNATIVES or not node.is_container:
            yield _row(node, "advantage", _stored(node.calc.points, _name(node))) | _level_price(node)


def _level_price(node: Node) -> Fields:
    """An advantage's price for a level, unless modifiers have changed it."""
    each, base = node.points_per_level, node.base_points
    is_plain = each > 0 and base >= 0 and each % 1 == base % 1 == 0 and node.calc.points == base + each * node.levels
    return {"per_level": int(each), "base_points": int(base) or None} if is_plain else {}


def _size_modifier(sheet: Document) -> int:
    """The profile's, and what traits and their modifiers add."""
    added = 0.0
    for trait in walk(sheet.all_traits):
        for source in (*([] if trait.is_container else [trait]), *walk(trait.modifiers)):
            levels = max(0, trait.levels if source.use_level_from_trait else source.levels)
            for feature in source.features:
                if fold(feature.type) == "attribute_bonus" and fold(feature.attribute) == "sm":
                    added += feature.amount * (levels if feature.per_level else 1)
    return int(sheet.profile.size_modifier) + int(added)


def _attributes(sheet: Document) -> Iterator[tuple[str, Fields]]:
    defined, size = {definition.id: definition for definition in sheet.settings.attributes}, _size_modifier(sheet)
    for row in sheet.attributes:
        key = row.attr_id
        definition = defined.get(key) or Definition(key)
        is_a_figure = definition.type.endswith(("_separator", "_ref")) or (defined and key not in defined)
        if is_a_figure and not row.calc.points:
            continue
        spelt = key.upper() if len(key) <= 2 else key.replace("_", " ").title()
        name = clean(definition.name) or clean(spelt) or "Unnamed"
        fields = {"kind": "attribute", "name": name, "id": clean(key), "points": _stored(row.calc.points, name)}
        aliases = [*filter(None, [clean(definition.full_name)])]
        cost = _cost(sheet, row, definition, size)
        yield fold(key), {**fields, "level": row.calc.value, "cost": cost, "aliases": aliases}


def _cost(sheet: Document, row: AttributeRow, definition: Definition, size: int) -> int | None:
    """What GCS would charge for one more level."""
    if definition.cost_per_point is None:
        return 0 if sheet.settings.attributes else None
    discount = max(0, size) * read_points(definition.cost_adj_percent_per_sm)
    if row.attr_id == "hp" and sheet.settings.damage_progression == "knowing_your_own_strength":
        discount = 0
    each = read_points(definition.cost_per_point) * Fraction(100 - min(discount, MOST_DISCOUNT), 100)
    bought, paid = read_points(row.adj), read_points(row.calc.points or 0)
    if bought > 0 and 0 < paid < bought * each:  # a trait makes it cheaper
        each = Fraction(paid, bought)
    return ceil((bought + 1) * each) - ceil(bought * each)


class _RolledRows:
    """The rows that dice are rolled against, and what refers to them."""

    def __init__(self, sheet: Document, skills: list[Node]) -> None:
        self.attributes = dict(_attributes(sheet))
        self.skills = [self._learned(node, "skill") for node in skills]
        self._best: dict[tuple[str, str], Fields] = {}  # by name and specialization, where "" is any

        for node, row in zip(skills, self.skills, strict=True):
            for specialization in (fold(node.filled(node.specialization)), ""):
                key = fold(node.filled(node.name)), specialization
                self._best[key] = max(self._best.get(key, row), row, key=_level)
        for node, row in zip(skills, self.skills, strict=True):
            if node.is_a("technique", letters="q"):
                _make_technique(row, base := self.find(node, node.default))
                row["most_points"] = _most_points(node, base)

    def spell(self, node: Node) -> Fields:
        row = self._learned(node, "spell")
        colleges = [
            fold(node.filled(each)) for each in ([node.college] if isinstance(node.college, str) else node.college)
        ]
        path = next(filter(None, (self._best.get((PATH_OF + it.removeprefix(PATH_OF), "")) for it in colleges)), None)
        if node.is_a("ritual_magic_spell", letters="r"):
            bases = (self._best.get((fold(node.filled(node.base_skill)), each)) for each in (*colleges, ""))
            _make_technique(row, path or next(filter(None, bases), None))
        return {**row, "path": path and path["name"]}

    def _learned(self, node: Node, kind: str) -> Fields:
        attribute, _, difficulty = fold(node.difficulty).rpartition("/")
        plain = _name(node, with_optional=False)
        return {
            **_row(node, kind, node.points),
            "level": node.calc.level if (node.calc.level or 0) > 0 else None,
            "attribute": self.attributes.get(attribute, {}).get("name"),
            "difficulty": DIFFICULTIES.get(difficulty),
            "form": WILDCARD if difficulty == "w" else None,
            # Game Aid for Foundry leaves the optional specialization out of a skill's name.
            "aliases": [plain, without_tech_level(plain)] if node.optional_specialization else [],
        }

    def find(self, node: Node, default: Default) -> Fields | None:
        """The row that a technique or a weapon is rolled against."""
        if name := node.filled(default.name):
            return self._best.get((fold(name), fold(node.filled(default.specialization))))
        return self.attributes.get(fold(default.type))


def _level(row: Fields) -> float:
    return row["level"] or 0


def _most_points(technique: Node, base: Fields | None) -> int | None:
    """The points at which a technique reaches its limit. A bonus in GCS counts toward that limit."""
    if technique.limit is None:
        return None
    idle = fold(technique.difficulty).endswith("h")  # the first point of a hard technique buys nothing
    most = idle + technique.limit - technique.default.modifier
    if fold(technique.default.type) == "skill" and base and base["level"] and technique.calc.level:
        most = min(most, max(technique.points, idle) + base["level"] + technique.limit - technique.calc.level)
    return int(min(max(0, most), limits.AMOUNT))


def _make_technique(technique: Fields, base: Fields | None) -> None:
    """Make a row a technique of the row that it rests on."""
    technique["form"] = TECHNIQUE
    if base and base["kind"] == "attribute":
        technique["attribute"] = base["name"]
    elif base:
        technique.update(base=base["name"], attribute=base["attribute"])
