"""The open findings of a state, without asking every character each time."""

import copy
from itertools import chain

from hardwon.core.character import added_in
from hardwon.core.journal import Finding
from hardwon.core.state import AnyState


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
        for character in state.changed_since(self._state) if self._state else state.characters:
            self._lasting.pop(character, None)
            if character in state.characters and (found := [*state.game.findings(state, state.characters[character])]):
                self._lasting[character] = found
        self._state = state
