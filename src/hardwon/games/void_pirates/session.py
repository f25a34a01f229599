"""A session's end gives no XP. It only opens spending, unless the GM holds it shut."""

from hardwon.core.actions import session_end
from hardwon.core.actions.session_end import Prompt
from hardwon.core.journal import Journal
from hardwon.core.session import Session
from hardwon.core.wording import Wording
from hardwon.games.void_pirates.rules import PirateState


class EndSession(session_end.EndSession):
    """End the session, and open spending unless the job goes on."""

    spending: bool = True
    """Whether XP may be spent before the next session."""

    @classmethod
    def prompts(cls, state: PirateState, session: Session | None = None) -> list[Prompt]:
        note = "Say no if the crew is still in the thick of the job."
        return [Prompt("spending", "yes-no", "May the crew spend XP now?", suggested=True, note=note)]


class SessionEnded(session_end.SessionEnded, frozen=True, kw_only=True):
    spending: bool = True

    def routine(self, state: PirateState, session: Session, out: Journal) -> None:
        state.set_spending_at(session, self.spending)
        out.notice(f"Spending is {'open' if self.spending else 'closed'}{self.at_table}")

    def tell(self, words: Wording) -> str:
        return self.headline if self.spending else f"{self.headline}, with spending closed"
