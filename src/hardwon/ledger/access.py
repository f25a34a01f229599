"""Who is acting, and in which campaign."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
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

    def view_of(self, history: History) -> History:
        """The campaign as this person may know it. Every view starts here, so none can tell how a blind roll went."""
        return history if self.is_gm(history.state) else history.for_players()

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

    @contextmanager
    def reading(self) -> Iterator[History]:
        """This person's view, up to date and this thread's alone until it leaves."""
        with self.ledger.loaded(self.campaign).reading() as history:
            yield self.person.view_of(history)

    @contextmanager
    def consulting(self) -> Iterator[tuple[History, Connection]]:
        """Like `reading`, for a moment's work that needs other rows too."""
        with self.ledger.loaded(self.campaign).consulting() as (history, connection):
            yield self.person.view_of(history), connection

    def snapshot(self) -> AbstractContextManager[object]:
        """Nothing is recorded inside it, so that several views show the same moment."""
        return self.ledger.loaded(self.campaign).reading()
