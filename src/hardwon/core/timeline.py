"""The entries of a log in the order that they take effect, with the corrections laid over them."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator
from typing import Any, ClassVar

from msgspec import Struct

from hardwon.core.fact import Enclosed, Fact
from hardwon.core.refusal import refusal
from hardwon.core.wording import Wording


class Entry(Struct, gc=False):
    number: int
    fact: Fact  # as last amended
    at: str
    author: str | None  # None for the ledger's owner
    before: int | None = None  # the entry that it takes effect just before
    struck: bool = False
    earlier: tuple[Fact, ...] = ()

    @property
    def is_blind(self) -> bool:
        return self.fact.inner().is_blind()


class Created(Fact, frozen=True, kw_only=True):
    """Entry 1. It holds the rules in full, so that later defaults never change an old campaign."""

    verb: ClassVar[str] = "create"
    game: str
    edition: int
    rules: dict[str, Any]

    def tell(self, words: Wording) -> str:
        return f"A campaign of {words.state.game.title} begins"


class Correction(Fact, frozen=True, kw_only=True):
    """A fact about an earlier entry. It has no place in the order itself."""

    is_correction: ClassVar[bool] = True
    can_be_late: ClassVar[bool] = False
    done: ClassVar[str]
    entry: int
    reason: str | None = None

    def change(self, target: Entry) -> None:
        raise NotImplementedError

    def undo(self, target: Entry) -> None:
        raise NotImplementedError

    def subject(self, timeline: "Timeline") -> Fact:
        """The fact to quote beside the correction."""
        return timeline.entry(self.entry).fact

    def tell(self, words: Wording) -> str:
        return f"Entry {self.entry} is {self.done}" + (f" ({self.reason})" if self.reason else "")


class Struck(Correction, frozen=True, kw_only=True):
    verb: ClassVar[str] = "strike"
    done: ClassVar[str] = "struck"

    def change(self, target: Entry) -> None:
        target.struck = True

    def undo(self, target: Entry) -> None:
        target.struck = False


class Restored(Correction, frozen=True, kw_only=True):
    verb: ClassVar[str] = "restore"
    done: ClassVar[str] = "restored"

    def change(self, target: Entry) -> None:
        target.struck = False

    def undo(self, target: Entry) -> None:
        target.struck = True


class Amended(Correction, frozen=True, kw_only=True):
    verb: ClassVar[str] = "amend"
    done: ClassVar[str] = "amended"
    to: Enclosed

    def subject(self, timeline: "Timeline") -> Fact:
        return self.to.fact

    def change(self, target: Entry) -> None:
        target.earlier, target.fact = (*target.earlier, target.fact), self.to.fact

    def undo(self, target: Entry) -> None:
        target.earlier, target.fact = target.earlier[:-1], target.earlier[-1]


class Timeline:
    def __init__(self, first: Entry) -> None:
        self.entries = [first]
        self.order: list[Entry] = []  # struck entries keep their place

    def entry(self, number: int) -> Entry:
        if not 1 <= number <= len(self.entries):
            raise refusal("unknown", f"There is no entry {number}. The log runs from 1 to {len(self.entries)}.")
        return self.entries[number - 1]

    def anchor(self, number: int) -> int:
        """An entry's number, or for a late one that of the entry it leads up to. Anchors rise along the order."""
        while (before := self.entries[number - 1].before) is not None:
            number = before
        return number

    def position(self, number: int) -> int:
        """An entry's place in the order."""
        entry, order = self.entry(number), self.order
        if number == 1 or isinstance(entry.fact, Correction):
            raise refusal(
                "forbidden", f"Entry {number} is the campaign's beginning or a correction, and stays as it is."
            )
        first = bisect_left(order, self.anchor(number), key=lambda each: self.anchor(each.number))
        return next(position for position in range(first, len(order)) if order[position] is entry)

    def standing_for(self, number: int) -> int | None:
        """The entry to go before. A correction has no place in the order, so the next entry with one stands in."""
        if not isinstance(self.entry(number).fact, Correction):
            return number
        later = (entry for entry in self.entries[number:] if not isinstance(entry.fact, Correction))
        return next((entry.number for entry in later if entry.before is None), None)

    def backward(self) -> Iterator[Entry]:
        """The entries that stand, latest first."""
        return (entry for entry in reversed(self.order) if not entry.struck)

    def add(self, entry: Entry) -> int:
        """Take in the next entry, and give the first position whose outcome it changes."""
        if isinstance(entry.fact, Correction):
            position = self.position(entry.fact.entry)
            entry.fact.change(self.order[position])
        else:
            position = len(self.order) if entry.before is None else self.position(entry.before)
            self.order.insert(position, entry)
        self.entries.append(entry)
        return position

    def add_all(self, entries: Iterable[Entry]) -> int | None:
        """Like `add` for each, and quicker for the many that only follow on. None if there are none."""
        count, disturbed = len(self.entries), len(self.order)
        for entry in entries:
            if entry.before is None and not entry.fact.is_correction:
                self.order.append(entry)
                self.entries.append(entry)
            else:
                disturbed = min(disturbed, self.add(entry))
        return disturbed if len(self.entries) > count else None

    def take_back(self, position: int) -> None:
        """Undo the latest `add`, which gave this position."""
        entry = self.entries.pop()
        if isinstance(entry.fact, Correction):
            entry.fact.undo(self.order[position])
        else:
            del self.order[position]
