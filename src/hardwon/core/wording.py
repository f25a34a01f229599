"""The names that an entry's text is written with."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from hardwon.core.names import listing
from hardwon.core.points import Points, show_points
from hardwon.core.state import AnyState
from hardwon.core.traits import Trait, TraitRef


@dataclass(frozen=True)
class Wording:
    """Today's names for yesterday's ids. It never fails, since struck entries are told too."""

    state: AnyState
    original_name: Callable[[str], str]  # the name that a character was added or asked for under
    for_gm: bool = True
    note: Any = None  # what replay learned about the entry being told. None if it is struck or has lapsed

    def who(self, character: str) -> str:
        found = self.state.characters.get(character)
        return str(found.name) if found else self.original_name(character)

    def all_of(self, characters: Iterable[str]) -> str:
        return listing(self.who(character) for character in characters)

    @staticmethod
    def quoted(key: str, labels: Mapping[str, str]) -> str:
        """A question or an event as its form shows it. One that the rules have since dropped has only its key."""
        return f'"{labels.get(key, key)}"'

    def points(self, points: Points, account: str | None = None) -> str:
        return f"{show_points(points)} {account or self.state.rules.currency}"

    def trait(self, ref: TraitRef, level: int | None = None) -> str:
        trait = ref if isinstance(ref, Trait) else self.state.rulebook.listed.get(ref) or self.state.known.get(ref)
        if trait is None:
            return str(ref).title()
        kind = self.state.rulebook.kinds.get(trait.kind)
        return kind.words(trait.name, level) if kind and level is not None else trait.name
