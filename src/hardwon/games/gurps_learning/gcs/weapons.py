"""Which skill each weapon on a GCS sheet is rolled against, under each name that a roll may give it."""

from collections.abc import Callable, Iterator

from hardwon.core.names import fold
from hardwon.games.gurps_learning.gcs.document import Default, Fields, Node, Weapon, clean
from hardwon.games.gurps_learning.gcs.rows import MOST_DEFAULTS, MOST_ROWS, MOST_WEAPONS


class Weapons:
    """A weapon with a trained skill is added to that skill's row. The others are kept in `untrained`."""

    def __init__(self, find_row: Callable[[Node, Default], Fields | None]) -> None:
        self._find_row = find_row
        self._taken: set[str] = set()
        self.untrained: dict[str, list[str]] = {}

    def add(self, node: Node, by_owner: bool = True, by_usage: bool = False) -> None:
        """A Sabre is rolled by its owner's name, and a Punch by its usage, since Natural Attacks owns it."""
        for weapon in node.weapons:
            row, skills = self._trained_row(node, weapon), _skills_named(node, weapon)
            for name in _names(node, weapon, by_owner, by_usage):
                if fold(name) in self._taken:
                    continue
                if row and len(row.setdefault("weapons", [])) < MOST_WEAPONS:
                    self._taken.add(fold(name))
                    row["weapons"].append(name)
                elif skills and not row and len(self.untrained) < MOST_ROWS:
                    self.untrained.setdefault(name, skills)

    def _trained_row(self, node: Node, weapon: Weapon) -> Fields | None:
        rows = [(self._find_row(node, each), each) for each in weapon.defaults]
        # An attribute at a penalty stands in for a skill that the character lacks.
        trained = [(row, each) for row, each in rows if row and (row["points"] if each.name else not each.modifier)]
        if not trained:
            return None
        return max(trained, key=lambda pair: ((pair[0]["level"] or 0) + pair[1].modifier, bool(pair[1].name)))[0]


def _names(node: Node, weapon: Weapon, by_owner: bool, by_usage: bool) -> Iterator[str]:
    owner, usage = clean(node.filled(node.description or node.name)), clean(node.filled(weapon.usage))
    return filter(None, (owner if by_owner else "", usage and clean(f"{owner} ({usage})"), usage if by_usage else ""))


def _skills_named(node: Node, weapon: Weapon) -> list[str]:
    """The weapon's skills, with the smallest penalty first."""
    names = []
    for default in sorted(weapon.defaults, key=lambda each: -each.modifier):
        if fold(default.type) == "skill" and (name := clean(node.filled(default.name))):
            narrow = clean(node.filled(default.specialization))
            names.append(clean(f"{name} ({narrow})") if narrow else name)
    return names[:MOST_DEFAULTS]
