"""The open findings of a state, without asking every character each time."""

import copy
from itertools import chain, compress
from operator import is_not

from hardwon.core.character import added_in
from hardwon.core.journal import Finding
from hardwon.core.state import AnyState


def changed_characters(old: AnyState, new: AnyState) -> list[str]:
    """Those that the two states don't share. One that they share is the same in both."""
    changed = [*compress(new.characters, map(is_not, new.characters.values(), map(old.characters.get, new.characters)))]
    added = sum(character not in old.characters for character in changed)
    if len(old.characters) + added > len(new.characters):
        changed += [character for character in old.characters if character not in new.characters]
    return changed


class FindingIndex:
    """Remembers each character's lasting findings, and asks again only those who have changed."""

    def __init__(self) -> None:
        self._state: AnyState | None = None
        self._lasting: dict[str, list[Finding]] = {}

    def copy(self) -> "FindingIndex":
        twin = copy.copy(self)
        twin._lasting = self._lasting.copy()
        return twin

    def of(self, state: AnyState, of_entries: list[Finding]) -> list[Finding]:
        if state is not self._state:
            self._update(state)
        lasting = chain.from_iterable(self._lasting[character] for character in sorted(self._lasting, key=added_in))
        found = (each for each in (*of_entries, *lasting) if not each.is_within(state.dismissed.get(each.key)))
        return sorted(found, key=lambda finding: finding.entry)

    def _update(self, state: AnyState) -> None:
        for character in changed_characters(self._state, state) if self._state else state.characters:
            self._lasting.pop(character, None)
            if character in state.characters and (found := [*state.game.findings(state, state.characters[character])]):
                self._lasting[character] = found
        self._state = state
