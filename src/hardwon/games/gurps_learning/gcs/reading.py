"""From a .gcs file to the fields of an import. GCS's own costs and levels are trusted."""

import re
from collections.abc import Iterator
from fractions import Fraction
from math import ceil
from typing import Any

from hardwon.core import limits
from hardwon.core.names import fold, tidy
from hardwon.core.points import read_points
from hardwon.core.refusal import refusal
from hardwon.games.gurps_learning.gcs.document import (
    RESAVE,
    AttributeRow,
    Default,
    Definition,
    Document,
    Node,
    opened,
    walk,
)
from hardwon.games.gurps_learning.gcs.rows import LONGEST_NAME, MOST_ROWS, MOST_WEAPONS, PATH_OF
from hardwon.games.gurps_learning.skills import TECHNIQUE, WILDCARD

Fields = dict[str, Any]

ALTERNATIVES = "alternative_abilities"
DIFFICULTIES = {"e": "easy", "a": "average", "h": "hard", "vh": "very-hard", "w": "very-hard"}
MOST_DISCOUNT = 80  # percent


def read(data: bytes) -> Fields:
    sheet = opened(data)
    traits = [*sheet.traits, *sheet.advantages]
    skills, spells = ([node for node in walk(nodes) if not node.is_container] for nodes in (sheet.skills, sheet.spells))
    if len(sheet.attributes) + len(skills) + len(spells) + len([*walk(traits)]) > MOST_ROWS:
        raise refusal("invalid", f"This sheet has more than {MOST_ROWS:,} rows, which is over the limit.")
    rolled = _Rolled(sheet, skills)
    rows = [*rolled.attributes.values(), *rolled.skills, *map(rolled.spell, spells)]
    for node in (*walk(sheet.equipment), *spells):
        rolled.arm(node, usage_is_a_name=False)
    for node in walk(traits):
        rolled.arm(node, usage_is_a_name=True)
    rows += _features(traits)
    return {
        "name": _clean(sheet.profile.name) or None,
        "total_points": sheet.total_points,
        "rows": [{key: value for key, value in row.items() if value not in (None, "", [])} for row in rows],
    }


def _clean(text: str) -> str:
    """GCS takes any text as a name, and some quirks run to a paragraph."""
    name = tidy(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text[: limits.TEXT]))
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 1]}…"


def _name(node: Node) -> str:
    """As GCS prints it."""
    name = _clean(node.filled(node.name)) or "Unnamed"
    tech_level = "" if node.tech_level is None else f"/TL{node.tech_level}"
    narrow = ", ".join(
        filter(None, (tidy(node.filled(it)) for it in (node.specialization, node.optional_specialization)))
    )
    return _clean(f"{name}{tech_level} ({narrow})" if narrow else f"{name}{tech_level}")


def _row(node: Node, kind: str, points: float) -> Fields:
    return {"kind": kind, "name": _name(node), "id": _clean(node.id), "points": points}


def _stored(figure: float | None, name: str) -> float:
    if figure is None:
        raise refusal("invalid", f"This sheet lacks the figures that GCS stores for {name}. {RESAVE}")
    return figure


def _features(traits: list[Node]) -> Iterator[Fields]:
    """Alternative abilities are one row, since only their container knows the discount."""
    for node in walk(traits, closed=ALTERNATIVES):
        if node.container_type == ALTERNATIVES or not node.is_container:
            yield _row(node, "advantage", _stored(node.calc.points, _name(node)))


def _attributes(sheet: Document) -> Iterator[tuple[str, Fields]]:
    defined = {definition.id: definition for definition in sheet.settings.attributes}
    for row in sheet.attributes:
        key = row.attr_id
        definition = defined.get(key) or Definition(key)
        is_a_figure = definition.type.endswith(("_separator", "_ref")) or (defined and key not in defined)
        if is_a_figure and not row.calc.points:
            continue
        spelt = key.upper() if len(key) <= 2 else key.replace("_", " ").title()
        name = _clean(definition.name) or _clean(spelt) or "Unnamed"
        fields = {"kind": "attribute", "name": name, "id": _clean(key), "points": _stored(row.calc.points, name)}
        aliases = [*filter(None, [_clean(definition.full_name)])]
        yield fold(key), {**fields, "level": row.calc.value, "cost": _cost(sheet, row, definition), "aliases": aliases}


