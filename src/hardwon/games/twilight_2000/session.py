"""A success marks a skill. The session's end brings the questions, Coolness Under Fire and unit morale."""

from collections.abc import Iterator
from typing import ClassVar

from hardwon.core.action import Choices
from hardwon.core.actions import rolls, session_end
from hardwon.core.actions.session_end import Prompt
from hardwon.core.die import Die
from hardwon.core.fact import Fact
from hardwon.core.fields import ByCharacter, Characters, Name
from hardwon.core.journal import Journal
from hardwon.core.names import listing, pick_all
from hardwon.core.refusal import Problems
from hardwon.core.session import MAIN, Session
from hardwon.core.traits import Trait
from hardwon.core.wording import Wording
from hardwon.games.twilight_2000.morale import move_morale
from hardwon.games.twilight_2000.traits import Attribute, Skill
from hardwon.games.twilight_2000.unit import BUDDY, COMMAND, CUF, EMP, Survivor, TwilightState


class Rolled(rolls.Rolled, frozen=True, kw_only=True):
    teaching_outcomes: ClassVar[tuple[str, ...] | None] = ("success",)

    def teach(self, state: TwilightState, character: Survivor, trait: Trait, out: Journal) -> None:
        if trait.id == CUF and state.rules.edition >= 2 and character.set_aside("CUF"):
            character.kept_cool = False
        if trait.id == CUF and not character.kept_cool:
            character.kept_cool = True
            if _rolls_for_coolness(state, character):
                out.notice(f"{character.name} keeps cool, and rolls the CUF die at the session's end")
        elif trait.kind == Skill.name:
            state.kind(trait).mark(character, trait, "A success", out)


class EndSession(session_end.EndSession):
    """End the session: XP from the questions, the roll for Coolness Under Fire, and unit morale."""

    example = "end-session --answers Vera=danger,new-hex --events victory --rest"

    answers: ByCharacter[list[Name]] = {}
    """The questions that each character answers with yes."""
    events: list[Name] = []
    """What happened that bears on unit morale."""
    betrayed: Characters = []
    """Who broke their moral code, and so may choose a new one."""
    rest: bool = False
    """Those present end the session in a shift of rest, and so can spend XP."""

    @classmethod
    def choices(cls, state: TwilightState) -> Choices:
        return {"answers": state.rules.questions, "events": state.rules.morale.rises | state.rules.morale.falls}

    @classmethod
    def prompts(cls, state: TwilightState, session: Session | None = None) -> list[Prompt]:
        choices, session = cls.choices(state), session or state.open.get(MAIN)
        seen = {COMMAND: state.party.command_lifted, "casualty": bool(session and session.retired)}
        suggested = [event for event in choices["events"] if seen.get(event)]
        buddies = no_buddy = ""
        if session:
            buddies = " ".join(f"{advice}." for advice in _lost_buddies(state, session))
            alone = [each.name for each in state.present(session) if each.buddy is None]
            if alone and BUDDY in choices["answers"]:
                no_buddy = f"No buddy is on the sheet of {listing(alone, 'or')}."
        return [
            Prompt("answers", "grid", "Who can answer yes?", choices["answers"], note=no_buddy),
            Prompt("dice", "dice", "Roll for Coolness Under Fire."),
            Prompt("events", "some-of", "What bears on unit morale?", choices["events"], suggested, buddies),
            Prompt("betrayed", "characters", "Did anyone break their moral code?"),
            Prompt("rest", "yes-no", "Does the session end in a shift of rest?", note="XP is spent only in one."),
        ]

    def decide(self, state: TwilightState) -> Fact:
        asked = self.choices(state)
        answers = {who: pick_all(yeses, asked["answers"], "a question") for who, yeses in self.answers.items() if yeses}
        return self.record(state, answers=answers, events=pick_all(self.events, asked["events"], "an event"))


