"""A session's end gives no XP. It only opens spending, unless the GM holds it shut."""

from hardwon.core.actions import sessions
from hardwon.core.actions.sessions import Prompt
from hardwon.core.journal import Journal
from hardwon.core.wording import Wording
from hardwon.games.void_pirates.rules import PirateState


class EndSession(sessions.EndSession):
    """End the session, and open spending unless the job goes on."""

    spending: bool = True
    """Whether XP may be spent before the next session."""

    @classmethod
    def prompts(cls, state: PirateState) -> list[Prompt]:
        note = "Say no if the crew is still in the thick of the job."
        return [Prompt("spending", "yes-no", "May the crew spend XP now?", suggested=True, note=note)]


class SessionEnded(sessions.SessionEnded, frozen=True, kw_only=True):
    spending: bool = True

    def routine(self, state: PirateState, out: Journal) -> None:
        state.spending_open = self.spending
        out.notice(f"Spending is {'open' if self.spending else 'closed'}")

    def tell(self, words: Wording) -> str:
        return "The session ends" if self.spending else "The session ends, with spending closed"
