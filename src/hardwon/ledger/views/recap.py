"""What a session brought each character, in words that every player may read. It needs no replay."""

from dataclasses import dataclass, field

from hardwon.core.history import History
from hardwon.core.names import fold
from hardwon.core.points import Points, signed
from hardwon.core.refusal import refusal
from hardwon.core.session import Session
from hardwon.core.timeline import Entry
from hardwon.ledger.access import Access
from hardwon.ledger.results import SessionView
from hardwon.ledger.views import sessions
from hardwon.ledger.views.why import BLIND_ROLL


@dataclass(frozen=True)
class CharacterRecap:
    id: str
    name: str
    gains: dict[str, Points] = field(default_factory=dict)  # by reason
    accounts: dict[str, Points] = field(default_factory=dict)  # what each account gained or lost in all
    dice: dict[str, int] = field(default_factory=dict)

    @property
    def total(self) -> Points:
        return sum(self.gains.values())


@dataclass(frozen=True)
class Recap:
    session: SessionView
    currency: str
    characters: list[CharacterRecap]
    news: list[str]

    def text(self, campaign: str) -> str:
        """For pasting into a group chat."""
        title = f": {self.session.title}" if self.session.title else ""
        paragraphs = [[f"{campaign}, session {self.session.number}{title}"]]
        for each in self.characters:
            lines = [f"• {what}: {signed(amount)}" for what, amount in (*each.gains.items(), *each.accounts.items())]
            total = f": {signed(each.total)} {self.currency}" if each.gains else " took part"
            paragraphs.append([each.name + total, *lines])
        paragraphs.append([f"★ {news}" for news in self.news])
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def of_session(access: Access, number: int | None) -> Recap:
    """By default, of the session that ended last."""
    with access.reading() as history:
        ended = history.state.ended
        session = history.state.session_numbered(number) if number is not None else ended[-1] if ended else None
        if not (session and session.end):
            raise refusal("wrong-time", f"Session {number} is still open." if session else "No session has ended yet.")
        return recap(history, session.end)


def recap(history: History, end: int) -> Recap:
    """The session that this entry ended, as the corrections have left it."""
    state, timeline = history.state, history.timeline
    timeline.entry(end)
    if not (session := next((each for each in reversed(state.ended) if each.end == end), None)):
        raise refusal("invalid", f"Entry {end} doesn't end a session, so it has no recap.")
    characters = {each.id: CharacterRecap(each.id, each.name) for each in state.present(session)}
    for character, purpose, total in session.dice:
        characters[character].dice[purpose] = total
    told, accounts = history.journal_between(session.start, end), {fold(name): name for name in state.rules.accounts}
    for line in told.lines:
        if line.amount and (own := characters.get(line.character)):
            if line.total == "earned":
                _add(own.gains, BLIND_ROLL if timeline.entry(line.entry).is_blind else line.text, line.amount)
            elif line.account in accounts:
                _add(own.accounts, accounts[line.account], line.amount)
    lasting = [notice for notice in told.notices if _lasts(history, session, timeline.entry(notice.entry))]
    heading = next(notice for notice in lasting if notice.entry == end)
    news = [notice.text for notice in lasting if notice is not heading]
    return Recap(sessions.session_view(state, session), state.rules.currency, list(characters.values()), news)


def _add(totals: dict[str, Points], key: str, amount: Points) -> None:
    totals[key] = totals.get(key, 0) + amount


def _lasts(history: History, session: Session, entry: Entry) -> bool:
    """Arrivals and rolls had their moment in the chat. What lasts is what the rest of the evening made of them."""
    fact = entry.fact.inner()
    if fact.needs_session or fact.starts_session:
        return False
    table = sessions.table_of(history, entry)
    return session.is_main if table is None else fold(table) == session.key
