"""What a session brought each character, in words that every player may read."""

from dataclasses import dataclass

from hardwon.core.actions.sessions import SessionEnded, SessionStarted
from hardwon.core.history import History
from hardwon.core.points import Points, show_points
from hardwon.core.refusal import refusal
from hardwon.core.timeline import Entry


@dataclass(frozen=True)
class CharacterRecap:
    id: str
    name: str
    gains: dict[str, Points]  # by reason
    dice: dict[str, int]

    @property
    def total(self) -> Points:
        return sum(self.gains.values())


@dataclass(frozen=True)
class Recap:
    session: int
    currency: str
    takings: list[CharacterRecap]
    news: list[str]

    def text(self, campaign: str) -> str:
        """For pasting into a group chat."""
        paragraphs = [[f"{campaign}, session {self.session}"]]
        for each in self.takings:
            gains = [f"• {reason}: +{show_points(amount)}" for reason, amount in each.gains.items()]
            total = f": +{show_points(each.total)} {self.currency}" if gains else " took part"
            paragraphs.append([each.name + total, *gains])
        paragraphs.append([f"★ {news}" for news in self.news])
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def latest(history: History, boundary: type[SessionStarted | SessionEnded]) -> Entry | None:
    return next((entry for entry in history.timeline.backward() if isinstance(entry.fact, boundary)), None)


def recap(history: History, number: int) -> Recap:
    """The session that this entry ended, as the corrections have left it."""
    end = history.timeline.entry(number)
    if end.struck or not isinstance(end.fact, SessionEnded):
        raise refusal("invalid", f"Entry {number} doesn't end a session, so it has no recap.")
    then, entries = history.state_before(number), _session(history, end)
    numbers = {entry.number for entry in entries if not entry.fact.is_blind()}
    dice = end.fact.details(then)["dice"]
    takings = {
        each.id: CharacterRecap(each.id, history.wording().who(each.id), {}, dice.get(each.name, {}))
        for each in then.present()
    }
    for line in history.journal.lines:
        if line.entry in numbers and line.total == "earned" and line.amount and line.character in takings:
            gains = takings[line.character].gains
            gains[line.text] = gains.get(line.text, 0) + line.amount
    # Arrivals and rolls had their moment in the chat. What lasts is what the rest of the evening made of them.
    lasting = {entry.number for entry in entries if not _is_passing(entry)}
    frame = f"Session {then.session.number} ends"
    news = [text for entry, text in history.journal.notices if entry in lasting and text != frame]
    return Recap(then.session.number, then.rules.currency, list(takings.values()), news)


def _is_passing(entry: Entry) -> bool:
    return entry.fact.needs_session or isinstance(entry.fact, SessionStarted)


def _session(history: History, end: Entry) -> list[Entry]:
    order, position = history.timeline.order, history.timeline.position(end.number)
    entries = []
    for entry in (order[at] for at in range(position, -1, -1) if not order[at].struck):
        entries.append(entry)
        if isinstance(entry.fact, SessionStarted):
            break
    return entries
