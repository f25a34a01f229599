"""Who is acting, and in which campaign."""

from contextlib import AbstractContextManager
from dataclasses import dataclass

from sqlalchemy import Connection

from hardwon.core.character import Character
from hardwon.core.history import History
from hardwon.core.names import fold
from hardwon.core.refusal import refusal
from hardwon.core.state import AnyState
from hardwon.ledger.open_ledger import OpenLedger
from hardwon.store.rows import CampaignRow


@dataclass(frozen=True)
class Person:
    """Who acts or looks. The ledger's owner has no name."""

    name: str | None = None
    gm: bool = True

    def is_gm(self, state: AnyState) -> bool:
        return self.gm or state.rules.gm_less

    def sees_marks(self, state: AnyState) -> bool:
        return not state.game.hides_marks or self.is_gm(state)

    def owns(self, character: Character) -> bool:
        """Whether this person is the character's player."""
        return character.is_played_by(self.name)

    def plays(self, state: AnyState, character: Character) -> bool:
        """Whether this person may act for the character."""
        return self.is_gm(state) or self.owns(character)

    def is_called(self, name: str | None) -> bool:
        return fold(name or "") == fold(self.name or "")


@dataclass(frozen=True)
class Access:
    """One person's way into one campaign."""

    ledger: OpenLedger
    campaign: CampaignRow
    person: Person = Person()

    def only_gm(self, doing: str) -> None:
        """Refuse a player. A GM passes without a replay, so that even a damaged campaign can be exported."""
        if not self.person.gm:
            with self.reading() as history:
                if not self.person.is_gm(history.state):
                    raise refusal("not-allowed", f"Only the GM may {doing}.")

    def reading(self) -> AbstractContextManager[History]:
        return self.ledger.loaded(self.campaign).reading()

    def consulting(self) -> AbstractContextManager[tuple[History, Connection]]:
        return self.ledger.loaded(self.campaign).consulting()

    def writing(self) -> AbstractContextManager[tuple[History, Connection]]:
        return self.ledger.loaded(self.campaign).writing()