def _cost(sheet: Document, row: AttributeRow, definition: Definition) -> int | None:
    """What GCS would charge for one more level."""
    if definition.cost_per_point is None:
        return 0 if sheet.settings.attributes else None
    discount = read_points(max(0, sheet.profile.size_modifier)) * read_points(definition.cost_adj_percent_per_sm)
    if row.attr_id == "hp" and sheet.settings.damage_progression == "knowing_your_own_strength":
        discount = 0
    each = read_points(definition.cost_per_point) * Fraction(100 - min(discount, MOST_DISCOUNT), 100)
    bought, paid = read_points(row.adj), read_points(row.calc.points or 0)
    if bought > 0 and 0 < paid < bought * each:  # a trait makes it cheaper
        each = Fraction(paid, bought)
    return ceil((bought + 1) * each) - ceil(bought * each)


class _Rolled:
    """The rows that dice are rolled against, and what refers to them."""

    def __init__(self, sheet: Document, skills: list[Node]) -> None:
        self.attributes = dict(_attributes(sheet))
        self.skills = [self._learned(node, "skill") for node in skills]
        self._best: dict[tuple[str, str], Fields] = {}  # by name and specialization, where "" is any
        self._armed: set[str] = set()
        for node, row in zip(skills, self.skills, strict=True):
            for specialization in (fold(node.filled(node.specialization)), ""):
                key = fold(node.filled(node.name)), specialization
                self._best[key] = max(self._best.get(key, row), row, key=_level)
        for node, row in zip(skills, self.skills, strict=True):
            if node.is_a("technique", letters="q"):
                _rest(row, self._find(node, node.default))

    def spell(self, node: Node) -> Fields:
        row = self._learned(node, "spell")
        colleges = [
            fold(node.filled(each)) for each in ([node.college] if isinstance(node.college, str) else node.college)
        ]
        path = next(filter(None, (self._best.get((PATH_OF + it.removeprefix(PATH_OF), "")) for it in colleges)), None)
        if node.is_a("ritual_magic_spell", letters="r"):
            bases = (self._best.get((fold(node.filled(node.base_skill)), each)) for each in (*colleges, ""))
            _rest(row, path or next(filter(None, bases), None))
        return {**row, "path": path and path["name"]}

    def arm(self, node: Node, usage_is_a_name: bool) -> None:
        """Give each of a node's weapons to the row that GCS rolls it against. A Punch is a usage of Natural Attacks."""
        for weapon in node.weapons:
            rows = [(self._find(node, each), each) for each in weapon.defaults]
            # An attribute at a penalty stands in for a skill that the character lacks.
            trained = [(row, each) for row, each in rows if row and (row["points"] if each.name else not each.modifier)]
            if not trained:
                continue
            row, _ = max(trained, key=lambda pair: (_level(pair[0]) + pair[1].modifier, bool(pair[1].name)))
            owner, usage = _clean(node.filled(node.description or node.name)), _clean(node.filled(weapon.usage))
            for name in (owner, usage and _clean(f"{owner} ({usage})"), usage if usage_is_a_name else ""):
                if name and fold(name) not in self._armed and len(row.setdefault("weapons", [])) < MOST_WEAPONS:
                    self._armed.add(fold(name))
                    row["weapons"].append(name)

    def _learned(self, node: Node, kind: str) -> Fields:
        attribute, _, difficulty = fold(node.difficulty).rpartition("/")
        return {
            **_row(node, kind, node.points),
            "level": node.calc.level if (node.calc.level or 0) > 0 else None,
            "attribute": self.attributes.get(attribute, {}).get("name"),
            "difficulty": DIFFICULTIES.get(difficulty),
            "form": WILDCARD if difficulty == "w" else None,
        }

    def _find(self, node: Node, default: Default) -> Fields | None:
        if name := node.filled(default.name):
            return self._best.get((fold(name), fold(node.filled(default.specialization))))
        return self.attributes.get(fold(default.type))


def _level(row: Fields) -> float:
    return row["level"] or 0


def _rest(technique: Fields, base: Fields | None) -> None:
    technique["form"] = TECHNIQUE
    if base and base["kind"] == "attribute":
        technique["attribute"] = base["name"]
    elif base:
        technique.update(base=base["name"], attribute=base["attribute"])