class SessionEnded(session_end.SessionEnded, frozen=True, kw_only=True):
    character_fields: ClassVar[tuple[str, ...]] = ("dice", "answers", "betrayed")
    answers: dict[str, tuple[str, ...]] = {}
    events: tuple[str, ...] = ()
    betrayed: tuple[str, ...] = ()
    rest: bool = False

    def check(self, state: TwilightState) -> Problems:
        yield from super().check(state)
        yield from self.absentees(state, (*self.answers, *self.betrayed))

    def dice_due(self, state: TwilightState) -> Iterator[Die]:
        for survivor in self.present(state):
            cuf_is_due = _rolls_for_coolness(state, survivor)
            if cuf_is_due:
                yield Die(survivor.id, "CUF", state.rules.die(survivor.levels[CUF]))
            if cuf_is_due or survivor.empathy_rolls:
                needed = bool(survivor.empathy_rolls) or self.raises_cuf(state, survivor)
                yield Die(survivor.id, "EMP", state.rules.die(survivor.levels[EMP]), needed=needed)

    def apply(self, state: TwilightState, out: Journal) -> None:
        """If CUF rises again, this end's EMP die is for that rise, and one that an earlier end lacks stays owed."""
        for survivor in self.present(state):
            rises = _rolls_for_coolness(state, survivor) and self.raises_cuf(state, survivor)
            if rises and state.rules.edition >= 2 and survivor.set_aside("EMP"):
                survivor.empathy_rolls -= 1
        super().apply(state, out)

    def routine(self, state: TwilightState, session: Session, out: Journal) -> None:
        for survivor in self.present(state):
            self.answer_questions(state, session, survivor, out)
            self.roll_for_coolness(state, survivor, out)
            self.roll_for_empathy(state, survivor, out)
            survivor.may_change_code = survivor.id in self.betrayed
            survivor.resting |= self.rest
        move_morale(state, self.events, out)
        for advice in _lost_buddies(state, session):
            out.notice(advice)

    def answer_questions(self, state: TwilightState, session: Session, survivor: Survivor, out: Journal) -> None:
        rules = state.rules
        state.game.earn(state, survivor, rules.session_xp, f"Took part in session {session.number}", out)
        for question in self.answers.get(survivor.id, ()):
            if question in rules.questions:
                state.game.earn(state, survivor, rules.question_xp, rules.questions[question], out)
                if question == BUDDY and survivor.buddy is None:
                    out.notice(f"{survivor.name} is paid for a risk taken for a buddy, but has none on the sheet")

    def raises_cuf(self, state: TwilightState, survivor: Survivor) -> bool:
        total = self.total(survivor.id, CUF)
        return total is not None and total <= state.rules.coolness.rises_at

    def roll_for_coolness(self, state: TwilightState, survivor: Survivor, out: Journal) -> None:
        due, total = _rolls_for_coolness(state, survivor), self.total(survivor.id, CUF)
        survivor.kept_cool = due and total is None
        if due and self.raises_cuf(state, survivor):
            survivor.levels[CUF] += 1
            survivor.empathy_rolls += 1
            level = state.rules.ladder.name(survivor.levels[CUF])
            out.note(survivor, CUF, f"Rolled {total} on the CUF die: it rises to {level}")
            out.notice(f"{survivor.name}'s CUF rises to {level}", rise=True)
        elif due and total is not None:
            out.note(survivor, CUF, f"Rolled {total} on the CUF die: it stays")

    def roll_for_empathy(self, state: TwilightState, survivor: Survivor, out: Journal) -> None:
        if not survivor.empathy_rolls or (total := self.total(survivor.id, EMP)) is None:
            return
        survivor.empathy_rolls -= 1
        if total >= state.rules.coolness.empathy_falls_at and survivor.levels[EMP] > Attribute.lowest:
            survivor.levels[EMP] -= 1
            level = state.rules.ladder.name(survivor.levels[EMP])
            out.note(survivor, EMP, f"Rolled {total} as CUF rose: it falls to {level}")
            out.notice(f"{survivor.name}'s EMP falls to {level}")
        else:
            out.note(survivor, EMP, f"Rolled {total} as CUF rose: it stays")

    def tell(self, words: Wording) -> str:
        labels, said_by = EndSession.choices(words.state), dict[str, list[str]]()
        for who, yeses in self.answers.items():
            for key in yeses:
                said_by.setdefault(words.quoted(key, labels["answers"]), []).append(who)
        parts = [f"yes for {words.all_of(who)} to {question}" for question, who in said_by.items()]
        parts += [listing(words.quoted(key, labels["events"]) for key in self.events)] if self.events else []
        parts += [f"moral code betrayed by {words.all_of(self.betrayed)}"] if self.betrayed else []
        return "; ".join([f"{self.headline}{' in a shift of rest' if self.rest else ''}", *parts])


def _rolls_for_coolness(state: TwilightState, survivor: Survivor) -> bool:
    return survivor.kept_cool and survivor.levels[CUF] < state.rules.ladder.top


def _lost_buddies(state: TwilightState, session: Session) -> Iterator[str]:
    for lost in (state.characters[each] for each in session.retired):
        if bereft := [survivor.name for survivor in state.in_play() if survivor.buddy == lost.id]:
            yield f"{lost.name} is gone, so {listing(bereft)} can choose a new buddy after the session"
