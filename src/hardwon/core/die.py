"""One roll that a routine calls for."""

from random import Random
from typing import Any, NamedTuple


class Die(NamedTuple):
    character: str
    purpose: str
    sides: int
    number: int = 1
    needed: bool = True  # False while it hangs on an earlier die: it may be given, but isn't rolled

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"

    def asked_of(self, name: str) -> dict[str, Any]:
        """The die as a receipt's `dice_due` has it, for the character of this name."""
        limits = {"lowest": self.number, "highest": self.number * self.sides}
        return {"character": name, "purpose": self.purpose, "dice": str(self), **limits}

    def allows(self, total: int) -> bool:
        return self.number <= total <= self.number * self.sides

    def roll(self, rng: Random) -> int:
        return sum(int(rng.random() * self.sides) + 1 for _ in range(self.number))
