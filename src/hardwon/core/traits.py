"""Traits, and how a fact names one."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Any

from msgspec import Struct

from hardwon.core.names import fold

if TYPE_CHECKING:
    pass


ASSUMED = "assumed"  # the key of `Trait.facts` that lists those which nobody gave


class Trait(Struct, frozen=True, omit_defaults=True, gc=False):
    """What a trait is. How good a character is at it lives on the character."""

    id: str
    name: str
    kind: str
    facts: dict[str, Any] = {}
    aliases: tuple[str, ...] = ()

    @classmethod
    def named(cls, name: str, kind: str, aliases: Iterable[str] = (), **facts: Any) -> "Trait":
        return cls(fold(name), name, kind, facts, tuple(aliases))

    def answers_to(self, key: str) -> bool:
        return key == fold(self.name) or any(key == fold(alias) for alias in self.aliases)


# A fact names a listed trait by id and carries any other whole, so it outlives the entry that introduced it.
TraitRef = str | Trait


def trait_id(ref: TraitRef) -> str:
    return ref if isinstance(ref, str) else ref.id
