"""The session's end: attendance, the questions, what marks become, and a rest."""

from collections.abc import Collection, Iterator
from typing import Any, ClassVar

from pydantic import Field, create_model

from hardwon.core.action import Choices
from hardwon.core.actions import session_end
from hardwon.core.actions.session_end import Prompt
from hardwon.core.die import Die
from hardwon.core.fact import Fact
from hardwon.core.fields import ByCharacter, Name
from hardwon.core.journal import Journal
from hardwon.core.names import listing, pick_all
from hardwon.core.refusal import Problems, skips
from hardwon.core.session import Session
from hardwon.games.custom.improvement import Improvement, due
from hardwon.games.custom.sheet import FileGameState, Hero

_FIELDS: dict[str, Any] = {
    "answers": (ByCharacter[list[Name]], Field({}, description="Each character's questions answered yes.")),
    "events": (list[Name], Field([], description="The group's questions answered yes.")),
    "develop": (bool, Field(False, description="Call for development too, for those present.")),
    "rest": (bool, Field(False, description="The session ends in a rest for those present.")),
}


class EndSession(session_end.EndSession):
    """End the session, and run the game's routine for everyone present."""

    @classmethod
    def having(cls, parts: Collection[str]) -> type["EndSession"]:
        """The action with the fields that a game has a use for."""
        fields = {name: field for name, field in _FIELDS.items() if name in parts}
        return create_model(cls.__name__, __base__=cls, __doc__=cls.__doc__, **fields)

    @classmethod
    def choices(cls, state: FileGameState) -> Choices:
        end = state.rules.session_end
        asked = {"answers": end.questions, "events": end.group_questions}
        return {field: {key: each.ask for key, each in asked[field].items()} for field in asked if asked[field]}

    @classmethod
    def prompts(cls, state: FileGameState, session: Session | None = None) -> list[Prompt]:
        choices, present = cls.choices(state), state.present(session)
        called = bool(present) and all(hero.develops_at_end for hero in present)
        own_dice = "For players to roll their own dice, first call Develop with At end ticked."
        note = "It has been called for already." if called else f"Otherwise the marks stay. {own_dice}"
        prompts = [
            Prompt("answers", "grid", "Who can answer yes?", choices.get("answers")),
            Prompt("events", "some-of", "Which can the group answer with yes?", choices.get("events")),
            Prompt("develop", "yes-no", "Is it time for development?", suggested=called or None, note=note),
            Prompt("dice", "dice", "Roll to improve what is marked."),
            Prompt("rest", "yes-no", "Does the session end in a rest?", note="Some purchases need one."),
        ]
        rolls = any(kind.marks.become == "roll" for kind in state.rules.kinds.values())
        return [each for each in prompts if each.field in cls.model_fields and (rolls or each.style != "dice")]

    def decide(self, state: FileGameState) -> Fact:
        given, end = dict(self), state.rules.session_end
        answers = {who: pick_all(keys, end.questions, "a question") for who, keys in given.get("answers", {}).items()}
        events = pick_all(given.get("events", ()), end.group_questions, "a question for the group")
        return self.record(state, answers={who: keys for who, keys in answers.items() if keys}, events=events)


class SessionEnded(session_end.SessionEnded, frozen=True, kw_only=True):
    character_fields: ClassVar[tuple[str, ...]] = ("dice", "answers")
    answers: dict[str, tuple[str, ...]] = {}
    events: tuple[str, ...] = ()
    develop: bool = False
    rest: bool = False

    def check(self, state: FileGameState) -> Problems:
        yield from super().check(state)
        yield from self.absentees(state, self.answers)
        end = state.rules.session_end
        gone = [key for keys in self.answers.values() for key in keys if key not in end.questions]
        if gone := gone + [key for key in self.events if key not in end.group_questions]:
            yield skips("unknown", f"The rules no longer ask about {listing(dict.fromkeys(gone))}.")

    def improvements(self, state: FileGameState, hero: Hero) -> list[Improvement]:
        # "at-once" too, for marks that became enough without a new one, as a veteran's may.
        developing = ["development"] if self.develop or hero.develops_at_end else []
        return due(state, hero, ["at-once", "session-end", *developing])

    def dice_due(self, state: FileGameState) -> Iterator[Die]:
        for hero in self.present(state):
            for improvement in self.improvements(state, hero):
                yield from improvement.dice_due(self)

    def routine(self, state: FileGameState, session: Session, out: Journal) -> None:
        for hero in self.present(state):
            if attendance := state.rules.session_end.attendance:
                state.game.earn(state, hero, attendance, f"Played session {session.number}", out)
            self.pay_for_yeses(state, hero, out)
            for improvement in self.improvements(state, hero):
                improvement.settle(out, self)
            hero.resting |= self.rest
            hero.develops_at_end = False

    def pay_for_yeses(self, state: FileGameState, hero: Hero, out: Journal) -> None:
        end = state.rules.session_end
        yeses = [end.questions[key] for key in self.answers.get(hero.id, ()) if key in end.questions]
        yeses += [end.group_questions[key] for key in self.events if key in end.group_questions]
        payments = [(question.points, question.ask) for question in yeses]
        if yeses and end.points_by_yeses:
            payments = [(end.points_by_yeses[: len(yeses)][-1], f"Yes to {len(yeses)} of the session's questions")]
        for points, why in payments:
            if points:
                state.game.earn(state, hero, points, why, out)
